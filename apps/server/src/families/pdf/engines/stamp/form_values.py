"""Checks the values that a caller gives, and stores them in a form's fields."""

import difflib
import unicodedata
from collections.abc import Iterable

from filewright_worker import Refusal
from form_model import EDITABLE, MULTILINE, MULTIPLE, READ_ONLY, Field, text_of
from page_view import ancestry
from pdf_objects import entry, remove_keys
from pikepdf import Array, Name, Object, String
from shaping import paragraphs_of

Value = str | float | bool | list[str]
MOST_NAMED = 30
ON = ("true", "yes", "on", "1", "x", "checked")
OFF = ("false", "no", "off", "0", "", "unchecked")


def _listed(names: Iterable[str]) -> str:
    quoted = [f"“{name[:200]}”" for name in names]
    more = f" and {len(quoted) - MOST_NAMED} more" if len(quoted) > MOST_NAMED else ""
    return ", ".join(quoted[:MOST_NAMED]) + more


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).strip().casefold()


def wrong_value(field: Field, problem: str, reason: str = "field_value") -> Refusal:
    return Refusal("invalid_request", f"The field “{field.name}” {problem}.", field=field.name, reason=reason)


def find_field(fields: dict[str, Field], name: str) -> Field:
    if name in fields and fields[name].type != "button":
        return fields[name]
    names = [each.name for each in fields.values() if each.name and each.type != "button"]
    if not names:
        message = "This PDF has no form fields. Write on its pages with the option “texts”."
        raise Refusal("invalid_request", message, field=name, reason="no_fields")
    wanted = _folded(name[:200])
    names.sort(key=lambda each: -difflib.SequenceMatcher(None, wanted, _folded(each[-100:])).find_longest_match().size)
    message = f"This form has no field “{name[:200]}”. Its fields are {_listed(names)}."
    raise Refusal("invalid_request", message, field=name[:200], reason="unknown_field")


def _as_text(field: Field, value: Value) -> str:
    if isinstance(value, list | bool):
        raise wrong_value(field, f"takes one text, not {'a list' if isinstance(value, list) else 'true or false'}")
    return str(value)


def _chosen(field: Field, text: str) -> str | None:
    """The value of the choice that has this value or label. Letter case counts only where it tells two apart."""
    choices = field.choices
    exact = [value for value, _ in choices if value == text] or [value for value, label in choices if label == text]
    close = {pair[0] for pair in choices if _folded(text) in map(_folded, pair)}
    return exact[0] if exact else close.pop() if len(close) == 1 else None


def _no_such_choice(field: Field, text: str) -> Refusal:
    labels = (value if value == label else f"{value} ({label})" for value, label in field.choices)
    return wrong_value(field, f"has no choice “{text[:200]}”. Its choices are {_listed(labels)}")


def _store(field: Field, value: Object | None, indexes: list[int] | None = None) -> None:
    for widget in field.widgets:
        owner = widget.owner
        # Viewers prefer the rich text and the indexes of an earlier value to the new one.
        for node in (widget.annotation, owner):
            remove_keys(node, "/V", "/RV", "/I")
        if value is not None or any("/V" in each for each in ancestry(owner)):
            owner.V = String("") if value is None else value
        if indexes:
            owner.I = Array(indexes)


def _set_button(field: Field, value: Value) -> None:
    text = str(value).lower() if isinstance(value, bool) else _as_text(field, value)
    choice = _chosen(field, text)
    if choice is None and isinstance(value, bool):
        choice = _chosen(field, "yes" if value else "no")
    if choice is None and _folded(text) in ON and len(field.choices) == 1:
        choice = field.choices[0][0]
    if choice is None and _folded(text) not in (OFF if field.type == "checkbox" else ("", "off", "false")):
        if field.type == "checkbox":
            raise wrong_value(field, "is a check box, and takes true or false")
        raise _no_such_choice(field, text)
    state = next((each.on_state for each in field.widgets if field.choice_of(each) == choice), Name.Off)
    _store(field, state)
    for widget in field.widgets:
        widget.annotation.AS = state if text_of(widget.on_state) == text_of(state) else Name.Off


def _set_choice(field: Field, value: Value) -> None:
    texts = [each for each in (value if isinstance(value, list) else [_as_text(field, value)]) if each]
    if len(texts) > 1 and not (field.type == "list" and field.has(MULTIPLE)):
        raise wrong_value(field, "takes only one choice")
    chosen = []
    for text in texts:
        choice = _chosen(field, text)
        if choice is None and not (field.type == "dropdown" and field.has(EDITABLE)):
            raise _no_such_choice(field, text)
        chosen.append(text if choice is None else choice)
    chosen = list(dict.fromkeys(chosen))
    values = [each for each, _ in field.choices]
    indexes = sorted(values.index(each) for each in chosen if each in values)
    _store(field, Array(chosen) if len(chosen) > 1 else String(chosen[0]) if chosen else None, indexes)


def _set_text(field: Field, value: Value) -> None:
    text = ("\r" if field.has(MULTILINE) else " ").join(paragraphs_of(_as_text(field, value)))
    text = unicodedata.normalize("NFC", text)
    if 0 < field.max_length < len(text):
        raise wrong_value(field, f"takes at most {field.max_length} characters, but got {len(text)}")
    _store(field, String(text))


def set_calculated(field: Field, text: str) -> None:
    """A script may write what a person may not."""
    if field.type == "text":
        _store(field, String(text))
    else:
        (_set_button if field.type in ("checkbox", "radio") else _set_choice)(field, text)


def set_value(field: Field, value: Value) -> None:
    kind, before = field.type, field.value
    if kind == "signature":
        if value == before:
            return
        raise wrong_value(field, "is for a digital signature. Place a picture there with the option “images”")
    {"text": _set_text, "checkbox": _set_button, "radio": _set_button}.get(kind, _set_choice)(field, value)
    # A caller may give the result of a calculated field, since not every script can be run.
    if field.has(READ_ONLY) and field.value != before and entry(field.get("/AA"), "/C") is None:
        raise wrong_value(field, "is read-only")
