"""A slide's shapes, with what each inherits from its layout and its master."""

from dataclasses import dataclass
from functools import cached_property

from dom import Element, name_of

from .parts import ON, Part, attribute, children, find, find_all
from .reading_order import Box

KINDS = ("sp", "pic", "grpSp", "graphicFrame", "cxnSp")
TITLES = ("title", "ctrTitle")
FOOTERS = ("ftr", "hdr", "dt", "sldNum")


def role_of(element: Element) -> str:
    """A placeholder's type. Any other shape has none."""
    placeholder = find(element, "*/nvPr/ph")
    return "" if placeholder is None else str(placeholder.get("type", "body"))


def role_in_master(role: str) -> str:
    return "title" if role in TITLES else role if role in FOOTERS else "body"


def box_of(element: Element) -> Box | None:
    for frame in (*find_all(element, "*/xfrm"), *find_all(element, "xfrm")):
        offset, extent = find(frame, "off"), find(frame, "ext")
        if offset is not None and extent is not None:
            left, top = float(offset.get("x", 0)), float(offset.get("y", 0))
            return Box(left, top, left + float(extent.get("cx", 0)), top + float(extent.get("cy", 0)))
    return None


@dataclass(eq=False)
class Shape:
    element: Element
    part: Part

    @cached_property
    def role(self) -> str:
        return role_of(self.element)

    @cached_property
    def _master(self) -> Part | None:
        layout = self.part.related("slideLayout")
        return layout and layout.related("slideMaster")

    @cached_property
    def _lineage(self) -> list[Element]:
        """The shape itself, then the placeholders that it fills in its layout and its master."""
        layout = self.part.related("slideLayout")
        if not (self.role and layout and self._master):
            return [self.element]
        role, index = role_in_master(self.role), attribute(self.element, "*/nvPr/ph", "idx")
        in_layout, in_master = (
            [
                one
                for one in find_all(part.root, "cSld/spTree/*")
                if role_of(one) and role_in_master(role_of(one)) == role
            ]
            for part in (layout, self._master)
        )
        in_layout.sort(key=lambda one: (attribute(one, "*/nvPr/ph", "idx") != index, role_of(one) != self.role))
        return [self.element, *in_layout[:1], *in_master[:1]]

    @cached_property
    def box(self) -> Box:
        return next(filter(None, map(box_of, self._lineage)), Box(0, 0, 0, 0))

    @cached_property
    def list_styles(self) -> list[Element]:
        """The styles of its paragraphs, the strongest first."""
        styles = [style for one in self._lineage for style in find_all(one, "txBody/lstStyle")]
        if self._master and self.role and role_in_master(self.role) == "body" and self.role != "subTitle":
            styles += find_all(self._master.root, "txStyles/bodyStyle")
        return styles

    @cached_property
    def text(self) -> str:
        """What was typed, without fields such as the slide's number."""
        lines = [
            "".join(one.text or "" for one in find_all(line, "r/t")) for line in find_all(self.element, "txBody/p")
        ]
        return "\n".join(lines).strip()

    @cached_property
    def font_size(self) -> int:
        """In hundredths of a point, or 0 if the shape does not set one."""
        runs = (*find_all(self.element, "txBody/p/r/rPr"), *find_all(self.element, "txBody/p/pPr/defRPr"))
        return max((int(run.get("sz", 0)) for run in runs), default=0)


def shapes_in(parent: Element | None, part: Part) -> list[Shape]:
    """The visible shapes of a slide or a group."""
    return [
        Shape(child, part)
        for child in ([] if parent is None else children(parent))
        if name_of(child) in KINDS and attribute(child, "*/cNvPr", "hidden") not in ON
    ]
