"""Finds terms in the lines of pages, also where a term runs on in the next line, column or page."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from mark_lines import SAME_BASELINE, Line
from marks import Box, Mark, Quad, box_around, is_same_place, quad_around
from terms import Folded, Gap, Term, as_compared

# In ems. Double-spaced lines are about 2.3 apart.
MAX_LINE_PITCH = 3.0
# Headers and footers in the text's own size may stand between its two parts.
MAX_LINES_BETWEEN = 3
SAME_SIZE = 0.8
CONTEXT_CHARACTERS = 30


@dataclass
class Piece:
    """The part of a match that is in one line: its marks from `first` up to `end`."""

    line: Line
    first: int
    end: int

    @property
    def marks(self) -> list[Mark]:
        return self.line.marks[self.first : self.end]

    @cached_property
    def quad(self) -> Quad:
        return quad_around(self.marks)

    @cached_property
    def box(self) -> Box:
        return box_around(self.quad)


@dataclass
class Match:
    term: Term
    pieces: list[Piece]
    # The same words as found another way, such as in the scan under a text layer.
    repeats: list[Piece]

    def is_at(self, page: int, box: Box) -> bool:
        return any(piece.line.page == page and is_same_place(piece.box, box) for piece in self.pieces + self.repeats)

    def context(self) -> dict[str, str]:
        def text_of(marks: list[Mark]) -> str:
            return "".join(mark.text for mark in marks).replace("\u2009", " ")

        first, last = self.pieces[0], self.pieces[-1]
        before, after = text_of(first.line.marks[: first.first]).lstrip(), text_of(last.line.marks[last.end :]).rstrip()
        return {
            "before": before
            if len(before) <= CONTEXT_CHARACTERS
            else f"…{before[-CONTEXT_CHARACTERS:].split(' ', 1)[-1]}",
            "text": " ".join(text_of(piece.marks).strip() for piece in self.pieces),
            "after": after if len(after) <= CONTEXT_CHARACTERS else f"{after[:CONTEXT_CHARACTERS].rsplit(' ', 1)[0]}…",
        }


def _share_column(first: Line, second: Line) -> bool:
    return first.direction == second.direction and first.start < second.end and second.start < first.end


def _share_row(first: Line, second: Line) -> bool:
    return first.direction == second.direction and abs(first.baseline - second.baseline) <= SAME_BASELINE * first.size


def _share_size(first: Line, second: Line) -> bool:
    return min(first.size, second.size) >= SAME_SIZE * max(first.size, second.size)


def _is_at_column_end(line: Line, lines: list[Line], upwards: int) -> bool:
    beyond = {
        round(other.baseline)
        for other in lines
        if _share_column(line, other) and _share_size(line, other) and upwards * (other.baseline - line.baseline) > 1
    }
    return len(beyond) <= MAX_LINES_BETWEEN


def _gap_between(line: Line, following: Line, pages: dict[int, list[Line]]) -> Gap | None:
    """None if a reader would not go on from one line to the other."""
    lines = pages[line.page]
    line_break = Gap.HYPHENATION if line.is_hyphenated else Gap.WEAK
    if following.page == line.page:
        if _share_row(line, following):
            left, right = sorted([line, following], key=lambda each: each.start)
            is_beside = not any(_share_row(line, each) and left.end <= each.start < right.start for each in lines)
            is_onwards = line is left or not line.text.isascii()
            return Gap.SPACE if line.next is following or (is_beside and is_onwards) else None
        drop = line.baseline - following.baseline
        if line.next is following:
            return line_break
        if _share_column(line, following):
            is_next = 0 < drop <= MAX_LINE_PITCH * line.size and not any(
                _share_column(line, each)
                and following.baseline + 0.7 * line.size < each.baseline < line.baseline - 0.7 * line.size
                for each in lines
            )
            return line_break if is_next else None
        if drop > 0:
            return None
    elif following.page < line.page:
        return None
    is_continued = _is_at_column_end(line, lines, -1) and _is_at_column_end(following, pages[following.page], 1)
    return line_break if is_continued and (_share_size(line, following) or line.is_recognised) else None


def _joined(lines: list[Line], gaps: list[Gap]) -> Folded:
    whole = Folded()
    for line, gap in zip(lines, [Gap.SPACE, *gaps], strict=True):
        offset = len(whole.letters)
        whole.gaps |= {offset + position: each for position, each in line.folded.gaps.items()} | {offset: gap}
        whole.letters += line.folded.letters
    return whole


class _BrokenTerms:
    def __init__(self, pages: dict[int, list[Line]]) -> None:
        self.pages = pages
        self.by_first_letter: dict[str, list[Line]] = defaultdict(list)
        for lines in pages.values():
            for line in lines:
                self.by_first_letter[as_compared(line.folded.letters[0], True)].append(line)

    def _continuations(
        self, lines: list[Line], gaps: list[Gap], rest: str
    ) -> Iterator[tuple[list[Line], list[Gap], int]]:
        """Yields the lines that complete a term, the gaps between them, and the letters that it has in the last."""
        for line in self.by_first_letter.get(as_compared(rest[0], True), []):
            letters, wanted = (as_compared(each, line.is_recognised) for each in (line.folded.letters, rest))
            is_last = letters.startswith(wanted)
            if line in lines or not (is_last or wanted.startswith(letters)):
                continue
            if gap := _gap_between(lines[-1], line, self.pages):
                if is_last:
                    yield [*lines, line], [*gaps, gap], len(rest)
                else:
                    yield from self._continuations([*lines, line], [*gaps, gap], rest[len(letters) :])

    def starting_in(self, line: Line, term: Term) -> Iterator[list[Piece]]:
        letters = as_compared(line.folded.letters, line.is_recognised)
        for spelling in term.spellings:
            wanted = as_compared(spelling, line.is_recognised)
            start = letters.find(wanted[0], max(0, len(letters) - len(wanted) + 1))
            while start >= 0:
                if wanted.startswith(letters[start:]):
                    for lines, gaps, count in self._continuations([line], [], spelling[len(letters) - start :]):
                        if term.accepts(_joined(lines, gaps), start):
                            pieces = [Piece(each, each.folded.sources[0], len(each.marks)) for each in lines]
                            pieces[0].first = line.folded.sources[start]
                            pieces[-1].end = lines[-1].folded.sources[count - 1] + 1
                            yield pieces
                start = letters.find(wanted[0], start + 1)


def find_matches(lines: list[Line], next_lines: list[Line], terms: list[Term]) -> list[Match]:
    """The matches that start in a page's `lines`, in their order. `next_lines` are those of the page after it."""
    broken = _BrokenTerms({each[0].page: each for each in (lines, next_lines) if each})
    matches: list[Match] = []
    for line in lines:
        found: list[tuple[Term, list[Piece]]] = []
        sources = line.folded.sources
        for term in terms:
            spans = [
                *term.spans_in(line.folded, is_recognised=line.is_recognised),
                *term.spans_with_unknown_glyphs(line.folded),
            ]
            found += [(term, [Piece(line, sources[start], sources[end - 1] + 1)]) for start, end in spans]
            found += [(term, pieces) for pieces in broken.starting_in(line, term)]
        for term, pieces in sorted(found, key=lambda each: each[1][0].first):
            others = (each for each in matches if each.term is term)
            if same := next(
                (each for each in others if any(each.is_at(one.line.page, one.box) for one in pieces)), None
            ):
                same.repeats += pieces
            else:
                matches.append(Match(term, pieces, []))
    return matches
