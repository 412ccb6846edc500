"""Removes the resources that a page does not draw. Pages often share one list, with the pictures of them all."""

from typing import Any

from page_content import appearances_of, dictionary_of
from pdf_objects import ObjectId, dictionaries_in, entries_of, entry, items_of, names_in
from pikepdf import Dictionary, Name, Object, Stream
from source_pdf import Source

NAMED_KINDS = ("/XObject", "/Font", "/Pattern", "/Shading", "/ExtGState", "/Properties")


def _drawing_of(resource: Any) -> tuple[Any, list[Any]]:
    """For a resource that draws with resources itself: what holds them, and its content streams."""
    if isinstance(resource, Stream):
        is_drawing = entry(resource.stream_dict, "/Subtype") == Name.Form or "/PaintType" in resource
        return resource, [resource] if is_drawing else []
    if isinstance(mask := entry(resource, "/SMask", "/G"), Stream):
        return mask, [mask]
    return resource, [glyph for _, glyph in entries_of(entry(resource, "/CharProcs"))]


def _names_drawn(contents: list[Any]) -> list[Object]:
    return names_in(b"\n".join(each.read_bytes() for each in contents if isinstance(each, Stream)))


class ResourceTrimmer:
    """Changes the source in memory. Its pages look the same afterwards."""

    def __init__(self, _: Source) -> None:
        self._lacking: dict[ObjectId, list[Object]] = {}

    def trim_page(self, page: Dictionary) -> None:
        looks = [look for annotation in dictionaries_in(page, "/Annots") for look in appearances_of(annotation)]
        for look in looks:
            if "/Resources" in look:
                self._trim(look, [look])
        self._trim(page, items_of(entry(page, "/Contents")))

    def _trim(self, holder: Any, contents: list[Any]) -> list[Object]:
        """Returns the names that the holder's resources lack. Viewers look for those in its parent's."""
        if not contents and entry(holder, "/Type") != Name.Page:
            return []
        if holder.is_indirect and holder.objgen in self._lacking:
            return self._lacking[holder.objgen]
        lacking = self._lacking[holder.objgen] = []
        resources = entry(dictionary_of(holder), "/Resources")
        offered = {kind: names for kind in NAMED_KINDS if isinstance(names := entry(resources, kind), Dictionary)}
        used = {kind: Dictionary() for kind in offered}
        wanted = _names_drawn(contents)
        while wanted:
            name = wanted.pop()
            kinds = [kind for kind, names in offered.items() if name in names]
            if not kinds:
                lacking.append(name)
            for kind in kinds:
                if name not in used[kind]:
                    used[kind][name] = resource = offered[kind][name]
                    wanted += self._trim(*_drawing_of(resource))
        if isinstance(resources, Dictionary):
            colours = {"/ColorSpace": resources.ColorSpace} if "/ColorSpace" in resources else {}
            holder.Resources = Dictionary(used | colours)
        return lacking
