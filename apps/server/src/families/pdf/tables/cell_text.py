"""Joins the words of a cell into paragraphs."""

from dataclasses import replace

from bidi_order import is_right_to_left
from cell_words import Word, is_broken_figure, line_of, runs_between
from geometry import box_around
from grouping import group_while
from line_breaks import SOFT_HYPHEN, unwrap
from model import Paragraph
from phrases import BULLET, Phrase
from table_rows import ENUMERATED, WIDEST_LINE_STEP, reads_on
from text_lines import Line, Run, raw_text


def _printed_line(words: list[Word]) -> Line:
    """Each of the page's lines is in typing order already, so only whole pieces are put in order."""
    by_line: dict[int, list[Word]] = {}
    for word in words:
        by_line.setdefault(id(word.line), []).append(word)
    ordered = (sorted(each, key=lambda word: word.start) for each in by_line.values())
    pieces = [
        line_of(piece)
        for each in ordered
        for piece in group_while(
            each, lambda piece, word: word.start - piece[-1].end <= 1 and not is_broken_figure(piece[-1], word)
        )
    ]
    if len(pieces) == 1:
        return pieces[0]
    if is_right_to_left("".join(piece.text for piece in pieces)):
        pieces.sort(key=lambda piece: -piece.box.x1)
    runs, box = list(pieces[0].runs), pieces[0].box
    for piece in pieces[1:]:
        is_touching = max(piece.box.x0 - box.x1, box.x0 - piece.box.x1) < 0.1 * piece.size
        runs += piece.runs if is_touching else [replace(runs[-1], text=" ", script=0), *piece.runs]
        box = box | piece.box
    return replace(pieces[0], runs=runs, box=box)


def _is_wrapped(above: Phrase, below: Phrase, width: float) -> bool:
    if BULLET.match(below.text) or ENUMERATED.match(below.text) or (above.is_figure and below.is_figure):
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
    runs = [replace(group[0], text=raw_text(group).replace(SOFT_HYPHEN, "-")) for group in alike]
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
