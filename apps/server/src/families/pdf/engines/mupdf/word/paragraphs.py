"""Works out a paragraph's alignment, indents, tabs and line breaks from its printed rows."""

import re
from itertools import pairwise

from model import Paragraph

from word.content import Alignment, Look, Tab, Text, WordParagraph
from word.fonts import width_of
from word.geometry import Frame
from word.rows import HYPHENS, Row, first_word, with_edits
from word.wrapping import fit_to_lines

Span = tuple[float, float]
Edits = dict[int, tuple[int, str]]

# Edges that are closer than this, in points, are aligned.
NEAR = 2.0
FROM_START = ("left", "both")
LEADER = re.compile(r" *(?:[.·…] ?){5,} *(?=[^ .·…]{1,9} *$)")
STYLE_OF_ROLE = {"item": "ListParagraph", "caption": "Caption", "code": "Code"}


def main_look(texts: list[Text]) -> Look:
    return max(texts, key=lambda text: len(text.text.strip())).look if texts else Look()


def _are_aligned(edges: list[float], slack: float = NEAR) -> bool:
    return max(edges) - min(edges) <= slack


def _alignment_of(spans: list[Span], width: float, usual: Alignment | None) -> Alignment:
    starts, ends = [start for start, _ in spans], [end for _, end in spans]
    if len(spans) == 1 or (_are_aligned(starts) and _are_aligned(ends) and usual and len(spans) < 4):
        if usual:
            return usual
        if starts[0] > 4 * NEAR and abs(starts[0] + ends[0] - width) < 3 * NEAR:
            return "center"
        return "right" if starts[0] > width / 3 and abs(width - ends[0]) < 2 * NEAR else "left"
    has_first_line_indent = max(starts[1:]) < NEAR and starts[0] < width / 8
    is_centred = _are_aligned([start + end for start, end in spans], 2 * NEAR)
    if not _are_aligned(starts) and is_centred and not has_first_line_indent:
        return "center"
    is_indented = starts[0] - starts[1] < width / 8 and _are_aligned(starts[1:]) and min(starts) < width / 3
    if not _are_aligned(starts) and _are_aligned(ends) and not is_indented:
        return "right"
    reaches_edge = len(spans) > 3 or abs(width - ends[0]) < NEAR
    # Many lines do not end this close together by chance.
    slack = NEAR if len(spans) > 4 else 1.2
    return "both" if _are_aligned(ends[:-1], slack) and ends[-1] < ends[0] + NEAR and reaches_edge else "left"


def _indent(written: WordParagraph, spans: list[Span], width: float) -> None:
    start, end = min(start for start, _ in spans), max(end for _, end in spans)
    if written.alignment == "center":
        shift = start + end - width
        written.start, written.end = (max(shift, 0), max(-shift, 0)) if abs(shift) > 3 * NEAR else (0, 0)
    elif written.alignment == "right":
        written.end = width - end if abs(width - end) > NEAR else 0
    else:
        written.start = min(start for start, _ in spans[1:] or spans)
        written.first_line = spans[0][0] - written.start
        written.end = width - end - 0.5 if written.alignment == "both" and width - end > NEAR else 0
    if written.alignment != "left" and start < written.start + min(written.first_line, 0) - NEAR:
        written.start = start - 1
    written.end = min(written.end, width - end - 1) if end > width - written.end else written.end


def _indent_item(written: WordParagraph, source: Paragraph, spans: list[Span], frame: Frame) -> None:
    """The marker hangs before the text. The first line's box may include the marker."""
    if source.marker is None:
        return
    start, _ = frame.span(source.marker.box, source.is_right_to_left)
    look = main_look(written.texts)
    end = start + width_of(source.marker.text, look)
    text_start = spans[0][0]
    if (apart := source.lines[0].text_start) is not None:
        text_start, _ = frame.span((apart, 0, apart, 0), source.is_right_to_left)
    elif text_start < end - 1:
        is_hanging = len(spans) > 1 and spans[1][0] > end
        is_measurable = len(spans) == 1 and not source.lines[0].is_hidden
        by_width = spans[0][1] - sum(width_of(text.text, text.look) for text in written.texts)
        text_start = spans[1][0] if is_hanging else by_width if is_measurable else end
    text_start = max(text_start, end + 0.2 * look.size)
    written.start = min(start for start, _ in spans[1:]) if len(spans) > 1 else text_start
    written.first_line = start - written.start
    if written.start < end + 0.5:
        written.tabs += (Tab(round(text_start, 1)),)
    written.marker = (source.marker, min(max(source.level, 1), 9) - 1)


def _replace_space(text: str, offset: int, inserted: str) -> Edits:
    return {len(text[:offset].rstrip(" \t\n")): (offset, inserted)}


def _tabs(written: WordParagraph, rows: list[Row], text: str, frame: Frame) -> tuple[Edits, set[int]]:
    """Returns the edits that insert tabs, and the rows that end after one."""
    edits: Edits = {}
    tabs, tabbed = set(), set()
    ends = [*(row.parts[0].offset for row in rows[1:]), len(text)]
    for at, (row, row_end) in enumerate(zip(rows, ends, strict=True)):
        leader = LEADER.search(text, row.parts[0].offset, row_end)
        for part in row.parts[1:]:
            if leader and part.offset >= leader.start():
                break
            start, end = frame.span(part.box, written.is_right_to_left)
            if abs(frame.width - end) < 3 * NEAR and part is row.parts[-1] and not leader:
                tabs.add(Tab(round(frame.width, 1), "right"))
            elif abs(start + end - frame.width) < 3 * NEAR:
                tabs.add(Tab(round(frame.width / 2, 1), "center"))
            else:
                tabs.add(Tab(round(start)))
            edits |= _replace_space(text, part.offset, "\t")
            tabbed.add(at)
        if leader:
            tabs.add(Tab(round(min(frame.span(row.box, written.is_right_to_left)[1], frame.width)), "right", "dot"))
            edits[leader.start()] = (leader.end(), "\t")
            tabbed.add(at)
    written.tabs = tuple(sorted({*written.tabs, *tabs}))
    return edits, tabbed


def _ended_rows(written: WordParagraph, rows: list[Row], spans: list[Span], text: str, width: float) -> set[int]:
    """Finds the rows that end although the next word would fit. If all do, and are long, the paragraph is narrow."""
    look = main_look(written.texts)
    words = [width_of(f" {first_word(text, row.parts[0].offset)}", look) for row in rows[1:]]
    start, end = min(start for start, _ in spans), max(end for _, end in spans)
    is_ragged = written.alignment in FROM_START
    needs = [stop - (start if is_ragged else first) + word for (first, stop), word in zip(spans, words, strict=False)]
    room = width - written.end - (start if is_ragged else written.start)
    # After a sentence, a break is more likely to be meant.
    doubts = [0.3 if text[: row.parts[0].offset].endswith((". ", ": ")) else 1.5 for row in rows[1:]]
    early = {at for at, need in enumerate(needs) if need < room - doubts[at] * look.size}
    if written.alignment == "left" and not _are_aligned([first for first, _ in spans[1:]], look.size):
        early |= {at for at, (first, _) in enumerate(spans[1:]) if at and abs(first - spans[at][0]) > look.size}
    is_prose = end - start > 16 * look.size and all(need > end - start - look.size for need in needs)
    is_prose = is_prose and (not is_ragged or _are_aligned([first for first, _ in spans[1:]]))
    if not early or not is_prose or (len(rows) == 2 and not text[rows[1].parts[0].offset :][:1].islower()):
        return early
    spare = room - (end - start) - look.size / 4
    if written.alignment == "center":
        written.start, written.end = written.start + spare / 2, written.end + spare / 2
    elif written.alignment == "right":
        written.start += spare
    else:
        written.end += spare
    return set()


def _shape_code(written: WordParagraph, source: Paragraph, frame: Frame) -> WordParagraph:
    """Code has its own line breaks and indents."""
    written.start, end = frame.span(source.box, False)
    written.end = min(frame.width - end - 2, 0)
    written.line_count = 1 + sum(text.text.count("\n") for text in written.texts)
    fit_to_lines(written, frame.width - written.start - written.end, end - written.start, is_wrapped_alike=False)
    return written


def shape_paragraph(
    source: Paragraph, rows: list[Row], texts: list[Text], frame: Frame, usual: Alignment | None, is_beside: bool
) -> WordParagraph:
    """`usual` is the alignment that its neighbours suggest. `is_beside` says that a picture shortens some rows."""
    style = f"Heading{min(max(source.level, 1), 9)}" if source.role == "heading" else STYLE_OF_ROLE.get(source.role)
    written = WordParagraph([*texts], style or "Normal", line_count=len(rows))
    written.is_right_to_left, written.is_continuation = source.is_right_to_left, source.is_continuation
    if source.role == "code":
        return _shape_code(written, source, frame)
    text = "".join(each.text for each in texts)
    spans = [frame.span(row.box, source.is_right_to_left) for row in rows]
    edits, ended = _tabs(written, rows, text, frame)
    alignment = "left" if edits else _alignment_of(spans, frame.width, usual)
    written.alignment = "left" if (source.marker or is_beside) and alignment != "both" else alignment
    _indent(written, spans, frame.width)
    _indent_item(written, source, spans, frame)
    apart = source.lines[0].text_start
    # A number that is no list's, such as a heading's, keeps its distance from the text.
    if apart is not None and not source.marker and alignment in FROM_START and (gap := re.search(" +", text)):
        edits[gap.start()] = (gap.end(), "\t")
        stop, _ = frame.span((apart, 0, apart, 0), source.is_right_to_left)
        written.tabs = tuple(sorted({*written.tabs, Tab(round(stop))}))
    if len(rows) > 1:
        ended |= {at - 1 for at in ended if len(rows[at].parts) > 1}
        ended |= set() if is_beside else _ended_rows(written, rows, spans, text, frame.width)
        for at, row in enumerate(rows[1:]):
            offset = row.parts[0].offset
            # A word that the line's end had broken stays whole.
            if at in ended and (text[offset - 1 : offset].isspace() or not text[offset : offset + 1].islower()):
                is_indented = written.alignment == "left" and spans[at + 1][0] > written.start + 2 * NEAR
                edits |= _replace_space(text, offset, "\n\t" if is_indented else "\n")
                if is_indented:
                    written.tabs = tuple(sorted({*written.tabs, Tab(round(spans[at + 1][0]))}))
    if indent := len(text) - len(text.lstrip()):
        edits.setdefault(0, (indent, ""))
    written.content = [*with_edits(texts, edits)]
    # Word would stretch a line that ends in a break.
    if written.alignment == "both" and any("\n" in inserted for _, inserted in edits.values()):
        written.alignment = "left"
    has_broken_words = any(above.text.rstrip().endswith(HYPHENS) for above, _ in pairwise(source.lines))
    room, printed = frame.width - written.start - written.end, sum(end - start for start, end in spans)
    fit_to_lines(written, room, printed, written.alignment != "both" and not has_broken_words)
    written.line_count = max(written.line_count, len(rows)) if is_beside else written.line_count
    return written
