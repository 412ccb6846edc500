"""Exports a workbook as Markdown. The CSV filter gives the cells as they are shown, and much faster than UNO does."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from cells import FORMULA_CELLS, RICH_CELLS, VisibleCells
from export import NO_CELLS, shown_cells
from filewright_worker import Refusal
from messages import Output, Reply, Request
from office import properties
from page_setup import has_cells, used_range
from shape_text import kind_of
from sheet_layout import Place, Row, Sheet
from sheet_markdown import escaped, in_brackets, link, paragraph, rows_of, sheet_markdown
from text_walk import GROUP, shape_texts

BOLD = 150
STRUCK = (1, 2)
HYPERLINK = re.compile(r'=HYPERLINK\("((?:[^"]|"")*)"[;)]')


def merged_areas(source: Any, same_format: Any) -> Iterator[Any]:
    """The size of a merged cell is a part of its format, so either all of these cells begin one, or none does."""
    for area in same_format.RangeAddresses:
        for row in range(area.StartRow, area.EndRow + 1):
            for column in range(area.StartColumn, area.EndColumn + 1):
                cell = source.getCellByPosition(column, row)
                if not cell.getIsMerged():
                    return
                cursor = source.createCursorByRange(cell)
                cursor.collapseToMergedArea()
                yield cursor.RangeAddress


def struck(markdown: str) -> str:
    return re.sub(r"\S(?:.*\S)?", r"~~\g<0>~~", markdown)


def rich_markdown(cell: Any) -> str:
    def run_markdown(run: Any) -> str:
        if run.TextPortionType == "TextField" and hasattr(run.TextField, "URL"):
            return link(run.TextField.Representation, run.TextField.URL)
        return struck(escaped(run.String)) if run.CharStrikeout in STRUCK else escaped(run.String)

    return "\n".join("".join(map(run_markdown, line)) for line in cell).replace("~~~~", "").strip()


class SheetReader:
    def __init__(self, source: Any, texts: Iterable[list[str]]) -> None:
        self.source, self.used = source, used_range(source)
        self.visible = VisibleCells(self.used)
        self.sheet = Sheet(source.Name, [])
        # Only cells with content are held, since one stray cell can make a sheet millions of cells large.
        self.stored = dict(rows_of(texts))
        columns = {column: index for index, column in enumerate(self.visible.columns)}
        self.shown = {
            index: {columns[column]: text for column, text in self.stored[row].items() if column in columns}
            for index, row in enumerate(self.visible.rows)
            if row in self.stored
        }

    def _filled_in(self, area: Any) -> Iterator[tuple[Place, str]]:
        rows, columns = self.visible.within(area)
        for row in rows:
            cells = self.shown.get(row, {})
            for column in columns if len(columns) < len(cells) else list(cells):
                if column in cells and column in columns:
                    yield (row, column), cells[column]

    def _filled(self, cells: Any) -> Iterator[tuple[Place, str]]:
        for area in cells.RangeAddresses:
            yield from self._filled_in(area)

    def _merge(self, area: Any) -> None:
        """Its text shows even if its first row is hidden. A text in one of the cells that it covers does not."""
        rows, columns = self.visible.within(area)
        for (row, column), _ in self._filled_in(area):
            del self.shown[row][column]
        if rows and columns and (text := self.stored.get(area.StartRow, {}).get(area.StartColumn)):
            self.shown.setdefault(rows[0], {})[columns[0]] = text
            self.sheet.merges[rows[0], columns[0]] = rows[-1], columns[-1]

    def _cell_at(self, place: Place) -> Any:
        return self.source.getCellByPosition(self.visible.columns[place[1]], self.visible.rows[place[0]])

    def _read_format(self, cells: Any) -> None:
        for area in merged_areas(self.source, cells):
            self._merge(area)
        if cells.CharWeight >= BOLD:
            self.sheet.bold.update(place for place, _ in self._filled(cells))
        if cells.CharStrikeout in STRUCK:
            self.sheet.marked.update((place, struck(escaped(text))) for place, text in self._filled(cells))
        # A number or a formula has its link in its format.
        if address := cells.Hyperlink:
            self.sheet.marked.update((place, link(text, address)) for place, text in self._filled(cells))

    def _read_link_formulas(self) -> None:
        search = self.used.createSearchDescriptor()
        search.SearchString = "=HYPERLINK("
        found = self.used.queryContentCells(FORMULA_CELLS).Count and self.used.findAll(search)
        for place, text in self._filled(found) if found else ():
            if address := HYPERLINK.match(self._cell_at(place).Formula):
                self.sheet.marked[place] = link(text, address[1].replace('""', '"'))

    def read(self) -> Sheet:
        for cells in self.used.UniqueCellFormatRanges:
            self._read_format(cells)
        for place, _ in self._filled(self.used.queryContentCells(RICH_CELLS)):
            self.sheet.marked[place] = rich_markdown(self._cell_at(place))
        self._read_link_formulas()
        self.sheet.rows = [Row(number, cells) for number, cells in sorted(self.shown.items()) if cells]
        return self.sheet


def visible_shapes(shapes: Any) -> Iterator[Any]:
    for shape in sorted(shapes, key=lambda one: (one.Position.Y, one.Position.X)):
        if getattr(shape, "Visible", True):
            yield from visible_shapes(shape) if shape.ShapeType == GROUP else [shape]


class FloatingContent:
    """The pictures and the text boxes that lie over the cells."""

    def __init__(self, services: Any, keeps_pictures: bool) -> None:
        self._graphics = services.createInstance("com.sun.star.graphic.GraphicProvider")
        self._drawer = services.createInstance("com.sun.star.drawing.GraphicExportFilter")
        self._keeps_pictures = keeps_pictures
        self.files: list[str] = []

    def _save(self, shape: Any) -> str:
        graphic, crop = shape.Graphic, shape.GraphicCrop
        kind = "jpeg" if "jpeg" in graphic.MimeType else "png"
        path = Path(f"picture-{len(self.files) + 1}.{kind}")
        address, media_type = path.resolve().as_uri(), f"image/{kind}"
        # What its author cropped off must not come back, so such a picture is drawn as the sheet shows it.
        if max(crop.Left, crop.Top, crop.Right, crop.Bottom) > 0:
            self._drawer.setSourceDocument(shape)
            self._drawer.filter(properties(URL=address, MediaType=media_type))
        else:
            self._graphics.storeGraphic(graphic, properties(URL=address, MimeType=media_type))
        if path.exists() and path.stat().st_size:
            self.files.append(path.name)
        return path.name

    def read(self, source: Any) -> Iterator[str]:
        for shape in visible_shapes(source.DrawPage):
            texts = [one.String.strip() for one in shape_texts([shape])]
            if kind_of(shape) == "GraphicObjectShape" and shape.Graphic:
                description = (shape.Description or shape.Title).strip()
                if self._keeps_pictures and (name := self._save(shape)) in self.files:
                    yield f"![{in_brackets(description)}](side-file:{name})"
                elif description:
                    texts.append(description)
            yield from (paragraph(Sheet("", []), Row(0, {0: text})) for text in texts)


def store_markdown(document: Any, request: Request, services: Any) -> Reply:
    floating = FloatingContent(services, request["keeps_pictures"])
    parts = []
    for number, source in enumerate(document.Sheets, 1):
        if source.IsVisible:
            sheet = SheetReader(source, shown_cells(document, number, request) if has_cells(source) else []).read()
            after = list(floating.read(source))
            parts += [sheet_markdown(sheet, after)] if sheet.rows or after else []
    if not parts:
        raise Refusal("empty_file", NO_CELLS)
    Path("output.md").write_text("\n".join(parts), "utf-8")
    return Reply(outputs=[Output(file="output.md", pictures=floating.files)])
