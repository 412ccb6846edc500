"""Turns the tables that only position a newsletter's text into paragraphs. Tables of data stay."""

import re
from typing import Any

Element = Any

MAX_DATA_CELL, MAX_INLINE_CELL = 200, 60
BULLETS = set("•·●▪■◦‣")
# The styles that place a box. Those of its text are kept.
BOX_STYLES = re.compile(r"(?<![\w-])(display|float|width|text-align)\s*:[^;]*;?", re.I)


def text_of(element: Element) -> str:
    return " ".join(element.text_content().split())


def is_filled(cell: Element) -> bool:
    return bool(text_of(cell)) or cell.find(".//img") is not None


def rows_of(table: Element) -> list[list[Element]]:
    return [row.xpath("td | th") for row in table.xpath("tr | thead/tr | tbody/tr | tfoot/tr")]


def holds_data(table: Element) -> bool:
    """Tables inside it have been judged already. Its role is ignored, since receipts say "presentation" too."""
    if table.find(".//table") is not None:
        return False
    rows = [[cell for cell in row if text_of(cell)] for row in rows_of(table)]
    full = [row for row in rows if len(row) > 1]
    if len(full) < 2 or table.xpath(".//h1 | .//h2 | .//h3"):
        return False
    is_ruled = table.get("border", "0") != "0" or all(
        re.search(r"border[^;]*solid", one.get("style", "")) for one in full[0]
    )
    if is_ruled or table.find("thead") is not None:
        return True
    return len(full) * 2 >= sum(map(bool, rows)) and all(
        len(text_of(one)) <= MAX_DATA_CELL for row in rows for one in row
    )


def drop_spacers(table: Element) -> None:
    if table.xpath(".//*[@rowspan > 1]"):
        return
    for row in rows_of(table):
        if row and not any(map(is_filled, row)):
            row[0].getparent().drop_tree()
    rows = rows_of(table)
    if len(set(map(len, rows))) == 1 and not table.xpath(".//*[@colspan > 1]"):
        for column in zip(*rows, strict=True):
            for cell in () if any(map(is_filled, column)) else column:
                cell.drop_tree()


def unbox(element: Element, tag: str) -> None:
    element.tag = tag
    element.attrib.pop("align", None)
    element.set("style", BOX_STYLES.sub("", element.get("style", "")))


def flatten(table: Element) -> None:
    for row in rows_of(table):
        # Short cells side by side are one line, such as a label and its value, or a menu.
        is_line = len(row) > 1 and all(
            len(text_of(cell)) <= MAX_INLINE_CELL and not cell.xpath(".//br | .//table") for cell in row
        )
        for cell in row:
            unbox(cell, "span" if is_line else "div")
            cell.tail = " "
            if is_line and len(blocks := cell.xpath(".//p | .//div")) == 1:
                unbox(blocks[0], "span")
    for part in table.xpath(". | caption | thead | tbody | tfoot | tr | thead/tr | tbody/tr | tfoot/tr"):
        unbox(part, "div")


def flatten_layout(body: Element) -> None:
    # An element that centres a table does not centre the text in it.
    for outer in body.xpath(".//center[.//table] | .//div[@align][.//table]"):
        unbox(outer, "div")
    for table in reversed(list(body.iter("table"))):
        rows = rows_of(table)
        if rows and all(len(row) == 2 and text_of(row[0]) in BULLETS for row in rows):
            flatten(table)
            table.tag = "ul"
            for bullet, item in rows:
                unbox(item.getparent(), "li")
                bullet.drop_tree()
            for section in table.xpath("div[li]"):
                section.drop_tag()
        elif holds_data(table):
            drop_spacers(table)
        else:
            flatten(table)
