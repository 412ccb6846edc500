"""Draws over pages, and leaves their own content streams as they are."""

import re
import secrets
import warnings
from functools import cache

import pikepdf
from fontTools.misc.transform import Transform
from lettering import numbers
from page_view import Rect, dictionary_of, inherited
from pdf_objects import entry, items_of
from pikepdf import Array, Dictionary, Name, Pdf, Stream

SAVE_OR_RESTORE = re.compile(rb"[qQ](?<![^\s\])>][qQ])(?![^\s/\[(<%])")
# Pages may share one long list of resources, and a copy for each page would be far larger than the file.
MOST_RESOURCES_COPIED = 64


def _imbalance(operators: list[bytes]) -> tuple[int, int]:
    """How many `q` are missing before the content, and how many `Q` after it."""
    depth = lowest = 0
    for operator in operators:
        depth += 1 if operator == b"q" else -1
        lowest = min(lowest, depth)
    return -lowest, depth - lowest


def _missing_operators(page: Dictionary, streams: list[Stream]) -> tuple[int, int]:
    # The search is much quicker than the parser, but it also finds the letters in texts and pictures.
    if _imbalance(SAVE_OR_RESTORE.findall(b"\n".join(stream.read_bytes() for stream in streams))) == (0, 0):
        return 0, 0
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return _imbalance([each.operator.unparse() for each in pikepdf.parse_content_stream(page, "q Q")])


def form_xobject(pdf: Pdf, content: str, bounds: Rect, resources: Dictionary) -> Stream:
    return pdf.make_stream(
        content.encode(), Type=Name.XObject, Subtype=Name.Form, BBox=list(bounds), Resources=resources
    )


class Overlay:
    """Collects what to draw. Call `finish` once."""

    def __init__(self, pdf: Pdf) -> None:
        self._pdf = pdf
        # A file can be stamped again, so the names must differ from those of earlier runs.
        self._prefix = f"/Fw{secrets.token_hex(3)}"
        self._pages: dict[tuple[int, int], tuple[Dictionary, list[str], dict[str, Stream]]] = {}
        self._stream = cache(lambda content: pdf.make_stream(content.encode()))

    def draw(self, page: Dictionary, xobject: Stream, matrices: list[Transform], artifact: str | None = None) -> None:
        """`artifact` has the properties of content that screen readers should skip."""
        _, operators, xobjects = self._pages.setdefault(page.objgen, (page, [], {}))
        name = f"{self._prefix}{xobject.objgen[0]}"
        xobjects[name] = xobject
        drawn = "".join(f"q {numbers(*matrix)} cm {name} Do Q\n" for matrix in matrices)
        operators.append(drawn if artifact is None else f"/Artifact <<{artifact}>> BDC\n{drawn}EMC\n")

    def finish(self) -> None:
        for page, operators, xobjects in self._pages.values():
            resources = Dictionary(dict(dictionary_of(inherited(page, "/Resources")).items()))
            known = dictionary_of(entry(resources, "/XObject"))
            resources.XObject = known if len(known) > MOST_RESOURCES_COPIED else Dictionary(dict(known.items()))
            for name, xobject in xobjects.items():
                resources.XObject[name] = xobject
            page.Resources = resources
            streams = [each for each in items_of(entry(page, "/Contents")) if isinstance(each, Stream)]
            page.Contents = Array(streams)
            saves, restores = _missing_operators(page, streams)
            after = "\n" + "Q\n" * (restores + 1) + "".join(operators)
            page.Contents = Array([self._stream("q\n" * (saves + 1)), *streams, self._stream(after)])
