"""The parts of a presentation's package. Names are matched in any namespace, so that strict files are read too."""

from functools import cached_property
from pathlib import Path
from typing import Any

from dom import Element, name_of
from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.package import OpcPackage

PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True)
STRICT_MAIN_PART = "http://purl.oclc.org/ooxml/officeDocument/relationships/officeDocument"
ON, OFF = ("1", "true"), ("0", "false")


def find_all(element: Element | None, path: str) -> list[Element]:
    """`path` has no prefixes, as in `spPr/xfrm` or `.//blip`."""
    steps = [step if step in ("", ".", "*") else f"{{*}}{step}" for step in path.split("/")]
    return [] if element is None else list(element.iterfind("/".join(steps)))


def find(element: Element | None, path: str) -> Element | None:
    return next(iter(find_all(element, path)), None)


def attribute(element: Element | None, path: str, name: str = "val") -> str:
    found = find(element, path)
    return "" if found is None else str(found.get(name, ""))


def children(parent: Element) -> list[Element]:
    """Takes the first version of a child that has several. It has the equation, where the last has a picture."""
    found = []
    for child in parent:
        if name_of(child) != "AlternateContent":
            found.append(child)
        elif len(child):
            is_ink = find(child[0], ".//contentPart") is not None or find(child[0], ".//model3d") is not None
            is_object = find(child[0], "oleObj") is not None
            found += children(child[-1 if is_ink or is_object else 0])
    return found


class Part:
    def __init__(self, stored: Any, known: dict[Any, "Part"]) -> None:
        """`known` has the parts that were opened before, so that a layout is parsed once for all its slides."""
        self.stored, self._known = stored, known

    @cached_property
    def root(self) -> Element:
        return etree.fromstring(self.stored.blob, PARSER)

    def _open(self, link: Any) -> "Part | None":
        if link is None or link.is_external:
            return None
        return self._known.setdefault(link.target_part, Part(link.target_part, self._known))

    def _link(self, element: Element | None, name: str) -> Any:
        ids = [] if element is None else [id for key, id in element.items() if key.endswith(f"}}{name}")]
        return self.stored.rels.get(ids[0]) if ids else None

    def linked(self, element: Element | None, name: str = "id") -> "Part | None":
        """The part that an attribute such as `r:id` names."""
        return self._open(self._link(element, name))

    def address(self, element: Element | None, name: str = "id") -> str:
        """The outside address that an attribute such as `r:id` names."""
        link = self._link(element, name)
        return str(link.target_ref) if link is not None and link.is_external else ""

    def related(self, kind: str) -> "Part | None":
        return self._open(next((link for link in self.stored.rels.values() if link.reltype.endswith(f"/{kind}")), None))


def open_presentation(path: Path) -> Part:
    package = OpcPackage.open(str(path))
    kinds = (RELATIONSHIP_TYPE.OFFICE_DOCUMENT, STRICT_MAIN_PART)
    return Part(next(link.target_part for link in package.iter_rels() if link.reltype in kinds), {})
