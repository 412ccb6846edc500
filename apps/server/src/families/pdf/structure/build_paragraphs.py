"""Makes lines into the model's paragraphs."""

from dataclasses import replace
from itertools import pairwise

from bidi_order import is_right_to_left
from geometry import box_around
from line_breaks import SOFT_HYPHEN, unwrap
from line_rows import attach_markers, join_row, rows_of
from markers import has_bullet, read_marker
from model import Paragraph
from text_lines import Line, Run, raw_text
from wrapped_lines import group_wrapped, is_code

# The width of a typewriter's letter, in ems.
CODE_LETTER = 0.6


def text_of_lines(lines: list[Line]) -> str:
    """The text in which `append_wrapped` looks up how a hyphenated word is spelt."""
    return "\n".join([line.text.rstrip() for line in lines])


def append_wrapped(runs: list[Run], following: list[Run], page_text: str) -> None:
    """Appends the next line, after a space, without one, or in place of a hyphen."""
    while len(runs) > 1 and not runs[-1].text.strip():
        runs.pop()
    last = runs[-1]
    before = last.text if len(last.text) > 30 else raw_text(runs[-3:])
    after = unwrap(before, raw_text(following), page_text)
    # Only the line's last character and the spaces after it can have changed.
    runs[-1] = _with_text(last, last.text.rstrip()[:-1] + after[len(before.rstrip()) - 1 :])
    runs.extend(following)


def _with_text(run: Run, text: str) -> Run:
    """Several times faster than `replace`."""
    copy = object.__new__(Run)
    copy.__dict__ = {**vars(run), "text": text}
    return copy


def drop_start(runs: list[Run], count: int) -> list[Run]:
    kept = []
    for run in runs:
        if len(run.text) > count:
            kept.append(_with_text(run, run.text[count:]))
        count = max(0, count - len(run.text))
    return kept


def _merge_alike(runs: list[Run]) -> list[Run]:
    merged: list[Run] = []
    for run in runs:
        last = merged[-1] if merged else None
        is_blank = not run.text.strip()
        takes_blank = last and is_blank and not (last.footnote or last.is_page_number)
        if last and (takes_blank or vars(run) | {"text": last.text} == vars(last)):
            last.text += run.text
        elif last or not is_blank:
            merged.append(_with_text(run, run.text))
    return merged


def _prose_runs(lines: list[Line], page_text: str) -> list[Run]:
    runs = list(lines[0].runs)
    for line in lines[1:]:
        append_wrapped(runs, line.runs, page_text)
    runs = _merge_alike(runs)
    runs[0].text = runs[0].text.lstrip()
    runs[-1].text = runs[-1].text.rstrip().replace(SOFT_HYPHEN, "-")
    return [run for run in runs if run.text]


def _code_runs(lines: list[Line]) -> list[Run]:
    """Restores the indents and the empty lines."""
    left = min(line.box.x0 for line in lines)
    steps = [line.origin[1] - above.origin[1] for above, line in pairwise(lines)]
    step, text = min([*steps, 1.6 * lines[0].size or 1]), ""
    for line, distance in zip(lines, [0, *steps], strict=True):
        row = ""
        for part, start in zip(raw_text(line.runs).split("\t"), line.parts or [tuple(line.box)], strict=False):
            row = row.ljust(round((start[0] - left) / (CODE_LETTER * line.size or 1))) + part
        text += (
            "\n" * round(distance / step)
            + (row if line.parts or "\t" not in line.text else raw_text(line.runs)).rstrip()
        )
    return [replace(lines[0].runs[0], text=text, link=None, script=0)]


def make_item(paragraph: Paragraph) -> None:
    """Moves the marker out of the text."""
    if found := read_marker(paragraph.lines[0]):
        text = raw_text(paragraph.lines[0].runs)
        if runs := drop_start(paragraph.runs, found[1] - (len(text) - len(text.lstrip()))):
            paragraph.runs, paragraph.marker, paragraph.role, paragraph.level = runs, found[0], "item", 1


def paragraph_of(lines: list[Line], page_text: str = "") -> Paragraph:
    if all(map(is_code, lines)):
        return Paragraph(_code_runs(lines), lines, box_around(lines), "code")
    runs = _prose_runs(lines, page_text)
    paragraph = Paragraph(runs, lines, box_around(lines), is_right_to_left=is_right_to_left(raw_text(runs)))
    if has_bullet(lines[0]):
        make_item(paragraph)
    return paragraph


def build_paragraphs(rows: list[Line], page_text: str) -> list[Paragraph]:
    """Takes the rows of one column, from the top. Numbered items and headings are marked later, for all pages."""
    return [paragraph_of(group, page_text) for group in group_wrapped(rows)]


def box_paragraphs(lines: list[Line]) -> list[Paragraph]:
    """The paragraphs of a small box, such as a figure. The lines may come in any order."""
    text = text_of_lines(lines)
    rows = [join_row(row) for row in rows_of(attach_markers(lines), is_right_to_left(text))]
    return build_paragraphs(rows, text)
