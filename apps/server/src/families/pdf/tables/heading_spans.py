"""A short heading may stand for several columns: those of the rule below it, or those that it is centred on."""

from itertools import pairwise

from drawn_rules import Drawing, Rule, between
from phrases import Phrase, TextRow


def _is_aligned(one: Phrase, other: Phrase) -> bool:
    return min(abs(one.centre - other.centre), abs(one.right - other.right), abs(one.left - other.left)) < 1.5


class _Spans:
    def __init__(self, header: list[TextRow], body: list[TextRow], edges: list[float], drawing: Drawing) -> None:
        self.header, self.edges, self.drawing, self.count = header, edges, drawing, len(edges) - 1
        self.is_drawn_by_cell = any(
            max(phrase.order for phrase in line) > min(phrase.order for phrase in below)
            for line, below in pairwise(header)
        )
        single = [
            phrase for line in header[-1:] + body if len(line) > 1 for phrase in line if phrase.first == phrase.last
        ]
        columns = [[phrase for phrase in single if phrase.first == at] for at in range(self.count)]
        self.lefts = [min((phrase.left for phrase in each), default=edges[at]) for at, each in enumerate(columns)]
        self.holds_values = [sum(phrase.is_value for phrase in each) > len(each) / 2 for each in columns]
        self.rights = [max((phrase.right for phrase in each), default=edges[at + 1]) for at, each in enumerate(columns)]

    def _room(self, phrase: Phrase, beside: list[Phrase]) -> range:
        """The columns up to the next heading or vertical rule. The first column holds the labels of the rows."""
        walls = [rule.at for rule in self.drawing.down if rule.start < phrase.level < rule.end]
        taken = {at for other in beside for at in range(other.first, other.last + 1)} | {0}
        low, high = phrase.first, phrase.last
        while low > 0 and low - 1 not in taken and not any(self.rights[low - 1] - 1 < x < phrase.left for x in walls):
            low -= 1
        while high + 1 < self.count and high + 1 not in taken:
            if any(phrase.right < x < self.lefts[high + 1] + 1 for x in walls):
                break
            high += 1
        return range(low, high + 1)

    def _off_centre(self, phrase: Phrase, first: int, last: int) -> float:
        """A column reaches into the gutter on the side away from which its text is set."""
        left, right = self.lefts[first], self.rights[last]
        lowest = ((self.rights[first - 1] if first else left) + right) / 2
        highest = (left + (self.lefts[last + 1] if last + 1 < self.count else self.edges[-1])) / 2
        return max(lowest - phrase.centre, phrase.centre - highest, 0) + abs((left + right) / 2 - phrase.centre) / 8

    def _by_rule(self, phrase: Phrase, rule: Rule, beside: list[Phrase], room: range) -> range | None:
        under = [at for at in range(self.count) if rule.share_of(self.lefts[at], self.rights[at]) > 0.5]
        if not 0 < len(under) < self.count or any(rule.start < other.centre < rule.end for other in beside):
            return None
        return range(min(phrase.first, max(under[0], room[0])), max(phrase.last, min(under[-1], room[-1])) + 1)

    def _centred_spans(self, phrase: Phrase, room: range) -> list[range]:
        return [
            range(first, last + 1)
            for first in range(room[0], phrase.first + 1)
            for last in range(phrase.last, room[-1] + 1)
            if self._off_centre(phrase, first, last) < 0.7 * phrase.size
        ]

    def _by_centre(self, phrase: Phrase, below: list[Phrase], beside: list[Phrase], room: range) -> range | None:
        named = {at for other in below for at in range(other.first, other.last + 1)}
        # It does not cut a heading below it in two.
        cuts = {at for other in below for at in range(other.first + 1, other.last + 1)}
        spans = [span for span in self._centred_spans(phrase, room) if named.issuperset(span)]
        spans = [span for span in spans if span.start not in cuts and span.stop not in cuts]
        following = min((other for other in beside if other.first > phrase.last), key=lambda p: p.first, default=None)
        if following:
            # Of two spans with one centre, the right one ends where that of the next heading starts.
            theirs = self._centred_spans(following, self._room(following, [*beside, phrase]))
            spans = [span for span in spans if any(span.stop == each.start for each in theirs)] or spans
        return max(spans, key=len, default=None)

    def widen_section_heading(self, phrase: Phrase, line: TextRow) -> None:
        """Text that stands alone in the body, and not in one column, heads the rows below it."""
        if len(line) > 1 or phrase.is_value:
            return
        room = self._room(phrase, [])
        is_centred = min(self._off_centre(phrase, first, self.count - 1) for first in (0, 1)) < phrase.size
        is_in_column = (
            min(abs(phrase.left - self.lefts[phrase.first]), abs(phrase.right - self.rights[phrase.last])) < 1
        )
        if phrase.first == 0 < phrase.last:
            phrase.last = room[-1]
        elif phrase.first > 0 and is_centred and not is_in_column and self.holds_values[phrase.last]:
            phrase.first, phrase.last = room[0], room[-1]

    def widen(self, phrase: Phrase, line: TextRow, below: list[Phrase]) -> None:
        level = (other for each in self.header for other in each if abs(other.level - phrase.level) < 0.8 * other.size)
        beside = [other for other in level if not other.shares_column(phrase)]
        room = self._room(phrase, beside)
        under = next((other for other in below if other.shares_column(phrase)), None)
        rules = between(self.drawing.across, phrase.level, under.level if under else phrase.bottom + phrase.size)
        rule = next((rule for rule in rules if rule.start < phrase.centre < rule.end), None)
        span = self._by_rule(phrase, rule, beside, room) if rule else None
        if rule and rule.start > self.lefts[room[0]]:
            first = next((at for at in room if self.rights[at] > rule.start), phrase.first)
            room = range(min(first, phrase.first), room.stop)
        if not span and under and not rule and under.baseline - phrase.baseline < 1.4 * phrase.size:
            # The first line of a wrapped heading covers what its second line covers.
            is_inside = under.first <= phrase.first and phrase.last <= under.last
            is_year = phrase.is_figure and under.first == under.last and 1 < len(line) <= self.count / 2
            is_next = not self.is_drawn_by_cell or under.order[0] == phrase.order[0] + 1
            if (
                is_inside
                and is_next
                and _is_aligned(phrase, under)
                and not is_year
                and not (under.is_figure and len(line) == 1)
            ):
                span = range(max(under.first, room[0]), min(under.last, room[-1]) + 1)
        if not span and phrase.first > 0:
            span = self._by_centre(phrase, below, beside, room)
        if span:
            phrase.first, phrase.last = span[0], span[-1]


def widen_headings(header: list[TextRow], body: list[TextRow], edges: list[float], drawing: Drawing) -> None:
    spans = _Spans(header, body, edges, drawing)
    for line in body:
        spans.widen_section_heading(line[0], line)
    for at in reversed(range(len(header) - 1)):
        below = [phrase for line in header[at + 1 :] for phrase in line]
        for phrase in header[at]:
            spans.widen(phrase, header[at], [other for other in below if other.top > phrase.level])
