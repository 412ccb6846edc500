"""Copies layers and their visibility. Without it, hidden content would show."""

from typing import Any

from object_copier import Copier
from pdf_objects import dictionaries_in, entry, items_of
from pikepdf import Array, Dictionary, Name, Pdf

LISTS = ("/OFF", "/Order", "/RBGroups", "/Locked", "/AS")


def _without(items: list[Any], unused: set[tuple[int, int]], depth: int = 8) -> list[Any]:
    """Lists of layers may be nested, and a nested one may start with its label."""
    kept = []
    for item in items:
        if isinstance(item, Array):
            inner = _without(items_of(item), unused, depth - 1) if depth else []
            kept += [Array(inner)] if any(isinstance(each, Dictionary | Array) for each in inner) else []
        elif item is not None and not (isinstance(item, Dictionary) and item.objgen in unused):
            if entry(item, "/OCGs") is not None:
                item.OCGs = Array(_without(items_of(item.OCGs), unused, 0))
            kept.append(item)
    return kept


def write_layers(result: Pdf, copiers: list[Copier]) -> None:
    """Call it after the pages are copied: a layer that is new to the result then is on none of them."""
    groups: list[Any] = []
    views: list[Dictionary] = []
    lists: dict[str, list[Any]] = {key: [] for key in LISTS}
    for copier in copiers:
        if not isinstance(original := entry(copier.source.root, "/OCProperties"), Dictionary):
            continue
        first_new = result.make_indirect(Dictionary()).objgen
        own = copier.shared(original)
        layers = dictionaries_in(own, "/OCGs")
        unused = {layer.objgen for layer in layers if layer.objgen > first_new and copier.leaves_pages_out}
        groups += _without(layers, unused)
        for key in LISTS:
            lists[key] += _without(items_of(entry(own, "/D", key)), unused)
        if entry(own, "/D", "/BaseState") == Name.OFF:
            shown = {layer.objgen for layer in dictionaries_in(own, "/D", "/ON")}
            lists["/OFF"] += _without(layers, unused | shown)
        for view in dictionaries_in(own, "/Configs"):
            for key in ("/ON", *LISTS):
                if key in view:
                    view[key] = Array(_without(items_of(view[key]), unused))
            views.append(view)
    if groups:
        default = Dictionary({"/Name": "Default view", **{key: Array(items) for key, items in lists.items() if items}})
        result.Root.OCProperties = Dictionary(OCGs=Array(groups), D=default)
        if views:
            result.Root.OCProperties.Configs = Array(views)
