"""Builds the same tree as html5-parser with the slower html5lib. This is for macOS, which has no html5-parser."""

import re

import html5lib
from dom import Element

NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\ufffe\uffff]|&#(?:0*[1-8]|[xX]0*[1-8]);")
SELF_CLOSING = re.compile(r"""<(?!br\b)([A-Za-z][\w:-]*)((?:\s(?:[^<>"']|"[^"]*"|'[^']*')*?)?)/>""")


def plain_name(name: str) -> str:
    """html5lib escapes the colon of `epub:type`, where html5-parser writes `epub_type`."""
    return name.replace("U0003A", "_")


def parse(markup: str, maybe_xhtml: bool, keep_doctype: bool) -> Element:
    markup = NOT_IN_XML.sub("", markup)
    if maybe_xhtml:
        # In HTML, `<title/>` is not closed, and would contain the rest of the page.
        markup = SELF_CLOSING.sub(r"<\1\2></\1>", markup)
    tree = html5lib.parse(markup, treebuilder="lxml", namespaceHTMLElements=False)
    if not keep_doctype:
        tree.docinfo.clear()
    for element in tree.iter("*"):
        attributes = {plain_name(name): value for name, value in element.attrib.items()}
        if maybe_xhtml and "xml_lang" in attributes:
            attributes.setdefault("lang", attributes["xml_lang"])
        element.tag = plain_name(element.tag)
        element.attrib.clear()
        element.attrib.update(attributes)
    return tree.getroot()
