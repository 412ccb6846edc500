"""Reads the text, headings, lists, links, pictures and tables of an HTML chunk as WordprocessingML."""

import re
from copy import deepcopy
from dataclasses import dataclass, replace

import lxml.html

from .html_pictures import picture_run
from .markup import Element, attribute, every, integer, make, make_run, set_property, text_of
from .numbering import COMMON_FORMATS
from .package import Part

NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]")
NEVER_SHOWN = ("head", "script", "style", "template", "title")
HIDING_STYLE = re.compile(r"display\s*:\s*none|mso-hide\s*:\s*all|visibility\s*:\s*hidden", re.I)
BLOCKS = re.compile(
    r"p|div|h[1-6]|[uod]l|li|d[td]|pre|blockquote|section|article|header|footer|(?:fig)?caption|hr|center"
)
FORMATTING = {
    **dict.fromkeys(("b", "strong", "th"), ("b", "1")),
    **dict.fromkeys(("i", "em", "cite"), ("i", "1")),
    **dict.fromkeys(("s", "strike", "del"), ("strike", "1")),
    "u": ("u", "single"),
    "sup": ("vertAlign", "superscript"),
    "sub": ("vertAlign", "subscript"),
}
MAX_SPAN = 63


@dataclass(frozen=True)
class Context:
    """What an element inherits from its ancestors."""

    formatting: tuple[tuple[str, str], ...] = ()
    link: str = ""
    style: str = ""
    list_id: int = 0
    depth: int = -1
    keeps_lines: bool = False


class HtmlReader:
    def __init__(self, host: Part, attached: dict[str, bytes]) -> None:
        self.host, self.attached = host, attached
        self.lacks_pictures = False
        self.blocks: list[Element] = []
        self.paragraph: Element | None = None
        self.list_mark: Element | None = None

    def read(self, page: str) -> list[Element]:
        page = re.sub(r"^\s*<\?xml[^>]*>", "", NOT_IN_XML.sub("", page))
        return self.blocks_of(lxml.html.document_fromstring(page if page.strip() else "<p>"), Context())

    def blocks_of(self, element: Element, context: Context) -> list[Element]:
        outer, self.blocks, self.paragraph = self.blocks, [], None
        self.visit(element, context)
        inner, self.blocks, self.paragraph = self.blocks, outer, None
        return inner

    def visit(self, element: Element, context: Context) -> None:
        name = element.tag
        if not isinstance(name, str) or name in NEVER_SHOWN or is_hidden(element):
            return
        if name == "table":
            self.add_table(element, context)
            return
        context = self.entered(element, context)
        if is_block := BLOCKS.fullmatch(name):
            self.paragraph = None
        if name == "li" and context.list_id:
            self.list_mark = make("numPr", make("ilvl", val=context.depth), make("numId", val=context.list_id))
        elif name == "br":
            self.add(make("r", make("br")), context)
        elif name == "img" and (picture := picture_run(element, self.attached, self.host)) is not None:
            self.add(picture, context)
        elif name in ("img", "svg"):
            self.lacks_pictures = True
        self.add_text(element.text, context)
        for inner in element:
            self.visit(inner, context)
            self.add_text(inner.tail, context)
        if is_block:
            self.paragraph = None

    def entered(self, element: Element, context: Context) -> Context:
        name = element.tag
        if name in FORMATTING:
            return replace(context, formatting=(*context.formatting, FORMATTING[name]))
        if name == "a" and re.match(r"https?:|mailto:", element.get("href", "")):
            return replace(context, link=self.host.relate("hyperlink", element.get("href"), is_external=True))
        if re.fullmatch(r"h[1-6]", name):
            return replace(context, style=self.heading_style(name[1]))
        if name in ("ul", "ol"):
            depth = min(context.depth + 1, 8)
            return replace(context, list_id=self.new_list(element, depth), depth=depth)
        return replace(context, keeps_lines=True) if name == "pre" else context

    def add_text(self, text: str | None, context: Context) -> None:
        lines = (text or "").split("\n") if context.keeps_lines else [re.sub(r"[ \t\r\n]+", " ", text or "")]
        for index, line in enumerate(lines):
            if index:
                self.add(make("r", make("br")), context)
            if not context.keeps_lines and (self.paragraph is None or text_of(self.paragraph).endswith(" ")):
                line = line.lstrip(" ")
            if line:
                run = make_run(NOT_IN_XML.sub("", line))
                for name, setting in context.formatting:
                    set_property(run, make(name, val=setting))
                self.add(make("hyperlink", run, **{"r:id": context.link}) if context.link else run, context)

    def add(self, inline: Element, context: Context) -> None:
        if self.paragraph is None:
            self.blocks.append(paragraph := make("p"))
            if context.style:
                set_property(paragraph, make("pStyle", val=context.style))
            if self.list_mark is not None:
                set_property(paragraph, self.list_mark)
            self.paragraph, self.list_mark = paragraph, None
        self.paragraph.append(inline)

    def add_table(self, source: Element, context: Context) -> None:
        for caption in source.findall("caption"):
            self.visit(caption, context)
        table = make("tbl", make("tblPr"))
        # By column: the cells that continue a cell from above, and how many rows they still cover.
        merged: dict[int, tuple[Element, int]] = {}
        for source_row in source.xpath("tr | */tr"):
            if is_hidden(source_row):
                continue
            table.append(row := make("tr"))
            cells = [cell for cell in source_row.xpath("td | th") if not is_hidden(cell)]
            if cells and all(cell.tag == "th" for cell in cells):
                set_property(row, make("tblHeader"))
            column = 0
            while cells or column in merged:
                if column in merged:
                    cell, rows = merged.pop(column)
                else:
                    cell, rows = self.read_cell(cells[0], context), integer(cells.pop(0).get("rowspan", ""), 1)
                    if rows > 1:
                        set_property(cell, make("vMerge", val="restart"))
                span = cell[0][0]
                if rows > 1:
                    merged[column] = make("tc", make("tcPr", deepcopy(span), make("vMerge")), make("p")), rows - 1
                row.append(cell)
                column += int(attribute(span, "val"))
        self.blocks.append(table)
        self.paragraph = None

    def read_cell(self, source: Element, context: Context) -> Element:
        span = make("gridSpan", val=min(max(integer(source.get("colspan", "")), 1), MAX_SPAN))
        return make("tc", make("tcPr", span), *self.blocks_of(source, context))

    def heading_style(self, level: str) -> str:
        styles = self.host.package.root_of("styles")
        for name in every(styles, "name"):
            if attribute(name, "val").lower() == f"heading {level}":
                return attribute(name.getparent(), "styleId")
        id = f"ChunkHeading{level}"
        styles.append(
            make("style", make("name", val=f"heading {level}"), make("rPr", make("b")), type="paragraph", styleId=id)
        )
        return id

    def new_list(self, source: Element, depth: int) -> int:
        numbering = self.host.package.root_of("numbering")
        id = 1 + max((integer(id) for definition in numbering for id in definition.attrib.values()), default=0)
        is_ordered = source.tag == "ol"
        level = make(
            "lvl",
            make("start", val=integer(source.get("start", ""), 1)),
            make("numFmt", val=COMMON_FORMATS.get(source.get("type"), "decimal") if is_ordered else "bullet"),
            make("lvlText", val=f"%{depth + 1}." if is_ordered else "•"),
            make("pPr", make("ind", left=720 * (depth + 1), hanging=360)),
            ilvl=depth,
        )
        numbering.append(make("abstractNum", level, abstractNumId=id))
        numbering.append(make("num", make("abstractNumId", val=id), numId=id))
        return id


def is_hidden(element: Element) -> bool:
    return "hidden" in element.attrib or bool(HIDING_STYLE.search(element.get("style", "")))
