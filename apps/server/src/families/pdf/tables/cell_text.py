"""Joins the words of a cell into paragraphs."""

import re
from dataclasses import replace
from itertools import pairwise

from bidi_order import is_right_to_left
from cell_words import Word, is_broken_figure, line_of, runs_between
from geometry import box_around
from grouping import group_while
from line_breaks import SOFT_HYPHEN, unwrap
from model import Paragraph
from phrases import BULLET, Phrase
from table_rows import ENUMERATED, WIDEST_LINE_STEP, reads_on
from text_lines import Line, Run, raw_text

# The PDF does not say which character its bullet is. Before a figure, it may be a sign instead.
UNKNOWN_BULLET = re.compile(r"\ufffd\s+[^\W\d]{2}")


def _follows(before: Word, word: Word) -> bool:
    return word.start - before.end <= 1 and not is_broken_figure(before, word)


def _printed_line(words: list[Word]) -> Line:
    """Each of the page's lines is in typing order already, so only whole pieces are put in order."""
    by_line: dict[int, list[Word]] = {}
    for word in words:
        by_line.setdefault(id(word.line), []).append(word)
    ordered = (sorted(each, key=lambda word: word.start) for each in by_line.values())
    groups = [group for each in ordered for group in group_while(each, lambda group, word: _follows(group[-1], word))]
    if is_right_to_left("".join(word.text for word in words)):
        groups.sort(key=lambda group: -max(word.right for word in group))
    line = line_of(groups[0])
    for before, group in pairwise(groups):
        piece = line_of(group)
        is_touching = max(piece.box.x0 - line.box.x1, line.box.x0 - piece.box.x1) < 0.1 * piece.size
        is_joined = (is_touching and not line.is_hidden) or is_broken_figure(before[-1], group[0])
        space = [] if is_joined else [replace(line.runs[-1], text=" ", script=0)]
        line = replace(line, runs=[*line.runs, *space, *piece.runs], box=line.box | piece.box)
    return line


def _is_wrapped(above: Phrase, below: Phrase, width: float) -> bool:
    if any(each.match(below.text) for each in (BULLET, UNKNOWN_BULLET, ENUMERATED)) or (
        above.is_figure and below.is_figure
    ):
        return False
    if below.baseline - above.baseline > WIDEST_LINE_STEP * 1.2 * below.size:
        return False
    word = below.words[0]
    return reads_on(above, below) or above.right - above.left + word.right - word.left + 2 * below.size > width


def _paragraph(lines: list[Line]) -> Paragraph:
    runs: list[Run] = []
    for line in lines:
        if runs:
            before = raw_text(runs)
            after = unwrap(before, line.text)
            kept = min(len(before), len(after)) - 1
            runs = [*runs_between(runs, 0, kept), replace(runs[-1], text=after[kept:])]
        runs += line.runs
    alike = group_while(runs, lambda group, run: vars(group[0]) == vars(run) | {"text": group[0].text})
    # A long document has many cells, so a cell of one run shares it with its line.
    if len(runs) > 1 or SOFT_HYPHEN in runs[0].text:
        runs = [replace(group[0], text=raw_text(group).replace(SOFT_HYPHEN, "-")) for group in alike]
    if UNKNOWN_BULLET.match(raw_text(runs)):
        runs = [replace(runs[0], text=f"•{runs[0].text[1:]}"), *runs[1:]]
    box = box_around(lines)
    return Paragraph(runs, lines, box, is_right_to_left=is_right_to_left(raw_text(runs)))


def cell_paragraphs(phrases: list[Phrase], width: float) -> list[Paragraph]:
    words = [word for phrase in phrases for word in phrase.words]
    if turned := [word for word in words if not word.is_upright]:
        turned.sort(key=lambda word: -word.left * word.line.direction[1])
        rest = [Phrase(upright) for phrase in phrases if (upright := [w for w in phrase.words if w.is_upright])]
        return [_paragraph([word.line for word in turned]), *cell_paragraphs(rest, width)]
    from_top = sorted(phrases, key=lambda phrase: phrase.baseline)
    levels = group_while(from_top, lambda level, phrase: phrase.baseline - level[0].baseline < phrase.size / 2)
    lines = [
        Phrase(sorted((w for p in level for w in p.words), key=lambda word: word.left)) if len(level) > 1 else level[0]
        for level in levels
    ]
    groups = group_while(lines, lambda group, line: _is_wrapped(group[-1], line, width))
    return [_paragraph([_printed_line(line.words) for line in group]) for group in groups]
