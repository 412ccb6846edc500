"""Fills in a form, and adds free text and pictures."""

from contextlib import suppress
from functools import cache
from typing import Any

from filewright_worker import Refusal
from fontTools.misc.transform import Transform
from form_appearance import Appearance
from form_flattening import flatten
from form_model import PASSWORD, PRINT, Field, Widget, read_fields
from form_scripts import run_scripts
from form_values import find_field, set_calculated, set_value, wrong_value
from lettering import Lettering, fill_colour, numbers
from overlay import Overlay, form_xobject
from page_view import PageView, Rect, dictionary_of, rect_of
from pdf_objects import dictionaries_in, entry, items_of
from picture_object import picture_object
from pikepdf import Array, Dictionary, Name, Pdf, Stream
from stamping import style_of
from tagging import Tags
from text_box import TextBox

TEXT_SIZE = 11
LOCKED = 128


def _has_mark(widget: Widget) -> bool:
    """Whether the button has a picture for its checked state, with the fonts that it needs."""
    mark = dictionary_of(widget.appearance).get(widget.on_state)
    if not isinstance(mark, Stream) or not (content := mark.read_bytes().strip()):
        return False
    return b"Tf" not in content or bool(dictionary_of(entry(mark.stream_dict, "/Resources", "/Font")).keys())


def _draw_fields(pdf: Pdf, lettering: Lettering, fields: dict[str, Field], changed: list[str], is_final: bool) -> None:
    form = dictionary_of(pdf.Root.get("/AcroForm"))
    # A viewer that draws the values itself uses the form's font, which lacks most scripts.
    is_left_to_viewer = form.get("/NeedAppearances") is True
    if is_left_to_viewer:
        del form.NeedAppearances
    for field in fields.values():
        kind = field.type
        for widget in (each for each in field.widgets if each.number and kind != "signature"):
            if kind in ("checkbox", "radio"):
                if not _has_mark(widget):
                    Appearance(pdf, lettering, field, widget).draw_button()
                if "/AS" not in widget.annotation:
                    widget.annotation.AS = widget.on_state if field.get("/V") == widget.on_state else Name.Off
            elif field.name in changed:
                if not Appearance(pdf, lettering, field, widget).draw_value(is_final) and widget.box:
                    raise wrong_value(field, "is too small for this text. Shorten the text", "field_too_small")
            elif widget.appearance is None or (kind != "button" and (is_left_to_viewer or is_final and kind == "list")):
                # An earlier entry that no installed font can write keeps the look that it had.
                with suppress(Refusal):
                    Appearance(pdf, lettering, field, widget).draw_value(is_final)


def _text(pdf: Pdf, lettering: Lettering, item: dict[str, Any], rect: Rect) -> Stream:
    fitted = TextBox(item["text"], style_of(item), rect.width, rect.height).wrapped(item.get("size", TEXT_SIZE))
    if not fitted.fits:
        message = f"The text “{item['text'][:40]}” on page {item['page']} does not fit its box. Make the box larger."
        raise Refusal("invalid_request", message, reason="box_too_small", page=item["page"])
    content = f"{fill_colour(item.get('color'))} {fitted.draw(lettering, rect.left, rect.top, rect.width, None)}"
    bounds = rect._replace(left=rect.left - fitted.size / 4, right=rect.right + fitted.size / 4)
    return form_xobject(pdf, content, bounds, lettering.resources)


def _picture(pdf: Pdf, image: Stream, rect: Rect) -> Stream:
    scale = min(rect.width / image.Width, rect.height / image.Height)
    width, height = image.Width * scale, image.Height * scale
    left, bottom = rect.left + (rect.width - width) / 2, rect.bottom + (rect.height - height) / 2
    content = f"{numbers(width, 0, 0, height, left, bottom)} cm /X Do"
    return form_xobject(pdf, content, rect, Dictionary(XObject=Dictionary(X=image)))


def _is_under_field(page: Dictionary, rect: Rect) -> bool:
    """Whether a field's background would hide this part of the page."""
    filled = (each for each in dictionaries_in(page, "/Annots") if items_of(entry(each, "/MK", "/BG")))
    return any((own := rect_of(each.get("/Rect"))) and own.overlap(rect) for each in filled)


def _add_items(pdf: Pdf, lettering: Lettering, overlay: Overlay, tags: Tags, request: dict[str, Any]) -> None:
    image_of = cache(lambda index: picture_object(pdf, f"{index}.picture"))
    for item in [*request.get("images", []), *request.get("texts", [])]:
        page, text = pdf.pages[item["page"] - 1].obj, item.get("text")
        view = PageView(page)
        rect = view.rect(item["box"])
        xobject = _text(pdf, lettering, item, rect) if text else _picture(pdf, image_of(item.get("input", 1)), rect)
        xobject.Matrix = list(view.to_page)
        on_page = (rect_of(xobject.BBox) or rect).transformed(view.to_page)
        if _is_under_field(page, on_page):
            note = Dictionary(Type=Name.Annot, Subtype=Name.Stamp, Rect=list(on_page), F=PRINT | LOCKED, P=page)
            note.AP, note.Contents = Dictionary(N=xobject), text or "Picture"
            page.Annots = Array([*page.Annots, note := pdf.make_indirect(note)])
            tags.add(page, note, Name.Annot)
        else:
            overlay.draw(page, xobject, [Transform()])
            tags.add(page, xobject, Name.P if text else Name.Figure, None if text else "Picture")


def _marks(field: Field) -> list[dict[str, object]]:
    text = field.value if field.formatted is None else field.formatted
    if field.type != "text" or field.has(PASSWORD) or not text:
        return []
    # A field that reaches past the page's edge, or lies on a hidden layer, need not show its whole text.
    boxes = ((each, each.box) for each in field.widgets if "/OC" not in each.annotation)
    inner = ((each, box) for each, box in boxes if box and box["left"] > 0 and box["left"] + box["width"] < 0.999)
    return [{"page": each.number, "box": box, "text": text} for each, box in inner]


def _apply_scripts(pdf: Pdf, fields: dict[str, Field], given: set[str]) -> tuple[list[str], list[str]]:
    """Returns the fields that got a new value, and those that could not be calculated."""
    outcome = run_scripts(pdf, fields, given)
    calculated, failed = [], outcome["failed"]
    for name, value in outcome["values"].items():
        try:
            set_calculated(fields[name], value)
            calculated.append(name)
        except Refusal:
            failed.append(name)
    for name, text in outcome["shown"].items():
        fields[name].formatted = text
    return calculated, failed


def fill(pdf: Pdf, request: dict[str, Any]) -> dict[str, object]:
    lettering, overlay, tags = Lettering(pdf), Overlay(pdf), Tags(pdf)
    fields, given = read_fields(pdf), request.get("fields", {})
    form = dictionary_of(pdf.Root.get("/AcroForm"))
    for name, value in given.items():
        set_value(find_field(fields, name), value)
    changed, uncalculated = list(given), list[str]()
    # Acrobat would show the XFA version of the form, which has the old values.
    drops_xfa = "/XFA" in form and bool(given)
    if drops_xfa:
        del form.XFA
    if given or request.get("flatten"):
        calculated, uncalculated = _apply_scripts(pdf, fields, set(given))
        changed += calculated
        _draw_fields(pdf, lettering, fields, changed, request.get("flatten", False))
    values = {name: fields[name].value for name in changed}
    marks = [mark for name in changed for mark in _marks(fields[name])]
    if request.get("flatten"):
        flatten(pdf, list(fields.values()), overlay, tags)
    _add_items(pdf, lettering, overlay, tags, request)
    overlay.finish()
    lettering.embed()
    return {"values": values, "marks": marks, "uncalculated": uncalculated, "dropsXfa": drops_xfa}
