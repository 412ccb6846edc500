"""Reads a form's fields, their values and where they are shown."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote_to_bytes

from page_view import PageView, ancestry, dictionary_of, inherited, number_of, rect_of
from pdf_objects import descendants, dictionaries_in, entry, items_of
from pikepdf import Dictionary, Name, Pdf, Stream, String

# The bits of a field's flags.
READ_ONLY, REQUIRED, MULTILINE, PASSWORD, RADIO, PUSH_BUTTON = 1, 2, 1 << 12, 1 << 13, 1 << 15, 1 << 16
COMBO, EDITABLE, MULTIPLE, COMB = 1 << 17, 1 << 18, 1 << 21, 1 << 24
# The bits of an annotation's flags.
HIDDEN, PRINT, NO_VIEW = 2, 4, 32


def text_of(value: object) -> str:
    if isinstance(value, Stream):
        value = String(value.read_bytes())
    if isinstance(value, Name):
        data = unquote_to_bytes(value.unparse()[1:].replace(b"%", b"%25").replace(b"#", b"%"))
        # Names are UTF-8 since PDF 1.7. Older forms use the PDF's own 8-bit encoding.
        text = data.decode(errors="replace")
        return str(String(data)) if "\ufffd" in text else text
    return str(value) if isinstance(value, String | int) else ""


def name_of(key: str) -> Name:
    """A dictionary's key as a name, also if its bytes are not UTF-8."""
    return Name.parse(b"/" + b"".join(b"#%02x" % byte for byte in key[1:].encode(errors="surrogateescape")))


@dataclass
class Widget:
    annotation: Dictionary
    # None if no page has it.
    page: Dictionary | None = None
    number: int = 0

    @property
    def flags(self) -> int:
        return int(number_of(self.annotation.get("/F")))

    @property
    def box(self) -> dict[str, float] | None:
        """In fractions of its page. None if a viewer does not show it."""
        rect = rect_of(self.annotation.get("/Rect"))
        return PageView(self.page).box(rect) if self.number and rect and not self.flags & (HIDDEN | NO_VIEW) else None

    @property
    def appearance(self) -> Any:
        """A stream, or for a button a stream for each state."""
        return entry(self.annotation, "/AP", "/N")

    @property
    def on_state(self) -> Name:
        states = (key for key, _ in dictionary_of(self.appearance).items() if key != "/Off")
        return name_of(next(states, "/Yes"))

    @property
    def owner(self) -> Dictionary:
        """The field that holds the value."""
        return next((each for each in ancestry(self.annotation) if "/T" in each), self.annotation)


@dataclass
class Field:
    name: str
    widgets: list[Widget] = field(default_factory=list)
    # The value in the form's number or date format.
    formatted: str | None = None

    def get(self, key: str) -> Any:
        return inherited(self.widgets[0].annotation, key)

    def has(self, flag: int) -> bool:
        return bool(int(number_of(self.get("/Ff"))) & flag)

    @property
    def type(self) -> str:
        kind = text_of(self.get("/FT"))
        if kind == "Btn":
            is_group = self.has(RADIO) or len({text_of(each.on_state) for each in self.widgets}) > 1
            return "button" if self.has(PUSH_BUTTON) else "radio" if is_group else "checkbox"
        if kind == "Ch":
            return "dropdown" if self.has(COMBO) else "list"
        return {"Tx": "text", "Sig": "signature"}.get(kind, "button")

    @property
    def max_length(self) -> int:
        return max(int(number_of(self.get("/MaxLen"))), 0)

    @property
    def is_comb(self) -> bool:
        return self.has(COMB) and self.max_length > 0 and not self.has(MULTILINE)

    def choice_of(self, widget: Widget) -> str:
        """A button's value. Its state may be only an index into the field's options."""
        state, options = text_of(widget.on_state), items_of(self.get("/Opt"))
        label = text_of(options[int(state)]) if state.isdecimal() and int(state) < len(options) else ""
        return label if label and [text_of(each) for each in options].count(label) == 1 else state

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Each value with its label."""
        if self.type in ("radio", "checkbox"):
            return [(each, each) for each in dict.fromkeys(self.choice_of(widget) for widget in self.widgets)]
        pairs = [items_of(each) or [""] for each in items_of(self.get("/Opt"))]
        return [(text_of(pair[0]), text_of(pair[-1])) for pair in pairs]

    @property
    def value(self) -> str | bool | list[str]:
        kind, value = self.type, self.get("/V")
        if kind in ("radio", "checkbox"):
            states = ((each, text_of(each.annotation.get("/AS", value))) for each in self.widgets)
            chosen = next((self.choice_of(each) for each, state in states if state == text_of(each.on_state)), None)
            return chosen is not None if kind == "checkbox" else chosen or ""
        if kind == "signature":
            return isinstance(value, Dictionary)
        texts = [text_of(each) for each in items_of(value)]
        if kind == "list" and self.has(MULTIPLE):
            return [each for each in texts if each]
        return "".join(texts[:1]).replace("\r\n", "\n").replace("\r", "\n")


def full_name(node: Dictionary) -> str:
    return ".".join(text_of(each.T) for each in reversed(list(ancestry(node))) if "/T" in each)


def read_fields(pdf: Pdf) -> dict[str, Field]:
    """In the order of the pages. Some forms have fields that only the pages list, or only the form."""
    widgets = [
        Widget(annotation, page.obj, number)
        for number, page in enumerate(pdf.pages, 1)
        for annotation in dictionaries_in(page.obj, "/Annots")
        if annotation.get("/Subtype") == Name.Widget
    ]
    on_pages = {each.annotation.objgen for each in widgets}
    listed = descendants(dictionaries_in(pdf.Root, "/AcroForm", "/Fields"))
    widgets += [Widget(each) for each in listed if "/Kids" not in each and each.objgen not in on_pages]
    fields: dict[str, Field] = {}
    for widget in widgets:
        name = full_name(widget.annotation)
        fields.setdefault(name, Field(name)).widgets.append(widget)
    return fields
