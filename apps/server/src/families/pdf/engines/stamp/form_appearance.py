"""Draws a field's value, so that every viewer shows the same."""

import re
from dataclasses import dataclass

from form_model import MULTILINE, PASSWORD, Field, Widget, text_of
from lettering import Lettering, numbers
from overlay import form_xobject
from page_view import Rect, dictionary_of, inherited, number_of, quarter_turn, rect_of
from pdf_objects import entry, items_of
from pikepdf import Dictionary, Pdf, Stream
from text_box import LINE_HEIGHT, TextBox, syllables
from typefaces import Style

NUMBER = r"(?:\d+\.?\d*|\.\d+)"
FONT = re.compile(rf"(/[^\s/]+)\s+({NUMBER})\s+Tf")
COLOUR = re.compile(rf"(?<!\S)(?:{NUMBER}\s+g|(?:{NUMBER}\s+){{3}}rg|(?:{NUMBER}\s+){{4}}k)\b")
COLOUR_OPERATORS = {1: "g", 3: "rg", 4: "k"}
AUTOMATIC_SIZE = 12
PADDING = 2
LOWEST_FIELD = 9
SELECTED_ROW = "0.6 0.76 0.86 rg"
# How far a Bézier curve's control points lie from the ends of a quarter circle.
KAPPA = 0.5523


@dataclass
class TextLook:
    style: Style
    # 0 is automatic.
    size: float
    colour: str
    align: float | None


def text_look(pdf: Pdf, widget: Widget) -> TextLook:
    form = dictionary_of(pdf.Root.get("/AcroForm"))
    default = text_of(inherited(widget.annotation, "/DA")) or text_of(form.get("/DA"))
    key, size = (FONT.findall(default[:500]) or [("/Helv", "0")])[-1]
    name = (text_of(entry(form, "/DR", "/Font", key, "/BaseFont")) or key).lower()
    font = (
        "mono" if re.search("cour|mono", name) else "serif" if re.search("times|tiro|(?<!sans)serif", name) else "sans"
    )
    alignment = number_of(inherited(widget.annotation, "/Q"), number_of(form.get("/Q")))
    colour = (COLOUR.findall(default[:500]) or ["0 g"])[-1]
    return TextLook(Style(font, "bold" in name), float(size), colour, {1.0: 0.5, 2.0: 1.0}.get(alignment))


def _colour(components: object) -> str:
    values = [number_of(each) for each in items_of(components)]
    return f"{numbers(*values)} {COLOUR_OPERATORS[len(values)]}" if len(values) in COLOUR_OPERATORS else ""


def _circle(x: float, y: float, radius: float) -> str:
    path = f"{numbers(x + radius, y)} m "
    for quarter in range(4):
        points = quarter_turn(quarter * 90).scale(radius).transformPoints([(1, KAPPA), (KAPPA, 1), (0, 1)])
        path += f"{numbers(*(side for dx, dy in points for side in (x + dx, y + dy)))} c "
    return path


class Appearance:
    def __init__(self, pdf: Pdf, lettering: Lettering, field: Field, widget: Widget) -> None:
        self._pdf, self._lettering, self._field, self._widget = pdf, lettering, field, widget
        self._look = text_look(pdf, widget)
        self._traits = dictionary_of(widget.annotation.get("/MK"))
        self._turn = quarter_turn(self._traits.get("/R"))
        rect = (rect_of(widget.annotation.get("/Rect")) or Rect(0, 0, 1, 1)).transformed(self._turn)
        self._width, self._height = rect.width, rect.height
        self._border_style = dictionary_of(widget.annotation.get("/BS"))
        self._stroke = _colour(self._traits.get("/BC")).upper()
        self._border = number_of(self._border_style.get("/W"), 1) if self._stroke else 0
        self._fits = True

    def _frame(self, is_round: bool = False) -> str:
        width, height, border = self._width, self._height, self._border
        style = text_of(self._border_style.get("/S"))
        outline = f"{numbers(border / 2, border / 2, width - border, height - border)} re"
        if is_round:
            outline = _circle(width / 2, height / 2, (min(width, height) - border) / 2)
        background = _colour(self._traits.get("/BG"))
        content = f"{background} {outline} f " if background else ""
        if style == "U":
            outline = f"{numbers(0, border / 2)} m {numbers(width, border / 2)} l"
        if self._field.type == "text" and self._field.is_comb and self._field.max_length < width:
            walls = (width * cell / self._field.max_length for cell in range(1, self._field.max_length))
            outline += "".join(f" {numbers(x, 0)} m {numbers(x, height)} l" for x in walls)
        if border:
            content += f"{self._stroke} {numbers(border)} w {'[3] 0 d' if style == 'D' else ''} {outline} S"
        return f"q {content} Q\n"

    def _text(self, text: str, area: Rect, align: float | None, wraps: bool = False) -> str:
        size = self._look.size or min(AUTOMATIC_SIZE, max(area.height, 1))
        box = TextBox(text, self._look.style, max(area.width, 1), max(area.height, 1))
        fitted = box.wrapped(size) if wraps else box.single_line(size)
        self._fits &= fitted.fits
        return f"{self._look.colour} {fitted.draw(self._lettering, area.left, area.top, area.width, align)}"

    def _inside(self, top: float, bottom: float) -> Rect:
        return Rect(self._border + PADDING, bottom, self._width - self._border - PADDING, top)

    def _comb(self, text: str) -> str:
        cells, letters = self._field.max_length, syllables(text)
        first, step = int(max(cells - len(letters), 0) * (self._look.align or 0)), self._width / cells
        return "".join(
            self._text(letter, Rect(cell * step, self._border, (cell + 1) * step, self._height - self._border), 0.5)
            for cell, letter in enumerate(letters, first)
        )

    def _rows(self, chosen: list[str], is_final: bool) -> str:
        """A list is scrolled to its choices. If they lie too far apart, or it cannot scroll, only they are shown."""
        row_height = min((self._look.size or AUTOMATIC_SIZE) * LINE_HEIGHT, max(self._height - 2 * self._border, 1))
        count = max(int((self._height - 2 * self._border) / row_height), 1)
        choices, top = self._field.choices, self._height - self._border
        indexes = [index for index, (value, _) in enumerate(choices) if value in chosen] or [0]
        if is_final or indexes[-1] - indexes[0] >= count:
            labels = [dict(choices).get(value, value) for value in chosen]
            text = ("\n" if len(labels) <= count else ", ").join(labels)
            return self._text(text, self._inside(top, self._border), self._look.align, wraps=True)
        first = self._widget.owner.TI = max(indexes[-1] - count + 1, 0)
        content = ""
        for value, label in choices[first : first + count]:
            if value in chosen:
                row = numbers(self._border, top - row_height, self._width - 2 * self._border, row_height)
                content += f"{SELECTED_ROW} {row} re f "
            content += self._text(label, self._inside(top, top - row_height), self._look.align)
            top -= row_height
        return content

    def _value(self, is_final: bool) -> str:
        field, value = self._field, self._field.value
        inside = self._inside(self._height - self._border, self._border)
        if field.type == "button":
            return self._text(text_of(self._traits.get("/CA")), inside, 0.5)
        if field.type == "list":
            return self._rows(value if isinstance(value, list) else [str(value)], is_final)
        text = str(value) if field.formatted is None else field.formatted
        if field.type == "dropdown":
            return self._text(dict(field.choices).get(text, text), inside, self._look.align)
        if field.has(PASSWORD):
            text = "*" * len(text)
        if field.is_comb:
            return self._comb(text)
        if field.has(MULTILINE):
            return self._text(text, inside._replace(top=inside.top - 1), self._look.align, wraps=True)
        return self._text(text, inside, self._look.align)

    def _stream(self, content: str) -> Stream:
        stream = form_xobject(self._pdf, content, Rect(0, 0, self._width, self._height), self._lettering.resources)
        stream.Matrix = list(self._turn)
        return stream

    def _grow(self, margin: float) -> None:
        """Some writers make a field lower than the box that they print around it, and too low for legible text."""
        if rect := rect_of(self._widget.annotation.get("/Rect")):
            x, y = map(abs, self._turn.transformPoint((0, margin)))
            self._widget.annotation.Rect = [rect.left - x, rect.bottom - y, rect.right + x, rect.top + y]
            self._height += 2 * margin

    def draw_value(self, is_final: bool) -> bool:
        """Returns whether the whole value fits. `is_final` means that the field will be flattened."""
        if self._height < LOWEST_FIELD and self._field.value:
            self._grow((LOWEST_FIELD - self._height) / 2)
        content = f"{self._frame()}/Tx BMC q {self._value(is_final)} Q EMC"
        self._widget.annotation.AP = Dictionary(N=self._stream(content))
        return self._fits

    def draw_button(self) -> None:
        """The mark is a shape, because the symbol font that forms name is often not installed."""
        is_round = self._field.type == "radio"
        x, y, side = self._width / 2, self._height / 2, min(self._width, self._height)
        tick = f"{numbers(side, 0, 0, side, x, y)} cm 0.12 w 1 J 1 j -0.28 0 m -0.08 -0.22 l 0.28 0.25 l S"
        mark = f"{_circle(x, y, side / 4)} f" if is_round else tick
        frame, colour = self._frame(is_round), self._look.colour
        states = Dictionary(Off=self._stream(frame))
        states[self._widget.on_state] = self._stream(f"{frame}{colour} {colour.upper()} {mark}")
        self._widget.annotation.AP = Dictionary(N=states)
