"""Finds the style of a document's ordinary text, against which headings, notes and code stand out."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from text_lines import Line

TYPEWRITER = re.compile(
    r"Courier|Mono(?!type)|Consol|Menlo|Monaco|CMTT|SFTT|txtt|Typewriter|Code(?![a-z\d])|NimbusMon|Cousine"
)
WORDS = re.compile(r"(?=.*[A-Za-z]{3})[ -~]{5,}")
SAMPLES = 20
# Beyond this share of typewriter text, the document was typed, and none of it is code.
MAX_CODE_SHARE = 0.8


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


def _typewriter_fonts(lines: list[Line]) -> set[str]:
    """By their name, or because their lines have the same width for each letter."""
    widths: dict[str, dict[str, float]] = defaultdict(dict)
    for line in lines:
        run = line.runs[0]
        if (
            len(line.runs) == 1
            and run.font
            and len(widths[run.font]) < SAMPLES
            and run.size
            and WORDS.fullmatch(run.text)
        ):
            widths[run.font][run.text] = (line.box.x1 - line.box.x0) / len(run.text) / run.size
    # Justified lines of one length have the same width too.
    even = {
        font
        for font, each in widths.items()
        if len(set(map(len, each))) > 2 and max(each.values()) - min(each.values()) < 0.001
    }
    return even | set(filter(TYPEWRITER.search, {run.font for line in lines for run in line.runs}))


def mark_code(lines: list[Line]) -> None:
    fonts = _typewriter_fonts(lines)
    typed = [
        run
        for line in lines
        for run in line.runs
        if run.font in fonts or (line.tag and line.tag.kind == "Preformatted")
    ]
    if sum(len(run.text) for run in typed) < MAX_CODE_SHARE * sum(len(line.text) for line in lines):
        for run in typed:
            run.is_code = True
