"""Finds the codes that a PDF shows in each font, and changes them. qpdf's parser would take ten times as long."""

import re
import struct
from binascii import a2b_hex
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import Any

from page_content import appearances_of, content_of, is_form, paints_in, resources_of, set_content, values_of
from pdf_objects import NAME, ObjectId, descendants, dictionaries_in, entries_of, entry, items_of, name_from, names_in
from pikepdf import (
    Dictionary,
    Name,
    Object,
    Pdf,
    PdfError,
    Stream,
    String,
    parse_content_stream,
    unparse_content_stream,
)

from letters.cmaps import cids_in

# Brackets in a string may nest.
LITERAL = reduce(lambda inner, _: rb"\([^()\\]*(?:(?:\\.|%b)[^()\\]*)*\)" % inner, range(4), rb"(?!)")
ANY_STRING = rb"\([^()\\]*\)|<[0-9A-Fa-f\s]*>|" + LITERAL
STRING = re.compile(b"(%b)" % ANY_STRING, re.DOTALL)
EVERY_BYTE = bytes(range(256))
# Most arrays of text can be passed without reading each string.
PLAIN_ARRAY = rb"\[(?:[^][(]*|[^][]*(?<!\\)\)[-.\d\s]*)\](?=\s*TJ)"
# It first skips what cannot matter.
TOKEN = re.compile(
    rb"""[^(<[/qQ%%BT'"]*(?:(?:T(?![jJf])|B(?!I))[^(<[/qQ%%BT'"]*)*(?:
    (?P<operand>%(array)b|%(string)b|\[[^][()<%%]*(?:(?:%(string)b)[^][()<%%]*)*\])(?P<text>\s*(?:Tj|TJ|'|"))?
    |(?P<name>%(name)b)(?:(?P<font>\s+[-+.\d]+\s*Tf)|(?P<form>\s+Do)|(?P<state>\s+gs))?
    |(?P<save>q)|(?P<restore>Q)|%%[^\r\n]*|BI[\s/].*?ID\s.*?(?:\sEI(?=\s|$)|$)|(?P<stray>T[jJf]|['"(])|.|$)"""
    % {b"array": PLAIN_ARRAY, b"string": ANY_STRING, b"name": NAME.pattern},
    re.DOTALL | re.VERBOSE,
)


@dataclass(eq=False)
class FontUse:
    font: Dictionary
    codes: set[int] = field(default_factory=set)
    # Where the codes are not the CIDs, `codes` has the CIDs, and this has the CID of each code.
    cids: dict[bytes, int] | None = None
    # A field writes new entries with it.
    is_open_ended: bool = False
    # Some content leaves it to its surroundings to name this font, so the same codes may be shown in another.
    is_inherited: bool = False

    @property
    def is_encoded(self) -> bool:
        return self.code_length == 2 and entry(self.font, "/Encoding") not in (Name("/Identity-H"), Name("/Identity-V"))

    @property
    def code_length(self) -> int:
        return 2 if entry(self.font, "/Subtype") == "/Type0" else 1


def _bytes_of(string: bytes) -> bytes:
    """Plain strings are read here, since a call to qpdf for each takes long."""
    inner = string[1:-1]
    if string.startswith(b"<"):
        try:
            return a2b_hex(inner)
        except ValueError:
            return bytes(Object.parse(string))
    return bytes(Object.parse(string)) if b"\\" in inner or b"\r" in inner else inner


def _codes_in(string: bytes, length: int) -> Sequence[int]:
    data = _bytes_of(string)
    return data if length == 1 else struct.unpack_from(f">{len(data) // 2}H", data)


def _distinct_codes(strings: set[bytes], length: int) -> Iterable[int]:
    data = b"".join(each[: len(each) // length * length] for each in map(_bytes_of, strings))
    if length == 1 or not data[::2].strip(b"\0"):
        # This finds the distinct bytes without making an object of each.
        lows = data[length - 1 :: length]
        return EVERY_BYTE.translate(None, EVERY_BYTE.translate(None, lows))
    # Python finds the distinct characters of a text far quicker than the distinct numbers of an array.
    distinct = "".join(set(data.decode("utf-16-be", "surrogatepass"))).encode("utf-16-be", "surrogatepass")
    return struct.unpack(f">{len(distinct) // 2}H", distinct)


def _tokens_of(holder: Any) -> tuple[bytes, list[re.Match[bytes]]]:
    content, tokens = content_of(holder), []
    for token in TOKEN.finditer(content):
        if token.lastgroup == "stray":
            # qpdf writes unusual syntax, such as a comment between operands, in the usual way.
            content = unparse_content_stream(parse_content_stream(holder))
            return content, list(TOKEN.finditer(content))
        tokens.append(token)
    return content, tokens


def _tells_of_use(font: Any) -> bool:
    """A standard font is only named."""
    return isinstance(font, Dictionary) and any(key in font for key in ("/Widths", "/ToUnicode", "/DescendantFonts"))


def _fonts_of_entries(writer: Any, defaults: Any) -> list[Any]:
    """Those that a viewer may take to write into a field or a note."""
    if not isinstance(setting := entry(writer, "/DA"), String):
        return []
    scopes = (defaults, entry(writer, "/DR"), resources_of(entry(writer, "/AP", "/N")))
    return [entry(scope, "/Font", name) for name in names_in(bytes(setting)) for scope in scopes]


class ShownText:
    """Reads all content, so hidden layers and each state of a note or field count too."""

    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        self.fonts: dict[ObjectId, FontUse] = {}
        self._strings: dict[FontUse, set[bytes]] = {}
        self._seen: set[object] = set()
        # Each content that shows text, with its resources and its fonts.
        self._contents: list[tuple[Any, list[Any], set[FontUse]]] = []
        form = entry(pdf.Root, "/AcroForm")
        defaults = entry(form, "/DR")
        self._register(defaults)
        writers = [form, *descendants(dictionaries_in(form, "/Fields"))]
        for page in (each.obj for each in pdf.pages):
            self._read(page, [], None)
            annotations = dictionaries_in(page, "/Annots")
            writers += annotations
            for look in (look for annotation in annotations for look in appearances_of(annotation)):
                self._read(look, [defaults, resources_of(page)], None)
        written = [font for writer in writers for font in _fonts_of_entries(writer, defaults)]
        for font in written + (values_of(entry(defaults, "/Font")) if entry(form, "/XFA") is not None else []):
            if use := self._use_of(font):
                use.is_open_ended = True
        for use in self.fonts.values():
            strings = self._strings.get(use, set())
            if use.is_encoded:
                with suppress(ValueError, PdfError):
                    use.cids = cids_in(entry(use.font, "/Encoding"), map(_bytes_of, strings))
            use.codes.update(_distinct_codes(strings, use.code_length) if use.cids is None else use.cids.values())

    def _use_of(self, font: Any) -> FontUse | None:
        return self.fonts.get(font.objgen) if isinstance(font, Dictionary) else None

    def _register(self, resources: Any) -> bool:
        """Returns whether these resources have a font that matters, or can lead to one."""
        fonts, matters = entry(resources, "/Font"), False
        for name, font in entries_of(fonts):
            if self._use_of(font):
                matters = True
            elif _tells_of_use(font):
                if not font.is_indirect:
                    font = fonts[name] = self._pdf.make_indirect(font)
                self.fonts[font.objgen] = FontUse(font)
                matters = True
        states = values_of(entry(resources, "/ExtGState"))
        return matters or any(map(is_form, values_of(entry(resources, "/XObject")))) or bool(states)

    def _walk(
        self, tokens: list[re.Match[bytes]], scopes: list[Any], font: FontUse | None
    ) -> Iterator[tuple[re.Match[bytes], FontUse | None, Any]]:
        """Each text and each form that is drawn, with the current font."""

        @cache
        def find(kind: str, written: bytes) -> Any:
            if (name := name_from(written)) is None:
                return None
            return next((each for scope in scopes if (each := entry(scope, kind, name)) is not None), None)

        font_named = cache(lambda written: self._use_of(find("/Font", written)))
        saved = []
        for token in tokens:
            kind = token.lastgroup
            if kind == "text":
                yield token, font, None
            elif kind == "font":
                font = font_named(token["name"])
            elif kind == "save":
                saved.append(font)
            elif kind == "restore" and saved:
                font = saved.pop()
            elif kind == "state" and (chosen := items_of(entry(find("/ExtGState", token["name"]), "/Font"))):
                font = None
                if _tells_of_use(chosen[0]) and chosen[0].is_indirect:
                    font = self.fonts.setdefault(chosen[0].objgen, FontUse(chosen[0]))
            elif kind == "form" and is_form(form := find("/XObject", token["name"])):
                yield token, font, form

    def _read(self, holder: Any, outer: list[Any], inherited: FontUse | None) -> None:
        own = resources_of(holder)
        # Content without resources of its own can mean other fonts in each place where it is drawn.
        borrowed = None if own is not None else b"".join(each.unparse() for each in outer[:1] if each is not None)
        if (key := (holder.objgen, inherited, borrowed)) in self._seen or entry(holder, "/Subtype") == "/Image":
            return
        self._seen.add(key)
        scopes = outer if own is None else [own, *outer]
        if self._register(own) or outer:
            texts: dict[FontUse, list[bytes]] = {}
            for token, font, form in self._walk(_tokens_of(holder)[1], scopes, inherited):
                if form is not None:
                    self._read(form, scopes, font)
                elif font:
                    texts.setdefault(font, []).append(token["operand"])
            for font, operands in texts.items():
                self._strings.setdefault(font, set()).update(STRING.findall(b"".join(operands)))
                font.is_inherited |= own is None or font is inherited
            self._contents.append((holder, scopes, set(texts)))
            for font in texts:
                self._read_glyphs(font.font, scopes)
        for paint in paints_in(own):
            self._read(paint, scopes, None)

    def _read_glyphs(self, font: Any, scopes: list[Any]) -> None:
        """The glyphs of a Type 3 font may be drawn with other fonts."""
        if font.objgen in self._seen:
            return
        self._seen.add(font.objgen)
        own = resources_of(font)
        if own is None or self._register(own):
            for glyph in values_of(entry(font, "/CharProcs")):
                if isinstance(glyph, Stream):
                    self._read(glyph, [own, *scopes], None)

    def change_codes(self, new_codes: dict[FontUse, dict[int, int]]) -> dict[ObjectId, bytes]:
        """Returns the new content of each page or form that changed."""

        def recoder(use: FontUse) -> Callable[[bytes], bytes]:
            length = use.code_length
            digits = {old: b"%0*x" % (2 * length, new) for old, new in new_codes[use].items()}
            return cache(lambda string: b"<%b>" % b"".join(digits[code] for code in _codes_in(string, length)))

        recoders = {use: recoder(use) for use in new_codes}
        changed = {}
        for holder, scopes, fonts in self._contents:
            if fonts.isdisjoint(new_codes) or holder.objgen in changed:
                continue
            (content, tokens), pieces, end = _tokens_of(holder), [], 0
            for token, font, form in self._walk(tokens, scopes, None):
                if form is None and font in recoders:
                    parts = STRING.split(token["operand"])
                    parts[1::2] = map(recoders[font], parts[1::2])
                    pieces += [content[end : token.start("operand")], *parts]
                    end = token.end("operand")
            changed[holder.objgen] = b"".join([*pieces, content[end:]])
        # Pages can share a stream, so all are read before one is written.
        for identity, content in changed.items():
            set_content(self._pdf, self._pdf.get_object(identity), content)
        return changed
