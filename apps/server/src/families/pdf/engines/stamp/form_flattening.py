"""Makes the fields' appearances part of the pages, and removes the form."""

from fontTools.misc.transform import Transform
from form_model import HIDDEN, PRINT, Field, Widget
from overlay import Overlay, form_xobject
from page_view import dictionary_of, number_of, rect_of
from pdf_objects import entry, items_of, remove_keys
from pikepdf import Array, Dictionary, Name, Pdf, Stream
from tagging import Tags


def _current_appearance(widget: Widget) -> object:
    if isinstance(appearance := widget.appearance, Stream):
        return appearance
    state = widget.annotation.get("/AS")
    return dictionary_of(appearance).get(state) if isinstance(state, Name) else None


def _placed(pdf: Pdf, widget: Widget) -> Stream | None:
    """The appearance, stretched over the widget's rectangle as a viewer does it."""
    appearance, rect = _current_appearance(widget), rect_of(widget.annotation.get("/Rect"))
    if not isinstance(appearance, Stream) or not rect or not (bounds := rect_of(appearance.get("/BBox"))):
        return None
    matrix = [number_of(each) for each in items_of(appearance.get("/Matrix"))]
    bounds = bounds.transformed(Transform(*matrix) if len(matrix) == 6 else Transform())
    if not bounds.width or not bounds.height:
        return None
    appearance.Subtype = Name.Form
    # An appearance may rely on the form's fonts, which a page does not have.
    if "/Resources" not in appearance:
        appearance.Resources = dictionary_of(entry(pdf.Root, "/AcroForm", "/DR"))
    placed = form_xobject(pdf, "/X Do", bounds, Dictionary(XObject=Dictionary(X=appearance)))
    stretch = (
        Transform().translate(rect.left, rect.bottom).scale(rect.width / bounds.width, rect.height / bounds.height)
    )
    placed.Matrix = list(stretch.translate(-bounds.left, -bounds.bottom))
    if "/OC" in widget.annotation:
        placed.OC = widget.annotation.OC
    return placed


def flatten(pdf: Pdf, fields: list[Field], overlay: Overlay, tags: Tags) -> None:
    for field in fields:
        for widget in field.widgets:
            # A button such as “Reset” or “Print” is left out if the form leaves it out on paper.
            is_printed = widget.flags & PRINT and not widget.flags & HIDDEN
            is_kept = widget.number and (is_printed or (widget.box and field.type != "button"))
            placed = _placed(pdf, widget) if is_kept else None
            is_tagged = tags.replace(widget, placed)
            if placed is not None:
                overlay.draw(widget.page, placed, [Transform()], None if is_tagged else "")
    for page in pdf.pages:
        annotations = items_of(entry(page.obj, "/Annots"))
        if annotations:
            page.obj.Annots = Array([each for each in annotations if entry(each, "/Subtype") != Name.Widget])
    remove_keys(pdf.Root, "/AcroForm")
