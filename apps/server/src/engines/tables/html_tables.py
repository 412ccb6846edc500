"""The cells of a web page's tables, as text."""

from lxml import html
from write_workbook import Table

WIDEST_SPAN = 1000


def span(cell: html.HtmlElement, attribute: str) -> range:
    value = cell.get(attribute, "")
    return range(min(int(value), WIDEST_SPAN) or 1 if value.isdecimal() else 1)


def read_table(table: html.HtmlElement) -> Table:
    rows: Table = []
    covered: set[tuple[int, int]] = set()
    for number, element in enumerate(table.xpath("tr | */tr")):
        row: list[str] = []
        for cell in element.xpath("td | th"):
            while (number, len(row)) in covered:
                row.append("")
            across = span(cell, "colspan")
            covered.update((number + down, len(row) + right) for down in span(cell, "rowspan") for right in across)
            row.append(" ".join(cell.text_content().split()))
        rows.append(row)
    return rows


def read_html_tables(text: str) -> list[Table]:
    page = html.document_fromstring(text.encode(), html.HTMLParser(encoding="utf-8", huge_tree=True))
    for line_end in page.iter("br", "p", "div", "td"):
        line_end.tail = f" {line_end.tail or ''}"
    return [rows for table in page.iter("table") if any(map(any, rows := read_table(table)))]
