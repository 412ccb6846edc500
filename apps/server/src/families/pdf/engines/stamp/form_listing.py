"""Describes a form's fields for the API."""

from form_appearance import text_look
from form_model import EDITABLE, MULTILINE, MULTIPLE, PASSWORD, READ_ONLY, REQUIRED, Field, Widget, read_fields, text_of
from page_view import PageView, number_of
from pdf_objects import entry
from pikepdf import Pdf

ALIGNMENTS = {0.5: "center", 1: "right"}


def _given(**entries: object) -> dict[str, object]:
    return {key: value for key, value in entries.items() if value}


def _box(pdf: Pdf, field: Field, kind: str, widget: Widget) -> dict[str, object] | None:
    if not (box := widget.box):
        return None
    if kind in ("text", "dropdown", "list"):
        look = text_look(pdf, widget)
        view = PageView(widget.page)
        angle = round(number_of(entry(widget.annotation, "/MK", "/R")) - view.rotation) % 360
        align = ALIGNMENTS.get(look.align or 0)
        return _given(page=widget.number, box=box, size=look.size * view.unit, align=align, angle=angle)
    return _given(page=widget.number, box=box, choice=kind == "radio" and field.choice_of(widget))


def _describe(pdf: Pdf, field: Field) -> dict[str, object]:
    kind = field.type
    boxes = (_box(pdf, field, kind, widget) for widget in field.widgets)
    has_choices = kind in ("radio", "dropdown", "list")
    details = _given(
        label=text_of(field.get("/TU")).strip(),
        choices=has_choices and [{"value": value, "label": label} for value, label in field.choices],
        required=field.has(REQUIRED),
        read_only=field.has(READ_ONLY),
        multiline=kind == "text" and field.has(MULTILINE),
        comb=kind == "text" and field.is_comb,
        max_length=kind == "text" and field.max_length,
        multiple=kind == "list" and field.has(MULTIPLE),
        editable=kind == "dropdown" and field.has(EDITABLE),
    )
    value = "" if kind == "text" and field.has(PASSWORD) else field.value
    return {"name": field.name, "type": kind, "value": value, **details, "boxes": list(filter(None, boxes))}


def list_fields(pdf: Pdf) -> list[dict[str, object]]:
    return [_describe(pdf, field) for field in read_fields(pdf).values() if field.name and field.type != "button"]
