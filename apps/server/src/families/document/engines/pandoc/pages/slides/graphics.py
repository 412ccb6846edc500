"""The content of a slide other than text and charts: tables, SmartArt and pictures."""

from collections import defaultdict

from dom import Element, text_of
from lxml.builder import E
from picture_crops import Crop, cropped, share_of

from .paragraphs import TextReader
from .parts import ON, Part, find, find_all

# The other points of a diagram only lay it out.
DIAGRAM_NODES = ("node", "asst")


def read_table(table: Element, text: TextReader) -> Element:
    rows = E.table()
    for row in find_all(table, "tr"):
        cells = [
            E.td(
                *text.blocks(find(cell, "txBody"), []),
                colspan=cell.get("gridSpan", "1"),
                rowspan=cell.get("rowSpan", "1"),
            )
            for cell in find_all(row, "tc")
            if cell.get("hMerge") not in ON and cell.get("vMerge") not in ON
        ]
        rows.append(E.tr(*cells))
    # With a `thead`, a table of one column is not taken for a layout.
    rows.insert(0, E.thead())
    return rows


def read_diagram(data: Element, text: TextReader) -> list[Element]:
    """SmartArt becomes a list, nested as in PowerPoint's text pane."""
    points = {point.get("modelId"): point for point in find_all(data, "ptLst/pt")}
    below: dict[str, list[Element]] = defaultdict(list)
    for link in sorted(find_all(data, "cxnLst/cxn"), key=lambda one: int(one.get("srcOrd", 0))):
        if link.get("type", "parOf") == "parOf":
            below[link.get("srcId")].append(link)

    def items(parent: str) -> list[Element]:
        found: list[Element] = []
        for link in below.pop(parent, []):
            point = points.get(link.get("destId"))
            if point is None or point.get("type", "node") not in DIAGRAM_NODES:
                continue
            label, inner = E.li(*text.one_line(find(point, "t"))), items(link.get("destId"))
            label.extend([E.ul(*inner)] if inner and text_of(label) else [])
            # The arrow that leads to a point, and the one that leaves it, may have a text too.
            before, after = (
                E.li(*text.one_line(find(points.get(link.get(key)), "t"))) for key in ("parTransId", "sibTransId")
            )
            found += filter(text_of, [before, *([label] if text_of(label) else inner), after])
        return found

    return [E.ul(*items(id)) for id, point in points.items() if point.get("type") == "doc"]


def shown_part(picture: Part, crop: Element | None) -> tuple[str, bytes]:
    """The media type and the content of a picture. What its author cropped off must not come back."""
    shares = (share_of("" if crop is None else crop.get(side, "")) for side in "ltrb")
    return cropped(picture.stored.blob, Crop(*shares)) or (picture.stored.content_type, picture.stored.blob)
