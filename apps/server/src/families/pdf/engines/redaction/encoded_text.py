"""Finds terms in the texts of a PDF's objects, which may be markup, addresses, scripts or no text at all."""

import html
import re
from urllib.parse import unquote

from terms import REPLACEMENT, Term, find_in, without_terms

# The strings under these keys are for the viewer, and a short term could be in one by chance.
TECHNICAL_KEYS = {"/DA", "/DS", "/Lang", "/Registry", "/Ordering", "/CharSet", "/Panose", "/FontFamily", "/CheckSum"}
TEXT_STREAMS = ("/Metadata", "/XFA", "/JS", "/V", "/DV", "/RV", "/RC")
CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0e-\x1f\ufffd]")
MAX_CONTROL_SHARE = 0.08
ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\x([0-9a-fA-F]{2})")
TAG = re.compile(r"(<(?!!\[CDATA\[|!--)[^<>]*>|<!\[CDATA\[|\]\]>|<!--|-->)")
ATTRIBUTE = re.compile(r"""([\w:.-]+)(\s*=\s*)("[^"]*"|'[^']*')""")
TECHNICAL_ATTRIBUTE = re.compile(r"xmlns|xml:|style$|version$|encoding$|begin$|id$|rdf:parseType|x:xmptk|xfa:")
BLOCK_TAG = re.compile(r"</?(?!(?:\w+:)?(?:span|b|i|u|a|em|strong|font|sub|sup|r|t|rPr)\b)")


def is_binary(text: str) -> bool:
    return len(CONTROL_CHARACTERS.findall(text.rstrip("\0"))) > max(1, MAX_CONTROL_SHARE * len(text))


def _unescaped(text: str) -> str:
    return unquote(ESCAPE.sub(lambda escape: chr(int(escape[1] or escape[2], 16)), html.unescape(text)))


def terms_in(text: str, terms: list[Term]) -> set[Term]:
    if not text.lstrip("\ufeff \t\r\n").startswith("<"):
        return {term for reading in {text, _unescaped(text)} for term, _, _ in find_in(reading, terms)}
    parts = TAG.split(text)
    values = [
        value[1:-1]
        for tag in parts[1::2]
        for name, _, value in ATTRIBUTE.findall(tag)
        if not TECHNICAL_ATTRIBUTE.match(name)
    ]
    return {term for each in {"".join(_shown(parts)), *values} for term, _, _ in find_in(_unescaped(each), terms)}


def _shown(parts: list[str]) -> list[str]:
    """A word may be split among spans, but not among paragraphs."""
    return [
        (" " if BLOCK_TAG.match(part) else "") if index % 2 else html.unescape(part) for index, part in enumerate(parts)
    ]


def _plain_without_terms(text: str, terms: list[Term]) -> str:
    cleaned = without_terms(text, terms)
    return without_terms(_unescaped(cleaned), terms) if find_in(_unescaped(cleaned), terms) else cleaned


def cleaned_text(text: str, terms: list[Term]) -> str:
    """Markup stays well-formed."""
    if not text.lstrip("\ufeff \t\r\n").startswith("<"):
        return _plain_without_terms(text, terms)

    def cleaned_attribute(attribute: re.Match[str]) -> str:
        name, equals, value = attribute[1], attribute[2], html.unescape(attribute[3][1:-1])
        cleaned = value if TECHNICAL_ATTRIBUTE.match(name) else _plain_without_terms(value, terms)
        return attribute[0] if cleaned == value else f'{name}{equals}"{html.escape(cleaned)}"'

    parts = TAG.split(text)
    shown = _shown(parts)
    characters = list("".join(shown))
    for _, start, end in find_in("".join(shown), terms):
        characters[start:end] = [REPLACEMENT if characters[start] else "", *[""] * (end - start - 1)]
    position = 0
    for index, part in enumerate(shown):
        if index % 2:
            parts[index] = ATTRIBUTE.sub(cleaned_attribute, parts[index])
        elif (cleaned := _plain_without_terms("".join(characters[position : position + len(part)]), terms)) != part:
            parts[index] = cleaned if index and parts[index - 1] == "<![CDATA[" else html.escape(cleaned, quote=False)
        position += len(part)
    return "".join(parts)


def stream_text(data: bytes) -> str:
    return data.decode("utf-16" if data[:2] in (b"\xfe\xff", b"\xff\xfe") else "utf-8", "replace")
