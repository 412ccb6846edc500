"""Writes paragraphs, tables and pictures as a Word document of one column."""

import io

from docx.document import Document
from docx.oxml import OxmlElement
from docx.shared import Pt, RGBColor
from font_names import family_of
from page_content import Block, Picture
from paragraphs import Paragraph
from tables import Table
from text_lines import is_right_to_left

MARGIN = 54


def _add_paragraph(document: Document, paragraph: Paragraph) -> None:
    style = f"Heading {paragraph.heading}" if paragraph.heading else "List Bullet" if paragraph.is_bullet else None
    added = document.add_paragraph(style=style)
    if is_right_to_left(paragraph.text):
        added._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
    for run in paragraph.runs:
        font = added.add_run(run.text).font
        font.name, font.size = family_of(run.font), Pt(max(1, round(run.size * 2) / 2))
        font.bold, font.italic, font.rtl = run.bold, run.italic, is_right_to_left(run.text) or None
        channels = run.color.to_bytes(3)
        # Light text has lost the dark shape behind it.
        font.color.rgb = RGBColor(*channels) if min(channels) < 200 else RGBColor(0, 0, 0)


def _add_table(document: Document, table: Table) -> None:
    columns = len(table.rows[0])
    added = document.add_table(0, columns, style="Table Grid")
    for row in table.rows:
        for cell, text in zip(added.add_row().cells, row, strict=True):
            cell.paragraphs[0].add_run(text).font.size = Pt(min(10, max(5, 100 // columns)))
    document.add_paragraph()


def add_flowing(document: Document, blocks: list[Block], width: float, height: float) -> None:
    is_empty = not document.paragraphs
    section = document.sections[0] if is_empty else document.add_section()
    section.page_width, section.page_height = Pt(width), Pt(height)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Pt(MARGIN)
    for columns in section._sectPr.xpath("./w:cols"):
        section._sectPr.remove(columns)
    if not blocks:
        document.add_paragraph()
    for block in blocks:
        if isinstance(block, Picture):
            shape = document.add_picture(io.BytesIO(block.data), width=Pt(min(block.width, width - 2 * MARGIN)))
            fit = min(1, Pt(height - 2 * MARGIN - 24) / shape.height)
            shape.width, shape.height = round(shape.width * fit), round(shape.height * fit)
        elif isinstance(block, Table):
            _add_table(document, block)
        else:
            _add_paragraph(document, block)
