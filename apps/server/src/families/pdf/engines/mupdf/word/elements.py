"""Writes the elements of WordprocessingML as text."""

from xml.sax.saxutils import escape, quoteattr

from page_text import clean

OFFICE = "http://schemas.openxmlformats.org"
NAMESPACES = {
    "w": f"{OFFICE}/wordprocessingml/2006/main",
    "r": f"{OFFICE}/officeDocument/2006/relationships",
    "wp": f"{OFFICE}/drawingml/2006/wordprocessingDrawing",
    "a": f"{OFFICE}/drawingml/2006/main",
    "pic": f"{OFFICE}/drawingml/2006/picture",
    "mc": f"{OFFICE}/markup-compatibility/2006",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "wpg": "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup",
}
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
