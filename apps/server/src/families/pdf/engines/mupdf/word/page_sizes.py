"""Brings scans and very large pages to a size that suits a text document."""

from dataclasses import replace
from statistics import median, median_low

import pymupdf
from glyphs import Box
from model import Block, Column, Figure, Footnote, Page, Paragraph, Path, Section, Shape
from spans import bounds
from text_lines import Line, Run

from word.fonts import COVERED, closest_family, natural_lines, width_ratio
from word.geometry import blocks_on, paragraphs_of

# In points.
LARGEST_SIDE = 1584
PAPERS = [pymupdf.paper_size(name) for name in ("a4", "letter", "legal", "a5", "a3")]
MARGIN, USUAL_SIZE = 56, 11
# OCR's sizes differ from line to line. Those within this factor of a common size are the same.
SAME_SIZE = 1.09


class _Mover:
    """Scales and moves everything on a page."""

    def __init__(self, matrix: pymupdf.Matrix, sizes: dict[int, float], font: str | None) -> None:
        self._matrix, self._sizes, self._font = matrix, sizes, font

    def box(self, box: Box) -> Box:
        left, top, right, bottom = pymupdf.Rect(box) * self._matrix
        return left, top, right, bottom

    def runs(self, runs: list[Run], size: float | None) -> list[Run]:
        return [replace(run, size=(size or run.size) * self._matrix.a, font=self._font or run.font) for run in runs]

    def line(self, line: Line, size: float | None = None) -> Line:
        x, y = pymupdf.Point(line.origin) * self._matrix
        return replace(line, runs=self.runs(line.runs, size), box=line.box * self._matrix, origin=(x, y))

    def paragraph(self, source: Paragraph) -> Paragraph:
        size = self._sizes.get(id(source))
        marker = source.marker and replace(source.marker, box=self.box(source.marker.box))
        lines = [self.line(line, size) for line in source.lines]
        return replace(source, runs=self.runs(source.runs, size), lines=lines, box=self.box(source.box), marker=marker)

    def paragraphs(self, sources: list[Paragraph]) -> list[Paragraph]:
        return [self.paragraph(source) for source in sources]

    def block(self, block: Block) -> Block:
        if isinstance(block, Paragraph):
            return self.paragraph(block)
        if isinstance(block, Figure):
            return replace(block, box=self.box(block.box), labels=[*map(self.line, block.labels)])
        matrix = self._matrix
        return replace(
            block,
            box=self.box(block.box),
            cells=[replace(x, box=self.box(x.box), paragraphs=self.paragraphs(x.paragraphs)) for x in block.cells],
            column_edges=[x * matrix.a + matrix.e for x in block.column_edges],
            row_edges=[y * matrix.d + matrix.f for y in block.row_edges],
        )

    def page(self, page: Page, width: float, height: float) -> Page:
        def column(source: Column) -> Column:
            return Column(self.box(source.box), [*map(self.block, source.blocks)])

        def moved_path(shape: Shape) -> Path:
            return tuple((name, tuple(self.box(point * 2)[:2] for point in points)) for name, points in shape.path)

        return replace(
            page,
            width=width,
            height=height,
            sections=[Section([*map(column, section.columns)]) for section in page.sections],
            footnotes=[Footnote(note.label, self.paragraphs(note.paragraphs)) for note in page.footnotes],
            header=[*map(self.block, page.header)],
            footer=[*map(self.block, page.footer)],
            margin_notes=self.paragraphs(page.margin_notes),
            shapes=[replace(shape, box=self.box(shape.box), path=moved_path(shape)) for shape in page.shapes],
            backdrops=[replace(each, box=self.box(each.box)) for each in page.backdrops],
        )


def _recognised_sizes(paragraphs: list[Paragraph], family: str) -> tuple[dict[int, float], float]:
    """Each paragraph gets the size at which its lines are as long as they were. Also returns the body text's size."""

    def size_of(line: Line) -> float:
        is_measurable = len(line.text) > 3 and not line.parts and COVERED.fullmatch(line.text)
        return line.size * (min(max(width_ratio(line, family), 0.5), 1.6) if is_measurable else 1)

    measured = {id(each): median(map(size_of, each.lines)) for each in paragraphs}
    sizes: dict[int, float] = {}
    while rest := [each for each in paragraphs if id(each) not in sizes]:
        usual = median_low(measured[id(each)] for each in rest for line in each.lines for _ in line.text[::20] or " ")
        alike = (each for each in rest if usual / SAME_SIZE <= measured[id(each)] <= usual * SAME_SIZE)
        sizes |= {id(each): usual for each in alike}
    # The commonest size was found first.
    return sizes, next(iter(sizes.values()))


def _clean_scan(page: Page, family: str) -> Page:
    paragraphs = [each for each in paragraphs_of(blocks_on(page)) if each.lines]
    sizes, body = _recognised_sizes(paragraphs, family) if paragraphs else ({}, USUAL_SIZE)
    short, long = sorted((page.width, page.height))
    if any(abs(short / width - 1) < 0.03 and abs(long / height - 1) < 0.03 for width, height in PAPERS) and body < 24:
        return _Mover(pymupdf.Matrix(1, 1), sizes, family).page(page, page.width, page.height)
    left, top, right, bottom = bounds([block.box for block in blocks_on(page)] or [(0, 0, page.width, page.height)])
    width, height = PAPERS[0]
    if (right - left) / max(body, 1) * 8 > width - 2 * MARGIN and right - left > bottom - top:
        width, height = height, width
    fits = ((width - 2 * MARGIN) / max(right - left, 1), (height - 2 * MARGIN) / max(bottom - top, 1))
    scale = min(USUAL_SIZE / max(body, 1), *fits)
    matrix = pymupdf.Matrix(scale, 0, 0, scale, MARGIN - left * scale, MARGIN - top * scale)
    return _Mover(matrix, sizes, family).page(page, width, height)


def normalise_pages(pages: list[Page]) -> list[Page]:
    scans = [page for page in pages if page.is_recognised]
    lines = [line for page in scans[:5] for each in paragraphs_of(blocks_on(page)) for line in natural_lines(each)]
    family = closest_family("", [line for line in lines if len(line.text) > 8])

    def normalised(page: Page) -> Page:
        if page.is_recognised:
            return _clean_scan(page, family)
        scale = LARGEST_SIDE / max(page.width, page.height)
        if scale >= 1:
            return page
        return _Mover(pymupdf.Matrix(scale, scale), {}, None).page(page, page.width * scale, page.height * scale)

    return [normalised(page) for page in pages]
