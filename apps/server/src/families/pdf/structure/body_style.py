"""Finds the style of a document's ordinary text, against which headings, notes and code stand out."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from text_lines import Line

TYPEWRITER = re.compile(
    r"Courier|Mono(?!type)|Consol|Menlo|Monaco|CMTT|SFTT|txtt|Typewriter|Code(?![a-z\d])|NimbusMon|Cousine"
)
# Beyond this share of typewriter text, the document was typed, and none of it is code.
MAX_CODE_SHARE = 0.85


class BodyStyle(NamedTuple):
    size: float
    is_bold: bool
    font: str
    color: int


def body_style(lines: list[Line]) -> BodyStyle:
    styles: Counter[tuple[float, bool, str, int]] = Counter()
    for line in lines:
        for run in line.runs:
            if not run.is_code:
                styles[run.size, run.bold, run.font, run.color] += len(run.text)
    sizes: Counter[float] = Counter()
    for (size, *_), count in styles.items():
        sizes[round(2 * size) / 2] += count
    if not sizes:
        return BodyStyle(11, False, "", 0)
    # Footnotes, references and small print may outweigh the text itself.
    most = sizes.most_common(1)[0][1]
    usual = max(size for size, count in sizes.items() if count == most or count > max(most / 2, 400))
    _, is_bold, font, color = next(style for style, _ in styles.most_common() if round(2 * style[0]) / 2 == usual)
    return BodyStyle(max(usual, 1), is_bold, font, color)


@lru_cache(maxsize=256)
def _is_typewriter(font: str) -> bool:
    return bool(TYPEWRITER.search(font))


def mark_code(lines: list[Line]) -> None:
    runs = [run for line in lines for run in line.runs]
    typed = [run for run in runs if _is_typewriter(run.font)]
    if sum(len(run.text) for run in typed) < MAX_CODE_SHARE * sum(len(run.text) for run in runs):
        for run in typed:
            run.is_code = True
