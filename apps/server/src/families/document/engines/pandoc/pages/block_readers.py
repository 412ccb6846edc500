"""Readers for headings, quotations, code, lists and tables."""

from dataclasses import replace

from builder import BLOCKS, HEADINGS, Builder, Reader
from dom import Element, roles_of, text_of
from flow import DOCX_STYLES, WEB_TARGETS, Flow, as_paragraphs
from formatting import Formatting, formatting_of
from list_labels import BULLETS, format_number, items_of, numbers_of, style_of, write_label
from nodes import Node, attributes, inlines_of, node, printable
from tables import build_table, is_layout

NUMBER_STYLES = {
    "decimal": "Decimal",
    "lower-alpha": "LowerAlpha",
    "upper-alpha": "UpperAlpha",
    "lower-roman": "LowerRoman",
    "upper-roman": "UpperRoman",
}
LETTERS = 26


def read_heading(builder: Builder, element: Element, flow: Flow, formatting: Formatting) -> None:
    anchors, builder.anchors = builder.anchors, []
    blocks = builder.blocks(element, replace(formatting.without("Strong"), is_heading=True))
    lines = [block for block in blocks if block["t"] in ("Plain", "Para")]
    if lines:
        id = builder.links.name(anchors, text_of(element))
        flow.add_blocks([header_node(builder, int(element.tag[1]), id, inlines_of(lines), formatting.alignment)])
    else:
        builder.anchors += anchors
    flow.add_blocks([block for block in blocks if block["t"] not in ("Plain", "Para")])


def header_node(builder: Builder, level: int, id: str, inlines: list[Node], alignment: str) -> Node:
    if alignment in DOCX_STYLES and builder.target == "docx":
        # Pandoc can align a paragraph only through its style. These styles are based on the heading styles.
        style = {"custom-style": f"Heading {level} {DOCX_STYLES[alignment]}"}
        return node("Div", attributes(pairs=style), [node("Para", [node("Span", attributes(id), inlines)])])
    is_aligned = builder.target in WEB_TARGETS and alignment in ("center", "right")
    style = {"style": f"text-align: {alignment}"} if is_aligned else {}
    return node("Header", level, attributes(id, pairs=style), inlines)


def read_quotation(builder: Builder, element: Element, flow: Flow, formatting: Formatting) -> None:
    if blocks := builder.blocks(element, formatting):
        flow.add_blocks([node("BlockQuote", as_paragraphs(blocks))])


def read_code_block(builder: Builder, element: Element, flow: Flow, formatting: Formatting) -> None:
    def shown(part: Element) -> str:
        inner = "".join(("" if builder.is_hidden(one) else shown(one)) + (one.tail or "") for one in part)
        text = (part.text or "") + inner
        return f"{text}\n" if part.tag == "br" or (part.tag in ("div", "p") and text[-1:] != "\n") else text

    if element.xpath(".//sup | .//sub | .//del | .//s | .//img | .//math"):
        builder.children(element, flow, replace(formatting.marked("Code"), white_space="pre"))
    elif formatting.is_visible and (code := printable(shown(element)).rstrip("\n")):
        names = [name for one in (element, *element[:1]) for name in one.get("class", "").split()]
        language = [name.removeprefix("language-") for name in names if name.startswith("language-")]
        flow.add_blocks([node("CodeBlock", attributes("", tuple(language[:1])), code)])


def read_list(builder: Builder, element: Element, flow: Flow, formatting: Formatting) -> None:
    style = style_of(element, builder.page.styles)
    if any("toc" in roles_of(one) for one in element.iterancestors("nav")) and builder.source == "epub":
        style = "none"
    items = items_of(element, builder.page.styles)
    numbers = dict(zip(items, numbers_of(element, items), strict=True))
    shown = [numbers[item] for item in items if not builder.is_hidden(item)] or [1]
    is_regular = style in NUMBER_STYLES and shown == list(range(shown[0], shown[0] + len(shown)))
    is_regular &= shown[0] >= (style != "decimal") and ("alpha" not in style or shown[-1] <= LETTERS)
    is_labelled = style not in BULLETS and not is_regular
    entries: list[list[Node]] = []
    builder.text(element.text, flow, formatting)
    for child in element.iterchildren("*"):
        if is_labelled and child in numbers:
            write_label(child, f"{format_number(numbers[child], style)}.")
        blocks = builder.visited(child, formatting)
        builder.text(child.tail, stray := Flow(), formatting)
        blocks += stray.finish()
        if child in numbers and not builder.is_hidden(child) and (blocks or is_regular):
            entries.append(blocks)
        elif blocks:
            # A nested list is often a direct child of the outer list. It belongs to the item before it.
            entries[-1].extend(blocks) if entries else flow.add_blocks(as_paragraphs(blocks))
    if is_labelled or (style == "none" and element.find("li/*/li") is None):
        flow.add_blocks([block for entry in entries for block in as_paragraphs(entry)])
    elif entries and is_regular:
        flow.add_blocks([node("OrderedList", [shown[0], node(NUMBER_STYLES[style]), node("Period")], entries)])
    elif entries:
        flow.add_blocks([node("BulletList", entries)])


def read_definitions(builder: Builder, element: Element, flow: Flow, formatting: Formatting) -> None:
    parts = element.xpath("dt | dd")
    has_plain_terms = not any(one.tag in BLOCKS for one in element.iterfind("dt//*"))
    if not (parts and len(parts) == len(element) and parts[0].tag == "dt" and has_plain_terms):
        return builder.children(element, flow, formatting)
    entries: list[tuple[list[Node], list[list[Node]]]] = []
    for part in parts:
        blocks = builder.visited(part, formatting)
        if part.tag == "dt":
            entries.append((inlines_of(blocks), []))
        elif blocks:
            entries[-1][1].append(blocks)
    flow.add_blocks([node("DefinitionList", entries)])


def read_table(builder: Builder, element: Element, flow: Flow, formatting: Formatting) -> None:
    def read_cell(cell: Element, is_in_head: bool) -> tuple[list[Node], str]:
        inner = replace(formatting, alignment="", is_heading=is_in_head)
        if cell.tag == "th" and not is_in_head:
            inner = inner.marked("Strong")
        row = cell.getparent()
        if row in builder.links.targets and cell is row[0]:
            builder.anchors.append(row)
        for part in (row.getparent(), row) if row.getparent() is not element else (row,):
            inner = formatting_of(part, builder.page.style(part), inner, is_inline=False)
        alignment = formatting_of(cell, builder.page.style(cell), inner, is_inline=False).alignment
        return builder.visited(cell, inner), alignment

    if is_layout(element):
        return builder.children(element, flow, replace(formatting, alignment=""))
    for other in element.xpath("*[not(self::thead or self::tbody or self::tfoot or self::tr)]"):
        builder.visit(other, flow, formatting)
    flow.add_blocks(build_table(element, builder.is_hidden, read_cell))


def read_details(builder: Builder, element: Element, flow: Flow, formatting: Formatting) -> None:
    """The content is shown in full if the target cannot collapse it."""
    summary = element.find("summary")
    if builder.target not in ("html", "md") or summary is None:
        return builder.children(element, flow, formatting)
    opening = "<details>" if element.get("open") is None else "<details open>"
    label = text_of(summary).replace("&", "&amp;").replace("<", "&lt;")
    summary.clear(keep_tail=True)
    flow.add_blocks([node("RawBlock", "html", f"{opening}<summary>{label}</summary>\n")])
    flow.add_blocks([*as_paragraphs(builder.blocks(element, formatting)), node("RawBlock", "html", "</details>\n")])


def read_page_mark(_builder: Builder, element: Element, flow: Flow, _formatting: Formatting) -> None:
    flow.add_blocks([node("RawBlock", "html", f"<!-- {element.text} -->")])


BLOCK_READERS: dict[str, Reader] = {
    **dict.fromkeys(HEADINGS, read_heading),
    **dict.fromkeys(("ol", "ul", "menu"), read_list),
    **dict.fromkeys(("pre", "xmp"), read_code_block),
    "blockquote": read_quotation,
    "details": read_details,
    "dl": read_definitions,
    "hr": lambda _builder, _element, flow, _formatting: flow.add_blocks([node("HorizontalRule")]),
    "table": read_table,
    "textarea": lambda builder, element, flow, outer: builder.children(
        element, flow, replace(outer, white_space="pre")
    ),
}
