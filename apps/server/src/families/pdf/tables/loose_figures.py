"""Tells whether the text outside the tables holds figures, as a total or a table that was missed does."""

import re

from grouping import group_while
from not_tables import AMOUNT
from phrases import FIGURE, SIGN

GAP = re.compile(r"\t| {2,}")
# A longer line that ends in an amount is a sentence.
MAX_LABEL_WORDS = 8
# Fewer whole numbers than this may be an account's number or a year.
MIN_FIGURES = 3


def _is_amount(text: str) -> bool:
    return bool(FIGURE.fullmatch(text) and (AMOUNT.search(text) or re.search(SIGN, text)))


def _ends_in_amount(line: str) -> bool:
    words = line.split()
    is_row = len(words) <= MAX_LABEL_WORDS or bool(GAP.search(line)) or words[0][0].isdigit()
    return is_row and not line.endswith(".") and any(_is_amount(" ".join(words[-count:])) for count in (1, 2))


def _count_figures(line: str) -> int:
    """Those that stand apart, or several in a row. Figures among words are prose."""
    runs = group_while(line.split(), lambda run, word: bool(FIGURE.fullmatch(run[-1]) and FIGURE.fullmatch(word)))
    # The groups of a phone number are figures in a row too.
    in_runs = sum(len(run) for run in runs if len(run) > 5 or sum("." in w[:-1] or "," in w[:-1] for w in run) > 1)
    return max(in_runs, sum(bool(FIGURE.fullmatch(field.strip())) for field in GAP.split(line)))


def has_loose_figures(texts: list[str]) -> bool:
    """`texts` are the paragraphs of one page."""
    lines = [line.strip() for text in texts for line in text.split("\n") if line.strip()]
    return any(map(_ends_in_amount, lines)) or sum(map(_count_figures, lines)) >= MIN_FIGURES
