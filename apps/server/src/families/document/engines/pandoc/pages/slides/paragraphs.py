"""The text of a shape or a cell: its paragraphs, lists, formatting and links."""

import re
from dataclasses import dataclass

from dom import Element, name_of, text_of
from lxml.builder import E
from symbol_characters import from_font

from .equations import Equations
from .parts import ON, Part, attribute, children, find, find_all

BULLET_KINDS = ("buNone", "buChar", "buBlip", "buAutoNum")
NUMBER_TYPES = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
CODE_FONT = re.compile(r"consolas|courier|menlo|monaco|lucida console|\bmono\b|\bcode\b", re.I)
PRIVATE_USE = re.compile("[\uf020-\uf0ff]")
NOT_IN_XML = re.compile(r"_x00(?:0[0-9A-F]|1[0-9A-F])_")


@dataclass
class OpenList:
    level: int
    # Its tag, the type of its numbers and its first number. A change in any of them begins another list.
    kind: tuple[str, str, str]
    element: Element


def list_kind(paragraph: Element, level: int, styles: list[Element]) -> tuple[str, str, str] | None:
    for style in (find(paragraph, "pPr"), *(find(one, f"lvl{level + 1}pPr") for one in styles)):
        for bullet in () if style is None else style:
            if name_of(bullet) == "buAutoNum":
                return "ol", NUMBER_TYPES.get(bullet.get("type", "")[:7], "1"), bullet.get("startAt", "1")
            if name_of(bullet) in BULLET_KINDS:
                return None if name_of(bullet) == "buNone" else ("ul", "", "")
    return None


def run_text(run: Element) -> str:
    text = NOT_IN_XML.sub(" ", run.findtext("{*}t") or "")
    # PowerPoint itself replaces a typed "-->" with a character of Wingdings.
    font = attribute(run, "rPr/sym", "typeface") or attribute(run, "rPr/latin", "typeface")
    return PRIVATE_USE.sub(lambda sign: from_font(sign[0], font), text)


def is_code(run: Element) -> bool:
    return bool(CODE_FONT.search(attribute(run, "rPr/latin", "typeface")))


def tags_of(run: Element) -> list[str]:
    style = next((dict(one.attrib) for one in find_all(run, "rPr")), {})
    shift = float(style.get("baseline", "0").rstrip("%"))
    marks = {
        "code": is_code(run),
        "sup": shift > 0,
        "sub": shift < 0,
        "s": style.get("strike", "noStrike") != "noStrike",
        "i": style.get("i") in ON,
        "b": style.get("b") in ON,
    }
    return [tag for tag, is_set in marks.items() if is_set]


class TextReader:
    def __init__(self, part: Part, equations: Equations) -> None:
        self.part, self.equations = part, equations

    def _run(self, run: Element) -> Element:
        inline = E.span(run_text(run))
        for tag in tags_of(run):
            inline = E(tag, inline)
        address = self.part.address(find(run, "rPr/hlinkClick"))
        return E.a(inline, href=address) if address else inline

    def inlines(self, paragraph: Element) -> list[Element]:
        found = []
        for child in children(paragraph):
            name = name_of(child)
            if name == "r" or (name == "fld" and child.get("type") != "slidenum"):
                found.append(self._run(child))
            elif name == "br":
                found.append(E.br())
            elif name in ("m", "oMath", "oMathPara"):
                found.append(self.equations.add(child))
        return found

    def one_line(self, body: Element | None) -> list[Element]:
        """For a heading or a label, whose lines were broken only to fit."""
        inlines = [one for paragraph in find_all(body, "p") for one in (*self.inlines(paragraph), E.br())]
        return [E.span(" ") if one.tag == "br" else one for one in inlines]

    def blocks(self, body: Element | None, styles: list[Element]) -> list[Element]:
        paragraphs = find_all(body, "p")
        runs = [run for run in find_all(body, "p/r") if run_text(run).strip()]
        if len(paragraphs) > 1 and runs and all(map(is_code, runs)) and not find_all(body, ".//hlinkClick"):
            lines = ("".join("\n" if name_of(one) == "br" else run_text(one) for one in line) for line in paragraphs)
            return [E.pre("\n".join(lines))]
        whole = E.div()
        lists: list[OpenList] = []
        for paragraph in paragraphs:
            line = E.div(*self.inlines(paragraph))
            if not text_of(line):
                continue
            level = int(attribute(paragraph, "pPr", "lvl") or 0)
            kind = list_kind(paragraph, level, styles)
            while lists and (lists[-1].level > level or (lists[-1].level == level and lists[-1].kind != kind)):
                lists.pop()
            parent = lists[-1].element[-1] if lists else whole
            if kind is None:
                line.tag = "p"
                parent.append(line)
                continue
            if not lists or lists[-1].level < level:
                tag, type, start = kind
                lists.append(OpenList(level, kind, E(tag, type=type, start=start)))
                parent.append(lists[-1].element)
            lists[-1].element.append(E.li(line))
        return list(whole)
