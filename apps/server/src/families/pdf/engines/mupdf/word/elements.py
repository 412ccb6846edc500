"""Writes the elements of WordprocessingML as text."""

from xml.sax.saxutils import escape, quoteattr

from ooxml_namespaces import namespaces
from page_text import clean

NAMESPACES = namespaces("w r wp a pic mc wps wpg")
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# Word's longest length: 22 inches.
LONGEST = 31680


def text_of(text: str) -> str:
    return escape(clean(text))


def quoted(text: str) -> str:
    return quoteattr(clean(text))


def w(name: str, /, *children: str, **attributes: object) -> str:
    """The children are XML. The attributes are numbers and Word's own names, never a user's text."""
    listed = "".join(f' w:{key}="{value}"' for key, value in attributes.items() if value is not None)
    return f"<w:{name}{listed}>{inner}</w:{name}>" if (inner := "".join(children)) else f"<w:{name}{listed}/>"


def opening(name: str) -> str:
    return f"{DECLARATION}<w:{name}{''.join(f' xmlns:{key}={quoteattr(uri)}' for key, uri in NAMESPACES.items())}>"


def root(name: str, *children: str) -> str:
    return f"{opening(name)}{''.join(children)}</w:{name}>"


def twips(points: float) -> int:
    return min(max(round(20 * points), -LONGEST), LONGEST)


def emus(points: float) -> int:
    return round(12700 * points)


def hex_of(color: int) -> str:
    return f"{color:06X}"
