"""Turns a plain body into HTML, with its quotations, links and aligned columns."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from read_mail import Text

QUOTE_MARKS = re.compile(r"(?:> ?)*")
FLOWED_QUOTE_MARKS = re.compile(r">* ?")
LINK = re.compile(r"(https?://[^\s<>\"]*[^\s<>\".,;:!?)\]'])")
COLUMN_GAP = re.compile(r"\S(?: {3,}|\t+)\S|[-=+|]{2}[+|]|\| .* \|")
SIGNATURE_LINE = "-- "
MAX_QUOTE_DEPTH = 20


def lines_of(body: Text) -> Iterator[tuple[int, str]]:
    """Yields each line with its depth of quotation. In flowed text (RFC 3676), a last space continues the line."""
    pieces: list[str] = []
    last_depth = 0
    for line in re.split(r"\r\n|\r|\n", body.text):
        marks = (FLOWED_QUOTE_MARKS if body.is_flowed else QUOTE_MARKS).match(line)
        start = marks.end() if marks else 0
        depth, text = line.count(">", 0, start), line[start:]
        if pieces and (depth != last_depth or text == SIGNATURE_LINE):
            yield last_depth, "".join(pieces)
            pieces = []
        continues = body.is_flowed and text.endswith(" ") and text != SIGNATURE_LINE
        pieces.append(text[:-1] if continues and body.deletes_space else text)
        last_depth = depth
        if not continues:
            yield depth, "".join(pieces)
            pieces = []
    yield last_depth, "".join(pieces)


def with_links(line: str) -> str:
    pieces = map(html.escape, LINK.split(line.rstrip()))
    return "".join(f'<a href="{piece}">{piece}</a>' if index % 2 else piece for index, piece in enumerate(pieces))


def paragraph(lines: list[str]) -> str:
    if sum(bool(COLUMN_GAP.search(line[:200])) for line in lines) > 1:
        return "<pre>{}</pre>".format(html.escape("\n".join(lines)))
    return f'<p dir="auto" style="white-space:pre-wrap">{"<br>".join(map(with_links, lines))}</p>'


def plain_to_html(body: Text) -> str:
    pieces, open_quotes = [], 0
    for (depth, is_blank), lines in groupby(lines_of(body), lambda line: (line[0], not line[1].strip())):
        if not is_blank:
            change = min(depth, MAX_QUOTE_DEPTH) - open_quotes
            pieces += ['<blockquote type="cite">' * change, "</blockquote>" * -change]
            pieces.append(paragraph([text for _, text in lines]))
            open_quotes += change
    return "".join(pieces) + "</blockquote>" * open_quotes
