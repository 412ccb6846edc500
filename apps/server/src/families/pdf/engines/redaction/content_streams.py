"""Finds the streams that draw something, and removes those that nothing draws."""

import hashlib
from collections.abc import Iterator
from typing import Any

import pikepdf
from page_content import appearances_of, content_of, dictionary_of, paints_in, resources_of, values_of
from pdf_objects import ObjectId, dictionaries_in, entries_of, entry, names_in, remove_keys
from pikepdf import Dictionary, Name, Pdf, Stream


def _drawn_by(holder: Any, resources: Any) -> Iterator[Stream]:
    objects = entry(resources, "/XObject")
    if isinstance(objects, Dictionary) and len(objects.keys()) > 0:
        for operands, _ in pikepdf.parse_content_stream(holder, "Do"):
            if operands and isinstance(operands[-1], Name) and isinstance(each := objects.get(operands[-1]), Stream):
                yield each


def drawing_streams(pdf: Pdf) -> Iterator[tuple[Any, Any, int]]:
    """Each page and each stream that it uses, once, with its resources and the index of the first such page."""
    seen: set[ObjectId] = set()
    form_resources = entry(pdf.Root, "/AcroForm", "/DR")
    for index, page in enumerate(each.obj for each in pdf.pages):
        looks = [look for annotation in dictionaries_in(page, "/Annots") for look in appearances_of(annotation)]
        waiting = [(page, None), *((look, form_resources) for look in looks)]
        while waiting:
            holder, inherited = waiting.pop()
            if holder.objgen in seen:
                continue
            seen.add(holder.objgen)
            resources = resources_of(holder, inherited)
            yield holder, resources, index
            if entry(dictionary_of(holder), "/Subtype") != Name.Image:
                glyphs = [each for font in values_of(entry(resources, "/Font")) for each in _picture_glyphs(font)]
                waiting += [
                    (each, resources) for each in (*_drawn_by(holder, resources), *paints_in(resources))
                ] + glyphs


def _picture_glyphs(font: Any) -> list[tuple[Stream, Any]]:
    if entry(font, "/Resources", "/XObject") is None:
        return []
    return [(each, font.Resources) for each in values_of(entry(font, "/CharProcs")) if isinstance(each, Stream)]


def _written(key: str | pikepdf.Object) -> bytes:
    return bytes((Name(key) if isinstance(key, str) else key).unparse())


def _remove_unnamed_paints(pdf: Pdf) -> None:
    """A pattern or a mask that lay under an area stays in a list that pages share."""
    used = [(holder, resources) for holder, resources, _ in drawing_streams(pdf)]
    lists = [entry(resources, kind) for _, resources in used for kind in ("/Pattern", "/Shading", "/ExtGState")]
    if not (lists := [each for each in lists if isinstance(each, Dictionary)]):
        return
    contents = [holder for holder, _ in used if entry(dictionary_of(holder), "/Subtype") != Name.Image]
    contents += [glyph for each in pdf.objects for glyph in values_of(entry(each, "/CharProcs"))]
    named = {name.unparse() for each in contents for name in names_in(content_of(each))}
    for each in lists:
        remove_keys(each, *(key for key, _ in entries_of(each) if _written(key) not in named))


def remove_undrawn(pdf: Pdf) -> None:
    """Pages often share one list of pictures and forms, which would keep the originals of those that were changed."""
    _remove_unnamed_paints(pdf)
    used = list(drawing_streams(pdf))
    drawn = {holder.objgen for holder, _, _ in used}
    for resources in [entry(pdf.Root, "/AcroForm", "/DR"), *(each for _, each, _ in used)]:
        objects = entry(resources, "/XObject")
        if isinstance(objects, Dictionary):
            remove_keys(
                objects, *(name for name, each in objects.items() if getattr(each, "objgen", None) not in drawn)
            )
    pages = {page.obj.objgen for page in pdf.pages}
    masks = (entry(dictionary_of(holder), key) for holder, _, _ in used for key in ("/Mask", "/SMask"))
    drawn |= {mask.objgen for mask in masks if isinstance(mask, Stream)}
    for each in pdf.objects:
        if isinstance(each, Stream):
            if entry(each.stream_dict, "/Subtype") in (Name.Form, Name.Image) and each.objgen not in drawn:
                # Tags can still point to it.
                each.write(b"")
                remove_keys(each.stream_dict, "/Resources")
        elif entry(each, "/Type") in (Name.Page, Name.Template) and each.objgen not in pages:
            remove_keys(each, "/Contents", "/Resources", "/Annots")
        elif entry(each, "/Type") == Name.Pages:
            remove_keys(each, "/Resources")


def share_copies(resources: Any, originals: dict[bytes, Stream], first_new: int) -> None:
    """MuPDF copies a form or picture for each page that it changes. Copies that are alike become one again."""
    objects = entry(resources, "/XObject")
    for name, each in list(objects.items()) if isinstance(objects, Dictionary) else []:
        if isinstance(each, Stream) and each.objgen[0] >= first_new:
            share_copies(resources_of(each), originals, first_new)
            parts = [
                value.unparse(resolved=key == "/Resources")
                if isinstance(value, pikepdf.Object)
                else str(value).encode()
                for key, value in sorted(each.items())
            ]
            objects[name] = originals.setdefault(
                hashlib.sha256(b" ".join([*parts, each.read_raw_bytes()])).digest(), each
            )
