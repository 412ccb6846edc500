"""Cuts a PDF's fonts down to the letters that it shows.

Many programs number a font's letters in the order of their first use, so the font of a heading spells that heading.
Such a TrueType font is also sorted anew.
"""

import re
import struct
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from functools import cache
from itertools import count
from string import ascii_letters
from typing import Any, TypeVar

from pdf_objects import ObjectId, dictionaries_in, entry
from pikepdf import Dictionary, Name, Object, Pdf, PdfError, Stream, String

from letters.cff import Cff
from letters.cmaps import with_only
from letters.font_tables import (
    FILE_KEYS,
    keep_names,
    read_letters,
    read_names,
    read_width_runs,
    read_widths,
    write_widths,
    written_letters,
)
from letters.glyph_names import Usage, letter_of, letters_of_code
from letters.shown_text import FontUse, ShownText
from letters.truetype import MACINTOSH, SYMBOL_BASE, WINDOWS_SYMBOL, TrueType
from letters.type1 import Type1

Parsed = TypeVar("Parsed")
# Viewers draw many fonts that break the rules. What cannot be read here stays as it is.
UNREADABLE = (ValueError, LookupError, struct.error, PdfError)
SUBSET_TAG = re.compile(rb"/[A-Z]{6}\+")
# Word spacing applies to this code, whichever letter it draws.
SPACE = 32
ASCII_LETTERS = range(ord("A"), ord("z") + 1)


class FontFiles:
    """Reads each font once, for all the parts of a split."""

    def __init__(self) -> None:
        self._known: dict[object, Any] = {}
        self.read_width_runs = cache(read_width_runs)

    def read(self, parse: Callable[[bytes], Parsed], stream: Any) -> Parsed | None:
        if not isinstance(stream, Stream):
            return None
        if (key := (parse, stream.read_raw_bytes())) not in self._known:
            self._known[key] = None
            with suppress(*UNREADABLE):
                self._known[key] = parse(stream.read_bytes())
        parsed: Parsed | None = self._known[key]
        return parsed


def _is_out_of_order(cmap: bytes) -> bool:
    texts = [text for code, text in sorted(read_letters(cmap).items()) if code and text != b"\0 "]
    return texts != sorted(texts)


class Font:
    def __init__(self, use: FontUse, files: FontFiles) -> None:
        self.use, self.font, self._files = use, use.font, files
        self.is_simple = use.code_length == 1
        # A composite font has its widths and its file in the font that it holds.
        self.face = next(iter(dictionaries_in(self.font, "/DescendantFonts")), self.font)
        descriptor = entry(self.face, "/FontDescriptor")
        self.key = next((key for key in FILE_KEYS if isinstance(entry(descriptor, key), Stream)), None)
        self.file: Any = descriptor[self.key] if self.key else None
        self.letters = files.read(read_letters, entry(self.font, "/ToUnicode")) or {}
        self._is_out_of_order = files.read(_is_out_of_order, entry(self.font, "/ToUnicode"))
        self.widths, self.names = read_widths(self.face, files.read_width_runs), read_names(self.font)
        # Readers measure the gaps between words by the space.
        spaces = [code for code in (SPACE, 1, 3) if self.letters.get(code) == b"\0 "]
        self.codes = use.codes.union([] if use.is_encoded else spaces)
        self.new_codes = {code: code for code in self.codes}

    @property
    def is_known(self) -> bool:
        """Whether the glyphs that it needs are known."""
        if self.use.is_encoded and self.use.cids is None:
            return False
        if not self.use.is_open_ended:
            return True
        # A field cannot count on a subset for its new entries, unless that has the whole alphabet.
        has_alphabet = self.is_simple and all(self.widths.get(ord(each), b"0") != b"0" for each in ascii_letters)
        return self.is_subset and not has_alphabet

    @property
    def is_numbered_by_use(self) -> bool:
        """Its codes follow each other without gaps, and its letters are out of order."""
        if entry(self.font, "/Encoding") != (None if self.is_simple else "/Identity-H") or self.key != "/FontFile2":
            return False
        if not self._is_out_of_order:
            return False
        codes = self.letters.keys() | self.widths.keys()
        return max(codes) <= len(codes) + 2

    @property
    def is_subset(self) -> bool:
        names = (entry(self.face, "/BaseFont"), entry(self.face, "/FontDescriptor", "/FontName"))
        has_tag = any(isinstance(name, Name) and SUBSET_TAG.match(name.unparse()) for name in names)
        if has_tag or "/CharProcs" in self.font or self.is_numbered_by_use:
            return True
        program = self._files.read(TrueType, self.file) if self.key == "/FontFile2" else None
        return program is not None and program.is_mostly_empty

    def sorted_codes(self) -> dict[int, int]:
        free = (code for code in count(int(len(self.codes) < 255)) if code != SPACE or not self.is_simple)
        order = sorted(self.codes, key=lambda code: (self.letters.get(code, b""), code))
        return {code: code if code == (SPACE if self.is_simple else 0) else next(free) for code in order}

    def name_of(self, code: int) -> str | None:
        return bytes(self.names[code])[1:].decode("latin-1") if code in self.names else None

    def glyphs_in(self, program: TrueType) -> dict[int, list[int]]:
        if not self.is_simple:
            if not isinstance(table := entry(self.face, "/CIDToGIDMap"), Stream):
                return {code: [code] for code in self.codes}
            numbers = table.read_bytes()
            return {code: [int.from_bytes(numbers[2 * code : 2 * code + 2], "big")] for code in self.codes}
        glyphs = {}
        for code in self.codes:
            letters = letter_of(name) if (name := self.name_of(code)) else letters_of_code(code)
            glyphs[code] = program.glyphs_of(code, letters.replace("\xa0", "\xa0 ").replace("\xad", "\xad-"))
            if not glyphs[code] and (name or not program.cmaps or code > SPACE):
                raise LookupError("Viewers guess this glyph, each in its own way.")
        return glyphs

    def own_face(self, pdf: Pdf) -> Dictionary:
        """Another font may share it."""
        if self.face is not self.font:
            self.face = pdf.make_indirect(copy(self.face))
            self.font.DescendantFonts = [self.face]
        return self.face

    def _write_cmaps(self, pdf: Pdf, cids: dict[bytes, int]) -> None:
        if isinstance(old := self.font.Encoding, Stream):
            numbers = {code: b"%d" % cid for code, cid in cids.items()}
            self.font.Encoding = new = pdf.make_stream(with_only(old.read_bytes(), b"cid", numbers))
            for key in ("/Type", "/CMapName", "/CIDSystemInfo", "/WMode"):
                if key in old:
                    new[key] = old[key]
        if self.letters:
            texts = {code: self.letters.get(int.from_bytes(code, "big")) for code in cids}
            written = {code: b"<%b>" % text.hex().encode() for code, text in texts.items() if text}
            self.font.ToUnicode = pdf.make_stream(with_only(self.font.ToUnicode.read_bytes(), b"bf", written))

    def write_tables(self, pdf: Pdf) -> None:
        def kept(table: dict[int, bytes]) -> dict[int, bytes]:
            return {new: table[old] for old, new in self.new_codes.items() if old in table}

        if self.use.cids is not None:
            self._write_cmaps(pdf, self.use.cids)
        elif self.letters and (letters := kept(self.letters)) != self.letters:
            self.font.ToUnicode = pdf.make_stream(written_letters(letters, self.use.code_length))
        # Word gives widths only to the letters in use, even in a font that it does not embed.
        if self.is_simple and not self.is_subset and b"0" not in map(self.widths.get, ASCII_LETTERS):
            return
        space = {SPACE: self.widths[SPACE]} if self.is_simple and SPACE in self.widths else {}
        write_widths(self.face, space | kept(self.widths))
        keep_names(self.font, self.names, self.codes)


def _cid_set(pdf: Pdf, cids: Iterable[int]) -> Stream:
    bits = bytearray(max(cids := list(cids)) // 8 + 1)
    for cid in cids:
        bits[cid // 8] |= 0x80 >> cid % 8
    return pdf.make_stream(bytes(bits))


def _trim_truetype(pdf: Pdf, fonts: list[Font], program: TrueType) -> Stream:
    glyphs = [font.glyphs_in(program) for font in fonts]
    first, cmaps = fonts[0], program.cmaps
    recodes = len(fonts) == 1 and first.is_numbered_by_use and not first.use.is_inherited
    new_codes = first.sorted_codes() if recodes else first.new_codes
    if recodes:
        glyphs = [{new_codes[code]: found[:1] for code, found in glyphs[0].items() if found}]
        own = {code: found[0] for code, found in glyphs[0].items()}
        symbols = {SYMBOL_BASE + code: glyph for code, glyph in own.items()}
        cmaps = {MACINTOSH: own, WINDOWS_SYMBOL: symbols} if first.is_simple else {}
    # A composite font's codes are often its glyphs' numbers, and readers without a table of letters rely on that.
    is_sorted = recodes or all(font.is_simple for font in fonts)
    numbers = program.numbering({each for used in glyphs for found in used.values() for each in found}, is_sorted)
    data = program.written(numbers, cmaps)
    first.new_codes = new_codes
    for font, used in zip(fonts, glyphs, strict=True):
        cids = range(max(numbers.values()) + 1)
        if not font.is_simple and (recodes or isinstance(entry(font.face, "/CIDToGIDMap"), Stream)):
            cids = range(max(used, default=0) + 1)
            table = (numbers.get(used[cid][0], 0) if cid in used else 0 for cid in cids)
            font.face.CIDToGIDMap = pdf.make_stream(struct.pack(f">{len(cids)}H", *table))
        if "/CIDSet" in font.face.FontDescriptor:
            font.face.FontDescriptor.CIDSet = _cid_set(pdf, cids)
    # A split writes a font for each part, and the quickest level makes it only a little larger.
    return pdf.make_stream(zlib.compress(data, 1), Filter=Name.FlateDecode, Length1=len(data))


def _trim_postscript(pdf: Pdf, fonts: list[Font], program: Cff | Type1) -> Stream:
    if not any(font.is_simple for font in fonts) and isinstance(program, Cff):
        if any(isinstance(entry(font.face, "/CIDToGIDMap"), Stream) for font in fonts):
            raise ValueError("Viewers differ in whether they follow this table.")
        data, cids = program.with_cids({code for font in fonts for code in font.codes})
        for descriptor in (font.face.FontDescriptor for font in fonts if "/CIDSet" in font.face.FontDescriptor):
            descriptor.CIDSet = _cid_set(pdf, cids)
        return pdf.make_stream(data, Subtype=Name.CIDFontType0C)
    if not all(font.is_simple for font in fonts):
        raise ValueError("The font is used in a way that it is not made for.")
    named = [(code, font.name_of(code)) for font in fonts for code in font.codes]
    usage = Usage({code for code, name in named if not name}, {name for _, name in named if name})
    if isinstance(program, Cff):
        data, names = program.with_names(usage)
        file = pdf.make_stream(data, Subtype=Name.Type1C)
    else:
        parts, names = program.written(usage)
        file = pdf.make_stream(b"".join(parts), **{f"Length{at}": len(part) for at, part in enumerate(parts, 1)})
    for descriptor in (font.face.FontDescriptor for font in fonts if "/CharSet" in font.face.FontDescriptor):
        descriptor.CharSet = String("".join(f"/{name}" for name in sorted(names - {".notdef"})).encode("latin-1"))
    return file


def _rename(holder: Dictionary, key: str, tag: bytes) -> None:
    if isinstance(name := entry(holder, key), Name):
        holder[key] = Object.parse(b"/%b+%b" % (tag, SUBSET_TAG.sub(b"/", name.unparse(), count=1)[1:]))


def _trim_file(pdf: Pdf, fonts: list[Font], files: FontFiles) -> None:
    """For the fonts that share one file. A whole font tells nothing, and stays for those who edit the text."""
    key, old = fonts[0].key, fonts[0].file
    if not key or not any(font.is_subset for font in fonts):
        return
    for font in fonts:
        font.face.FontDescriptor = pdf.make_indirect(copy(font.face.FontDescriptor))
    if key != "/FontFile" and (truetype := files.read(TrueType, old)):
        file = _trim_truetype(pdf, fonts, truetype)
        if key == "/FontFile3":
            file.Subtype = Name.OpenType
    elif key != "/FontFile2" and (postscript := files.read(Type1, old) if key == "/FontFile" else files.read(Cff, old)):
        file = _trim_postscript(pdf, fonts, postscript)
    else:
        return
    # Programs that join PDFs take fonts with the same name for the same.
    checksum = zlib.adler32(file.read_bytes())
    tag = bytes(ord("A") + checksum // 26**place % 26 for place in range(6))
    for font in fonts:
        font.face.FontDescriptor[key] = file
        for holder, name in (
            (font.font, "/BaseFont"),
            (font.face, "/BaseFont"),
            (font.face.FontDescriptor, "/FontName"),
        ):
            _rename(holder, name, tag)


def trim_fonts(
    pdf: Pdf, files: FontFiles, is_wanted: Callable[[FontUse], bool] = lambda _: True
) -> dict[ObjectId, bytes] | None:
    """Returns the new content of each page whose codes changed, or None if no font did."""
    shown = ShownText(pdf)
    sharing: dict[ObjectId, list[Font]] = defaultdict(list)
    for font in (Font(use, files) for use in shown.fonts.values()):
        sharing[(font.file if font.key else font.font).objgen].append(font)
    changed = []
    for fonts in sharing.values():
        if not any(is_wanted(font.use) for font in fonts):
            continue
        known = [font for font in fonts if font.is_known]
        for font in known:
            font.own_face(pdf)
        if known == fonts:
            with suppress(*UNREADABLE):
                _trim_file(pdf, fonts, files)
        for font in known:
            font.write_tables(pdf)
        changed += known
    recoded = {font.use: font.new_codes for font in changed if any(old != new for old, new in font.new_codes.items())}
    return shown.change_codes(recoded) if changed else None
