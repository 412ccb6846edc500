"""Reads Outlook's RTF body. It wraps the original HTML or plain text ([MS-OXRTFEX]), or is formatted text itself."""

import base64
import html
import re
from dataclasses import dataclass, replace

import webencodings
from mapi import CHARSETS

TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}|\\[\\{}]|[^\\{}]+)+)|\\(.)|([{}])", re.S)
ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n\0]")
FONT = re.compile(rb"\\f(\d+)[^;{}]{0,80}?\\fcharset(\d+)")
LINK = re.compile(r'HYPERLINK\s+"([^"]+)"')
# The code pages of the fonts' character sets.
FONT_PAGES = {128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256}
FONT_PAGES |= {0: 1252, 186: 1257, 204: 1251, 222: 874, 238: 1250}
SKIPPED = {"fonttbl", "colortbl", "stylesheet", "info", "header", "footer", "nonshppict", "nonesttables"}
# Groups that begin with \* are skipped, except for these.
READ = {"htmltag", "fldinst", "shppict"}
CHARACTERS = {"tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "lquote": "‘", "rquote": "’"}
CHARACTERS |= {"ldblquote": "“", "rdblquote": "”", "emspace": " ", "enspace": " ", "~": "\xa0", "_": "‑"}
BREAKS = ("par", "line", "\n", "\r")
MARKS = {"b": "b", "i": "i", "ul": "u", "strike": "s", "super": "sup", "sub": "sub"}
MARK_ENDS = {"plain": set(MARKS.values()), "ulnone": {"u"}, "nosupersub": {"sup", "sub"}}
PICTURES = {"pngblip": "png", "jpegblip": "jpeg"}


@dataclass
class Group:
    charset: str
    destination: str = ""
    marks: frozenset[str] = frozenset()
    link: str = ""
    # How many characters stand in for each Unicode character.
    substitutes: int = 1
    is_hidden: bool = False


class RtfReader:
    def __init__(self, rtf: bytes) -> None:
        self.wrapped = next((kind for kind in ("html", "text") if f"\\from{kind}".encode() in rtf[:200]), None)
        page = re.search(rb"\\ansicpg(\d+)", rtf[:200])
        self.charset = CHARSETS.get(int(page[1]) if page else 0, "windows-1252")
        self.fonts = {int(font): CHARSETS.get(FONT_PAGES.get(int(chars), 0)) for font, chars in FONT.findall(rtf)}
        self.groups = [Group(self.charset)]
        self.blocks: list[str] = []
        self.cells: list[str] = []
        self.pieces: list[str] = []
        self.is_in_table = False
        self.to_skip = 0
        self.held = ""

    def read(self, rtf: bytes) -> str:
        is_optional = False
        for word, number, text, symbol, brace in TOKEN.findall(rtf):
            group, name = self.groups[-1], (word or symbol).decode("latin-1")
            if brace == b"{":
                self.groups.append(replace(group))
            elif brace and len(self.groups) > 1:
                self.close(self.groups.pop())
            elif group.destination == "skipped":
                pass
            elif text:
                data = ESCAPE.sub(lambda one: bytes.fromhex(one[1].decode()) if one[1] else one[2] or b"", text)
                self.add(webencodings.decode(data[self.to_skip :], group.charset)[0])
                self.to_skip = max(0, self.to_skip - len(data))
            elif name in SKIPPED or (is_optional and name not in READ):
                group.destination = "skipped"
            else:
                self.control(group, name, int(number) if number else None)
            is_optional = symbol == b"*"
        if not self.wrapped:
            self.end_paragraph()
        # Characters outside Unicode's first plane were written as two halves.
        whole = "".join(self.blocks + self.pieces).encode("utf-16le", "surrogatepass").decode("utf-16le", "replace")
        return whole.replace("</table><table border=1>", "")

    def control(self, group: Group, name: str, number: int | None) -> None:
        if name in ("htmltag", "fldinst", "pict"):
            group.destination, self.held = name, ""
            group.charset = self.charset
        elif name in PICTURES:
            group.destination = PICTURES[name]
        elif name in ("htmlrtf", "v"):
            group.is_hidden = number != 0
        elif name == "f":
            group.charset = self.fonts.get(number or 0) or self.charset
        elif name == "uc":
            group.substitutes = number or 0
        elif name == "u" and number is not None:
            self.add(chr(number % 0x10000))
            self.to_skip = group.substitutes
        elif name in CHARACTERS:
            self.add(CHARACTERS[name])
        elif self.wrapped:
            self.add("\n" if name in BREAKS else "")
        elif name in MARKS:
            group.marks = group.marks - {MARKS[name]} if number == 0 else group.marks | {MARKS[name]}
        elif name in MARK_ENDS:
            group.marks -= MARK_ENDS[name]
        else:
            self.lay_out(name)

    def lay_out(self, name: str) -> None:
        if name in ("pard", "intbl"):
            self.is_in_table = name == "intbl"
        elif name in ("line", "nestcell") or (name in BREAKS and self.is_in_table):
            self.pieces.append("<br>")
        elif name in BREAKS:
            self.end_paragraph()
        elif name == "cell":
            self.cells.append(f"<td>{''.join(self.pieces)}</td>")
            self.pieces = []
        elif name == "row":
            self.blocks.append(f"<table border=1><tr>{''.join(self.cells)}</tr></table>")
            self.cells = []

    def end_paragraph(self) -> None:
        self.blocks.append(f'<div dir="auto" style="white-space:pre-wrap">{"".join(self.pieces) or "<br>"}</div>')
        self.pieces = []

    def add(self, text: str) -> None:
        group = self.groups[-1]
        if group.destination == "htmltag":
            self.pieces.append(text)
        elif group.destination:
            self.held += text
        elif text and not group.is_hidden:
            text = text if self.wrapped == "text" else text.replace("<", "&lt;") if self.wrapped else html.escape(text)
            for mark in sorted(group.marks):
                text = f"<{mark}>{text}</{mark}>"
            self.pieces.append(f'<a href="{html.escape(group.link)}">{text}</a>' if group.link else text)

    def close(self, group: Group) -> None:
        outer, self.to_skip = self.groups[-1], 0
        if self.wrapped or group.destination == outer.destination:
            return
        if group.destination == "fldinst" and (link := LINK.search(self.held)):
            outer.link = link[1]
        elif group.destination in PICTURES.values() and re.fullmatch(r"[\s0-9a-fA-F]+", self.held):
            data = base64.b64encode(bytes.fromhex(self.held)).decode()
            self.pieces.append(f'<img src="data:image/{group.destination};base64,{data}">')


def read_rtf(rtf: bytes) -> tuple[str, str]:
    """Returns the MIME subtype and the text."""
    reader = RtfReader(rtf)
    return "plain" if reader.wrapped == "text" else "html", reader.read(rtf)
