"""Keeps the text of shapes as text, where an export filter would drop it or turn it into a picture."""

from typing import Any

import uno
from com.sun.star.text.TextContentAnchorType import AS_CHARACTER, AT_CHARACTER, AT_FRAME, AT_PAGE, AT_PARAGRAPH
from com.sun.star.text.WrapTextMode import THROUGH
from office import properties
from page_setup import used_range
from text_walk import GROUP, shape_texts

APPEND_PARAGRAPH = 5
BOXES = ("TextShape", "RectangleShape")
NO_OUTLINE = ("", "0")
PLACEMENT = [f"{axis}Orient{part}" for axis in ("Hori", "Vert") for part in ("", "Relation", "Position")]
BORDERS = [f"{side}Border" for side in ("Left", "Right", "Top", "Bottom")]
EMPHASIS = ("CharWeight", "CharPosture", "CharEscapement", "CharEscapementHeight")
FONT_PROPERTIES = ("CharColor", "CharHeight", "CharFontName")
PLAIN_STYLE = "Standard"


def kind_of(shape: Any) -> str:
    return str(shape.ShapeType).rpartition(".")[2]


def anchor_of(document: Any, shape: Any) -> Any:
    return document.Text.Start if shape.AnchorType == AT_PAGE or not shape.Anchor else shape.Anchor


def copy_text(source: Any, text: Any, cursor: Any, is_over_shape: bool) -> None:
    for number, paragraph in enumerate(source):
        if number or not is_over_shape:
            text.insertControlCharacter(cursor, APPEND_PARAGRAPH, False)
            cursor.setAllPropertiesToDefault()
            cursor.ParaStyleName, cursor.NumberingStyleName = PLAIN_STYLE, ""
        if is_over_shape:
            cursor.ParaAdjust = paragraph.ParaAdjust
        for portion in paragraph:
            text.insertString(cursor, portion.String, True)
            for name in EMPHASIS + (FONT_PROPERTIES if is_over_shape else ()):
                cursor.setPropertyValue(name, portion.getPropertyValue(name))
            cursor.collapseToEnd()


def add_paragraphs(document: Any, shape: Any) -> None:
    """Copies the shape's text to new paragraphs after its anchor."""
    anchor = anchor_of(document, shape)
    cursor = anchor.Text.createTextCursorByRange(anchor)
    cursor.gotoEndOfParagraph(False)
    for source in shape_texts([shape]):
        copy_text(source, anchor.Text, cursor, is_over_shape=False)


def move_to_frame(document: Any, shape: Any) -> None:
    """Moves the shape's text into a transparent frame over the shape."""
    frame, anchor = document.createInstance("com.sun.star.text.TextFrame"), anchor_of(document, shape)
    frame.AnchorType, frame.Size = AT_CHARACTER, shape.Size
    anchor.Text.insertTextContent(anchor.Start, frame, False)
    for name in PLACEMENT:
        frame.setPropertyValue(name, shape.getPropertyValue(name))
    for name in BORDERS:
        frame.setPropertyValue(name, uno.createUnoStruct("com.sun.star.table.BorderLine2"))
    frame.Surround, frame.BackColorTransparency = THROUGH, 100
    frame.TextVerticalAdjust = shape.TextVerticalAdjust
    copy_text(shape, frame.Text, frame.Text.createTextCursor(), is_over_shape=True)
    shape.String = ""


def shapes_with_text(document: Any) -> list[Any]:
    """In reverse order, so that the paragraphs added for shapes with the same anchor end up in order."""
    return [shape for shape in document.DrawPage if any(True for _ in shape_texts([shape]))][::-1]


def keep_in_html(document: Any) -> None:
    for shape in shapes_with_text(document):
        add_paragraphs(document, shape)
        # A diagram stays as a picture too. A box would only repeat the text.
        if kind_of(shape) in BOXES:
            shape.dispose()
    for frame in document.TextFrames:
        if frame.AnchorType in (AS_CHARACTER, AT_FRAME):
            frame.AnchorType = AT_PARAGRAPH


def keep_in_rtf(document: Any) -> None:
    for shape in document.DrawPage:
        # The filter drops a text box whose file defines no outline for it.
        is_box = kind_of(shape) == "CustomShape" and shape.TextBox
        if is_box and any(one.Name == "Type" and one.Value in NO_OUTLINE for one in shape.CustomShapeGeometry):
            shape.CustomShapeGeometry = properties(Type="rectangle")
    for shape in shapes_with_text(document):
        # The filter writes the text of any other shape as WordArt, which RTF viewers do not show.
        if kind_of(shape) == "TextShape":
            continue
        if shape.ShapeType == GROUP or shape.AnchorType in (AS_CHARACTER, AT_PAGE) or not shape.Size.Height > 100:
            add_paragraphs(document, shape)
        else:
            move_to_frame(document, shape)


def keep_below_cells(document: Any) -> None:
    """Calc's HTML has no shapes, so their text is added below the cells, after an empty row."""
    for sheet in document.Sheets:
        texts = [shape.String for shape in shape_texts(sheet.DrawPage)]
        if texts:
            first = used_range(sheet).RangeAddress.EndRow + 2
            for row, text in zip(range(first, sheet.Rows.Count), texts, strict=False):
                sheet.getCellByPosition(0, row).String = text
