"""Writes a CFF font with some of its glyphs."""

import re
import struct
from collections.abc import Iterator
from itertools import accumulate, pairwise

from fontTools.cffLib import cffStandardStrings
from fontTools.encodings.StandardEncoding import StandardEncoding

from letters.cff_glyphs import GlyphReader, number_of
from letters.glyph_names import Usage, wanted_glyphs
from letters.truetype import tables_of

# The operands of each operator, as they are written.
Settings = dict[bytes, list[bytes]]

CHARSET, ENCODING, GLYPHS, PRIVATE, SUBROUTINES = (bytes([key]) for key in range(15, 20))
IS_CID, FONTS, FONT_OF_GLYPH = b"\x0c\x1e", b"\x0c\x24", b"\x0c\x25"
# A real number ends with the half byte 15.
ITEM = re.compile(rb"\x1e.*?[%b]|\x1d....|\x1c..|[\xf7-\xfe\x0c].|." % re.escape(bytes(range(15, 256, 16))), re.DOTALL)
LAST_OPERATOR = 21
EMPTY_GLYPH, EMPTY_SUBROUTINE = b"\x0e", b"\x0b"


def _settings(data: bytes) -> Settings:
    settings, operands = {}, list[bytes]()
    for item in ITEM.findall(data):
        if item[0] > LAST_OPERATOR:
            operands.append(item)
        else:
            settings[item], operands = operands, []
    return settings


def _written_settings(settings: Settings, places: dict[bytes, list[int]]) -> bytes:
    """Each place takes five bytes, so the length does not depend on it."""
    changed = {key: [b"\x1d" + struct.pack(">i", each) for each in numbers] for key, numbers in places.items()}
    return b"".join(b"".join(operands) + key for key, operands in (settings | changed).items())


def _written_index(items: list[bytes]) -> bytes:
    offsets = list(accumulate(map(len, items), initial=1))
    size, kind = (2, "H") if offsets[-1] < 2**16 else (4, "I")
    return struct.pack(f">HB{len(offsets)}{kind}", len(items), size, *offsets) + b"".join(items) if items else bytes(2)


def _place(settings: Settings, key: bytes) -> int:
    return number_of(settings[key][-1]) if key in settings else 0


class Cff:
    def __init__(self, data: bytes) -> None:
        # An OpenType font has it as a table.
        data = tables_of(data)[b"CFF "] if data.startswith(b"OTTO") else data
        self._data, self._at = data, data[2]
        self._names, [top], self._strings, self._shared = (self._index() for _ in range(4))
        self._top = _settings(top)
        self._glyphs = self._index(_place(self._top, GLYPHS))
        self.is_cid = IS_CID in self._top
        self._fonts = list(map(_settings, self._index(_place(self._top, FONTS)))) if self.is_cid else [self._top]
        self._privates = [self._private(font) for font in self._fonts]
        # For each glyph: its CID, or the number of its name.
        self._charset = list(self._read_charset())[: len(self._glyphs)]
        self._font_of = self._read_fonts_of_glyphs() if self.is_cid else bytes(len(self._glyphs))
        names = [*cffStandardStrings, *(each.decode("latin-1") for each in self._strings)]
        self._glyph_names = [] if self.is_cid else [names[each] for each in self._charset]
        self._codes = {} if self.is_cid else self._read_encoding()
        self._readers: dict[int, GlyphReader] = {}

    def _take(self, size: int) -> int:
        self._at += size
        if self._at > len(self._data):
            raise ValueError("The font is cut off.")
        return int.from_bytes(self._data[self._at - size : self._at], "big")

    def _index(self, at: int | None = None) -> list[bytes]:
        self._at = at or self._at
        if not (count := self._take(2)):
            return []
        size = self._take(1)
        offsets = [self._take(size) for _ in range(count + 1)]
        base, self._at = self._at - 1, self._at - 1 + offsets[-1]
        return [self._data[base + start : base + end] for start, end in pairwise(offsets)]

    def _private(self, font: Settings) -> tuple[Settings, list[bytes]]:
        size, at = map(number_of, font[PRIVATE])
        settings = _settings(self._data[at : at + size])
        return settings, self._index(at + _place(settings, SUBROUTINES)) if _place(settings, SUBROUTINES) else []

    def _read_charset(self) -> Iterator[int]:
        self._at = _place(self._top, CHARSET)
        if self._at in (1, 2):
            raise ValueError("The font has the glyphs of an expert set.")
        kind, count = self._take(1) if self._at else None, 1
        if kind is not None and kind > 2:
            raise ValueError("The list of glyphs has an unknown format.")
        yield from range(len(self._glyphs) if kind is None else 1)
        while kind is not None and count < len(self._glyphs):
            first, length = self._take(2), self._take(kind) + 1
            yield from range(first, first + length)
            count += length

    def _read_fonts_of_glyphs(self) -> bytes:
        self._at = _place(self._top, FONT_OF_GLYPH)
        if not self._at or not self._take(1):
            return self._data[self._at : self._at + len(self._glyphs)] if self._at else bytes(len(self._glyphs))
        runs = [(self._take(2), self._take(1)) for _ in range(self._take(2))] + [(len(self._glyphs), 0)]
        return b"".join(bytes([font]) * (end - start) for (start, font), (end, _) in pairwise(runs))

    def _read_encoding(self) -> dict[int, int]:
        """The glyph of each code, where the font has an encoding of its own."""
        self._at = _place(self._top, ENCODING)
        if self._at == 1:
            raise ValueError("The font has the codes of an expert set.")
        if not self._at:
            return {}
        kind = self._take(1)
        runs = [(self._take(1), self._take(kind & 1)) for _ in range(self._take(1))]
        codes = (code for first, more in runs for code in range(first, first + more + 1))
        glyphs = dict(zip(codes, range(1, len(self._glyphs)), strict=False))
        extra = [(self._take(1), self._take(2)) for _ in range(self._take(1) if kind > 127 else 0)]
        return glyphs | {code: self._charset.index(name) for code, name in extra if name in self._charset}

    def _reader(self, glyph: int) -> GlyphReader:
        if glyph not in self._readers:
            own = self._privates[self._font_of[glyph]][1]
            self._readers[glyph] = GlyphReader(self._glyphs[glyph], own, self._shared)
        return self._readers[glyph]

    def _with_parts(self, glyphs: set[int]) -> set[int]:
        parts = {StandardEncoding[code] for glyph in glyphs for code in self._reader(glyph).parts}
        return glyphs | {0} | {glyph for glyph, name in enumerate(self._glyph_names) if name in parts}

    def with_names(self, usage: Usage) -> tuple[bytes, set[str]]:
        """For a simple font. Also returns the names of its glyphs."""
        names = self._glyph_names
        wanted = wanted_glyphs(names, [names[self._codes.get(code, 0)] for code in range(256)], usage)
        kept = self._with_parts({glyph for glyph, name in enumerate(names) if name in wanted})
        # The format lists the codes of the first glyphs.
        order = [0, *(glyph for _, glyph in sorted(self._codes.items()) if glyph in kept)]
        order = list(dict.fromkeys(order + sorted(kept, key=names.__getitem__)))
        return self._written(order, kept), {names[glyph] for glyph in kept}

    def with_cids(self, cids: set[int]) -> tuple[bytes, set[int]]:
        """For a composite font. Also returns the CIDs that it has."""
        if not self.is_cid:
            kept = self._with_parts({cid for cid in cids if cid < len(self._glyphs)})
            return self._written(list(range(max(kept) + 1)), kept), set(range(max(kept) + 1))
        kept = {0, *(glyph for glyph, cid in enumerate(self._charset) if cid in cids)}
        return self._written(sorted(kept), kept), {self._charset[glyph] for glyph in kept}

    def _written_encoding(self, order: list[int], kept: set[int]) -> bytes:
        codes = {code: glyph for code, glyph in self._codes.items() if glyph in kept}
        code_of = {glyph: code for code, glyph in codes.items()}
        count = next((at for at, glyph in enumerate(order[1:]) if glyph not in code_of), len(order) - 1)
        listed = bytes(code_of[glyph] for glyph in order[1 : count + 1])
        extra = [struct.pack(">BH", code, self._charset[glyph]) for code, glyph in codes.items() if code not in listed]
        return bytes([128 * bool(extra), count]) + listed + (bytes([len(extra)]) + b"".join(extra) if extra else b"")

    def _written(self, order: list[int], kept: set[int]) -> bytes:
        def only(subroutines: list[bytes], used: set[int]) -> bytes:
            return _written_index([each if at in used else EMPTY_SUBROUTINE for at, each in enumerate(subroutines)])

        gone = set() if self.is_cid else set(self._charset) - {self._charset[glyph] for glyph in kept}
        strings = [b"_" if at in gone else each for at, each in enumerate(self._strings, len(cffStandardStrings))]
        shared = only(self._shared, {at for glyph in kept for at in self._reader(glyph).shared_calls})
        glyphs = [self._glyphs[glyph] if glyph in kept else EMPTY_GLYPH for glyph in order]
        charset = [self._charset[glyph] if glyph in kept else 0 for glyph in order[1:]]
        tables = {CHARSET: struct.pack(f">x{len(charset)}H", *charset), GLYPHS: _written_index(glyphs)}
        if self.is_cid:
            tables[FONT_OF_GLYPH] = bytes([0, *(self._font_of[glyph] for glyph in order)])
        elif _place(self._top, ENCODING):
            tables[ENCODING] = self._written_encoding(order, kept)
        privates = []
        for font, (settings, own) in enumerate(self._privates):
            size = len(_written_settings(settings, {SUBROUTINES: [0]}))
            calls = {at for glyph in kept if self._font_of[glyph] == font for at in self._reader(glyph).own_calls}
            written = _written_settings(settings, {SUBROUTINES: [size]} if SUBROUTINES in settings else {})
            privates.append((written, only(own, calls)))

        def laid_out(start: int) -> tuple[bytes, bytes]:
            body, places, fonts = b"", {}, []
            for key, table in tables.items():
                places[key] = [start + len(body)]
                body += table
            for font, (settings, own) in zip(self._fonts, privates, strict=True):
                place = {PRIVATE: [len(settings), start + len(body)]}
                fonts.append(_written_settings(font, place))
                body += settings + own
            places |= {FONTS: [start + len(body)]} if self.is_cid else place
            indexes = (self._names, [_written_settings(self._top, places)], strings)
            head = b"\x01\x00\x04\x04" + b"".join(map(_written_index, indexes)) + shared
            return head, body + (_written_index(fonts) if self.is_cid else b"")

        return b"".join(laid_out(len(laid_out(0)[0])))
