"""Groups words into phrases, which belong to one cell, and phrases into the printed lines of a table."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from cell_words import Word, is_broken_figure
from drawn_rules import Rule, between
from grouping import group_while

SIGN = r"(?:[A-Z]{0,2}\$|[£¥€₹₩₽₪₺]|R[sp]\.?)"
NUMBER = r"[.,]?\d[\d.,'’]*"
FIGURE = re.compile(
    rf"[-−–+±<>≤≥~*†(\[ ]*(?:{SIGN}|[A-Z]{{3}} )?[-−–( ]*{NUMBER}(?:[-−–+±/:%()\[\];*eE ]+{NUMBER})*"
    rf"[-%)\]*†‡!# ]*(?:{SIGN}|[A-Z]{{2,3}}|kr\.?|zł|Kč|[a-zKMB])?\)?"
)
PLACEHOLDER = re.compile(r"[-−–—.…*†‡#:xX✓✔]{1,3}|\(?(?:[nN][./]?[aAdDsS]\.?|[XZDSB†])\)|[nN][./]?[aA]\.?")
DATE = re.compile(r"\d{1,2}[-. ]*[^\W\d]{3,9}\.?(?:[-, ]+\d{2,4})?|[^\W\d]{3}\.? \d{1,2}(?:, \d{4})?")
BULLET = re.compile(r"[•◦▪■●○‣∙·➢❖⬧\ue000-\uf8ff]")
PREFIX = re.compile(rf"{SIGN}\(?|[<>≤≥]")
SUFFIX = re.compile(rf"[%)*†‡]+|CR|DR|Cr|Dr|{SIGN}")
COMPLETE_NUMBER = re.compile(rf"[-−–(]?{SIGN}?(?:\d[\d,.]*)?\d[%)]?")
# Lengths are in ems.
WIDEST_SPACE, WIDEST_SCANNED_SPACE, SAME_LINE = 0.62, 1.05, 0.36


@dataclass(eq=False)
class Phrase:
    # From left to right.
    words: list[Word]
    has_leader: bool = False
    # The columns that it covers.
    first: int = 0
    last: int = 0

    def __post_init__(self) -> None:
        self.left, self.right = self.words[0].left, max(word.right for word in self.words)
        self.top, self.bottom = min(word.top for word in self.words), max(word.bottom for word in self.words)
        self.baseline, self.size = self.words[0].baseline, max(word.size for word in self.words)
        self.centre, self.level = (self.left + self.right) / 2, (self.top + self.bottom) / 2
        self.text = self.words[0].text
        for before, word in pairwise(self.words):
            self.text += word.text if is_broken_figure(before, word) else f" {word.text}"
        self.text = self.text.strip()
        self.order = self.words[0].order, self.words[0].start
        self.is_bold = all(word.is_bold for word in self.words)

    @cached_property
    def is_figure(self) -> bool:
        return bool(FIGURE.fullmatch(self.text))

    @cached_property
    def is_value(self) -> bool:
        """A figure, a date, or a mark in place of one. Unlike text, these do not wrap."""
        return self.is_figure or bool(PLACEHOLDER.fullmatch(self.text) or DATE.fullmatch(self.text))

    def shares_column(self, other: "Phrase") -> bool:
        return self.first <= other.last and other.first <= self.last


# The phrases on one baseline, from left to right.
TextRow = list[Phrase]


def baseline_of(row: TextRow) -> float:
    return median(phrase.baseline for phrase in row)


def size_of(rows: list[TextRow]) -> float:
    return median(phrase.size for row in rows for phrase in row)


def _is_ruled_off(before: Word, word: Word, down: list[Rule]) -> bool:
    level = (word.top + word.bottom) / 2
    return any(rule.start < level < rule.end for rule in between(down, before.right - 1, word.left + 1))


def _are_two_numbers(before: Word, word: Word) -> bool:
    """Crowded columns are only a space apart, but so are the groups of 1 234 567."""
    is_grouped = re.fullmatch(r"\D*\d{1,3}", before.text) and re.fullmatch(r"\d{3}(?:[.,]\d+)?\D*", word.text)
    if is_grouped or word.text.startswith("("):
        return False
    has_marks = re.search("[.,]", before.text + word.text) or word.left - before.right > 0.45 * word.size
    return bool(has_marks and COMPLETE_NUMBER.fullmatch(before.text) and COMPLETE_NUMBER.fullmatch(word.text))


def _is_same_phrase(group: list[Word], word: Word, down: list[Rule]) -> bool:
    before = group[-1]
    if word.is_filler or before.is_filler or _is_ruled_off(before, word, down):
        return False
    gap, size = word.left - before.right, max(word.size, before.size)
    if is_broken_figure(before, word):
        return True
    is_in_sentence = len(group) > 1 and before.line is word.line and group[-2].text.isalpha()
    if _are_two_numbers(before, word) and not is_in_sentence:
        return False
    # A typewriter's space is as wide as its letters.
    is_one_space = before.line is word.line and word.start - before.end == 1
    is_typed = is_one_space and abs(gap - (word.right - word.left) / (word.end - word.start)) < 0.02 * size
    return gap < (WIDEST_SCANNED_SPACE if word.line.is_hidden else WIDEST_SPACE) * size or is_typed


def _split_off_signs(groups: list[list[Word]]) -> list[list[Word]]:
    """Accounts put the currency at the left of its column, where it is nearer to the previous amount."""
    for group, following in pairwise(groups):
        is_misplaced = len(group) > 1 and group[-1].text == "$" and group[-2].text[-1:] in tuple("0123456789)—–-")
        if is_misplaced and COMPLETE_NUMBER.fullmatch(following[0].text):
            following.insert(0, group.pop())
    return groups


def _belongs_to(phrase: Phrase, following: Phrase, down: list[Rule]) -> bool:
    if _is_ruled_off(phrase.words[-1], following.words[0], down):
        return False
    gap = (following.left - phrase.right) / following.size
    if BULLET.fullmatch(phrase.text):
        return gap < 3 and len(following.text) > 2
    if PREFIX.fullmatch(phrase.text):
        return following.is_value
    # A footnote mark has no text of its own.
    is_suffix = phrase.is_figure and SUFFIX.fullmatch(following.text) and following.text != "$"
    return gap < 1.2 and bool(is_suffix or not following.text or not phrase.text)


def _phrases(words: list[Word], down: list[Rule], has_leaders: bool) -> TextRow:
    groups = group_while(sorted(words, key=lambda word: word.left), lambda g, word: _is_same_phrase(g, word, down))
    row: TextRow = []
    for group in _split_off_signs(groups):
        has_short_leader = False
        while has_leaders and len(group) > 1 and not row and set(group[-1].text) == {"."}:
            group, has_short_leader = group[:-1], True
        phrase = Phrase(group, has_short_leader)
        if group[0].is_filler:
            if row and len(group[0].text) > 1:
                row[-1].has_leader = True
        elif row and _belongs_to(row[-1], phrase, down):
            row[-1] = Phrase(row[-1].words + group, has_short_leader)
        else:
            row.append(phrase)
    return row


def _with_justified_lines(rows: list[TextRow], down: list[Rule]) -> list[TextRow]:
    """Justified text has gaps as wide as gutters. But its next line is drawn before the next cell is."""
    drawn = sorted((phrase for row in rows for phrase in row), key=lambda phrase: phrase.order)
    following = {id(one): other for one, other in pairwise(drawn)}

    def is_in_sentence(part: TextRow, phrase: Phrase) -> bool:
        last = part[-1]
        is_near = phrase.left - last.right < 6 * phrase.size and not _is_ruled_off(
            last.words[-1], phrase.words[0], down
        )
        return following.get(id(last)) is phrase and is_near and not last.is_figure and not last.has_leader

    for at, row in enumerate(rows):
        parts, rows[at] = group_while(row, is_in_sentence), []
        for part in parts:
            below = following.get(id(part[-1]))
            start = None
            if below and len(part) > 1 and 0 < below.baseline - part[0].baseline < 1.6 * below.size:
                near = (phrase for each in rows[max(at - 8, 0) : at] + [row] + rows[at + 1 : at + 2] for phrase in each)
                if any(p.order > below.order and p.left > part[-1].right and p.level < below.level - 1 for p in near):
                    start = next((n for n, phrase in enumerate(part) if abs(phrase.left - below.left) < 1), None)
            rows[at] += part if start is None else [*part[:start], Phrase([w for p in part[start:] for w in p.words])]
    return rows


def text_rows(words: list[Word], down: list[Rule]) -> list[TextRow]:
    """From top to bottom."""

    def is_level(group: list[Word], word: Word) -> bool:
        first = group[len(group) // 2]
        return word.baseline - first.baseline < SAME_LINE * max(word.size, first.size)

    has_leaders = any(word.is_filler and "." in word.text for word in words)
    levels = group_while(sorted(words, key=lambda word: word.baseline), is_level)
    return _with_justified_lines([row for level in levels if (row := _phrases(level, down, has_leaders))], down)
