"""Reads what lies on one page: its lines, tables and figures, not yet in any order."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

import pymupdf
from artwork import read_artwork
from covers import PAINTS_SHAPE
from figure_labels import lift_labels
from figures import THICKEST_RULE, find_drawings, find_figures, is_visible, save_figures
from find_tables import find_tables
from form_entries import write_drawn_boxes_as_text
from geometry import area_of, box_of, common_area, has_middle_in, without
from glyphs import Box
from inner_links import inner_links
from lost_points import restore_points
from margin_notes import is_turned, line_numbers
from markers import with_drawn_bullets
from model import Figure, Shape, Table
from page_survey import picture_boxes
from regions import MAX_LINES, Region, find_regions
from scans import is_scan, pictures_in_scan, with_bold_lines, with_even_sizes, with_plain_bullets
from sideways_tables import find_sideways_tables
from spans import bounds
from strikes import find_strikes
from table_signs import may_have_table
from tags import is_tagged, mark_tags, picture_descriptions
from text_lines import Line, read_lines, turn_upright
from unseen_text import unseen_lines

# The operators that may paint a picture.
PAINTS_PICTURE = re.compile(rb"Do\b|BI\s*/|scn")
PAINTS_GRADIENT = re.compile(rb"\ssh\b")


@dataclass
class PageParts:
    number: int
    width: float
    height: float
    # In drawing order, without those of tables and figures.
    lines: list[Line]
    tables: list[Table]
    figures: list[Figure]
    # Level lines, such as the one above the footnotes.
    rules: list[Box]
    margin_notes: list[Line]
    is_recognised: bool
    shapes: list[Shape] = field(default_factory=list)
    backdrops: list[Figure] = field(default_factory=list)


def _labelled(lines: list[Line], regions: list[Region]) -> list[Line]:
    def label_of(line: Line) -> str:
        box = box_of(line)
        return next((region.label for region in regions if has_middle_in(box, region.box)), "")

    return [replace(line, label=label_of(line)) for line in lines] if regions else lines


def _outside(boxes: list[Box], tables: list[Table]) -> list[Box]:
    return [box for box in boxes if not any(common_area(box, table.box) > area_of(box) / 2 for table in tables)]


def _describe(figures: list[Figure], pictures: list[Box], descriptions: list[str]) -> None:
    """Tags do not say where a figure is, so they are matched in order, and only if none is left over."""
    pairs = zip(pictures, descriptions, strict=True) if len(pictures) == len(descriptions) else []
    for box, description in pairs:
        for figure in (each for each in figures if has_middle_in(box, each.box)):
            figure.description = f"{figure.description} {description}".strip()


def read_parts(source: pymupdf.Page, *, with_pictures: bool, with_artwork: bool, with_model: bool) -> PageParts | None:
    """Returns None for a page that needs the layout model, if that is not allowed."""
    page, lines = turn_upright(source)
    area: Box = tuple(page.rect)
    # Looking for shapes or pictures runs the whole page again, which a page of plain text is spared.
    content = page.read_contents()
    has_annotations = bool(page.first_annot)
    shapes: list[dict[str, Any]] = page.get_cdrawings() if has_annotations or PAINTS_SHAPE.search(content) else []
    pictures: list[Box] = (
        [tuple(box) for box in picture_boxes(page)] if has_annotations or PAINTS_PICTURE.search(content) else []
    )
    is_recognised = is_scan(lines, pictures, area)
    drawings = find_drawings(shapes, lines, area)
    # Lines that run from the top down would pass for the columns of a table.
    is_vertical = 2 * sum(line.is_vertical for line in lines) > len(lines)
    has_grid = not is_vertical and may_have_table(page, without(lines, line_numbers(lines, area[3])))
    needs_model = 0 < len(lines) <= MAX_LINES and (has_grid or bool(drawings))
    if needs_model and not with_model:
        return None
    regions = find_regions(page) if needs_model else []

    strikes = find_strikes(shapes, lines)
    links = inner_links(page) if with_artwork else []
    if write_drawn_boxes_as_text(page, shapes) or strikes or links:
        lines = read_lines(page, strikes, links)
    if is_recognised:
        lines = with_bold_lines(page, with_even_sizes(lines))
    elif is_tagged(page):
        mark_tags(page, lines)
    covered, white = ([], []) if is_recognised else unseen_lines(page, lines, pictures if with_artwork else [])
    lines = without(lines, covered + white)
    numbers = line_numbers(lines, area[3])
    lines = _labelled(without(lines, numbers), regions)

    grids, photos = ([region.box for region in regions if region.label == label] for label in ("table", "picture"))
    sideways = find_sideways_tables(page, lines)
    upright = without(lines, [line for _, inside in sideways for line in inside])
    found = find_tables(page, upright, grids, photos) if has_grid else []
    if is_recognised and found:
        restore_points(page, [table for table, _ in found])
    # Word cannot turn a table, so there its text stays turned, in its place.
    found += [] if with_artwork else sideways
    tables = [table for table, _ in found]
    if not with_artwork:
        # The printed lines take half of a table's memory, and only Word and footnote marks need them.
        for paragraph in (each for table in tables for cell in table.cells for each in cell.paragraphs):
            paragraph.lines = paragraph.lines if any(run.script for run in paragraph.runs) else []
    if is_recognised:
        pictures = pictures_in_scan(page, lines, [table.box for table in tables])
    if not lines and (ink := pictures + [shape["rect"] for shape in shapes if is_visible(shape)]):
        # Without text, all of it is one picture. It may be text that was turned into outlines.
        pictures, drawings = [bounds(ink)], []
    in_tables = [line for _, inside in found for line in inside]
    lines = without(lines, in_tables)
    figures, rest = find_figures(pictures, _outside(drawings, tables), lines, regions, area, has_tables=bool(tables))
    lifted = lift_labels(figures, without(lines, rest), rest + in_tables) if with_artwork and figures else []
    lines = rest
    if pictures and figures and is_tagged(page):
        _describe(figures, pictures, picture_descriptions(page))
    if with_pictures:
        save_figures(page, figures, lifted)
    rects = (shape["rect"] for shape in shapes)
    rules = _outside([box for box in rects if box[3] - box[1] < THICKEST_RULE < box[2] - box[0]], tables)
    lines = with_plain_bullets(lines) if is_recognised else lines
    turned = list(filter(is_turned, lines))
    lines = with_drawn_bullets(without(lines, turned), shapes)
    # A writer that keeps the look keeps white text white.
    aside = turned + numbers + (white if with_artwork else [])
    parts = PageParts(source.number + 1, area[2], area[3], lines, tables, figures, rules, aside, is_recognised)
    if with_artwork and not is_recognised and (shapes or pictures or PAINTS_GRADIENT.search(content)):
        parts.shapes, parts.backdrops = read_artwork(page, lines, tables, figures)
    return parts
