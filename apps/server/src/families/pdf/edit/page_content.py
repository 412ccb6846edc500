"""Reaches the content of pages and forms, and the streams that they draw with."""

from typing import Any

from pdf_objects import entries_of, entry, items_of
from pikepdf import Dictionary, Name, Pdf, Stream


def dictionary_of(value: Any) -> Any:
    return value.stream_dict if isinstance(value, Stream) else value


def values_of(holder: Any) -> list[Any]:
    return [value for _, value in entries_of(holder)]


def resources_of(holder: Any, inherited: Any = None) -> Any:
    own = entry(dictionary_of(holder), "/Resources")
    return own if isinstance(own, Dictionary) else inherited


def content_of(holder: Any) -> bytes:
    """Of a page or a form."""
    streams = [holder] if isinstance(holder, Stream) else items_of(entry(holder, "/Contents"))
    return b"\n".join(each.read_bytes() for each in streams if isinstance(each, Stream))


def set_content(pdf: Pdf, holder: Any, content: bytes) -> None:
    if isinstance(holder, Stream):
        holder.write(content)
    else:
        holder.Contents = pdf.make_stream(content)


def is_form(value: Any) -> bool:
    return isinstance(value, Stream) and entry(value.stream_dict, "/Subtype") == Name.Form


def appearances_of(annotation: Dictionary) -> list[Stream]:
    """In all its states, such as pressed or unchecked."""
    looks = values_of(entry(annotation, "/AP")) + values_of(entry(annotation, "/MK"))
    return [each for look in looks for each in (look, *values_of(look)) if isinstance(each, Stream)]


def paints_in(resources: Any) -> list[Stream]:
    """Tiling patterns and soft masks, which draw with content of their own."""
    masks = [entry(state, "/SMask", "/G") for state in values_of(entry(resources, "/ExtGState"))]
    return [each for each in values_of(entry(resources, "/Pattern")) + masks if isinstance(each, Stream)]
