"""A short heading may stand for several columns: those of the rule below it, or those that it is centred on."""

from drawn_rules import Drawing, Rule, between
from phrases import Phrase, TextRow


def _is_aligned(one: Phrase, other: Phrase) -> bool:
    return min(abs(one.centre - other.centre), abs(one.right - other.right), abs(one.left - other.left)) < 1.5


class _Spans:
    def __init__(self, header: list[TextRow], body: list[TextRow], edges: list[float], drawing: Drawing) -> None:
        self.header, self.edges, self.drawing, self.count = header, edges, drawing, len(edges) - 1
        single = [phrase for line in header[-1:] + body for phrase in line if phrase.first == phrase.last]
        columns = [[phrase for phrase in single if phrase.first == at] for at in range(self.count)]
        self.lefts = [min((phrase.left for phrase in each), default=edges[at]) for at, each in enumerate(columns)]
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

    def _by_centre(self, phrase: Phrase, below: list[Phrase], beside: list[Phrase], room: range) -> range | None:
        named = {at for other in below for at in range(other.first, other.last + 1)}

        def is_nearest(at: int) -> bool:
            middle, width = (self.lefts[at] + self.rights[at]) / 2, self.edges[at + 1] - self.edges[at]
            return all(
                abs(middle - phrase.centre) < abs(middle - other.centre) + 0.8 * width
                for other in beside
                if other.last > other.first or other.first > phrase.last
            )

        spans = [
            range(first, last + 1)
            for first in range(room[0], phrase.first + 1)
            for last in range(phrase.last, room[-1] + 1)
            if self._off_centre(phrase, first, last) < 0.7 * phrase.size
            and is_nearest(last)
            # It does not cut a heading below it in two.
            and not any(other.first < first <= other.last or other.first <= last < other.last for other in below)
        ]
        return max((span for span in spans if named.issuperset(span)), key=len, default=None)

    def widen(self, phrase: Phrase, line: TextRow, below: list[Phrase]) -> None:
        level = (other for each in self.header for other in each if abs(other.level - phrase.level) < 0.8 * other.size)
        beside = [other for other in level if not other.shares_column(phrase)]
        room = self._room(phrase, beside)
        under = next((other for other in below if other.shares_column(phrase)), None)
        rules = between(self.drawing.across, phrase.level, under.level if under else phrase.bottom + phrase.size)
        rule = next((rule for rule in rules if rule.start < phrase.centre < rule.end), None)
        span = self._by_rule(phrase, rule, beside, room) if rule else None
        if not span and under and not rule and under.baseline - phrase.baseline < 1.4 * phrase.size:
            # The first line of a wrapped heading covers what its second line covers.
            is_inside = under.first <= phrase.first and phrase.last <= under.last
            is_year = phrase.is_figure and under.first == under.last and 1 < len(line) <= self.count / 2
            if is_inside and _is_aligned(phrase, under) and not is_year:
                span = range(max(under.first, room[0]), min(under.last, room[-1]) + 1)
        if not span and phrase.first > 0:
            span = self._by_centre(phrase, below, beside, room)
        if span:
            phrase.first, phrase.last = span[0], span[-1]


def widen_headings(header: list[TextRow], body: list[TextRow], edges: list[float], drawing: Drawing) -> None:
    spans = _Spans(header, body, edges, drawing)
    for at in reversed(range(len(header) - 1)):
        below = [phrase for line in header[at + 1 :] for phrase in line]
        for phrase in header[at]:
            spans.widen(phrase, header[at], [other for other in below if other.top > phrase.level])
