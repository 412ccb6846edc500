"""Writes CSV and TSV, for every worker that produces them."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path

csv.field_size_limit(2**30)

CURRENCY = r"(?:[A-Z]{0,2}[$£¥€₹₩₽₪₺]|[A-Z]{3}\s)"
DIGITS = r"[.,]?\d(?:[\d.,:'’]|\s\d{3})*(?:[eE][+-]?\d+)?"
UNIT = r"(?:[%$£¥€₹₩₽₪₺]|°?[^\W\d_]{1,4}\.?|°)"
# Spreadsheets skip a tab or a line end before the sign, and some take its full-width form too.
FORMULA_START = re.compile(r"[\t\r\n]*[=+\-@＝＋－＠]")
# A signed amount, or signs alone as a placeholder.
HARMLESS = re.compile(rf"(?:[+-]\s*{CURRENCY}?\s*{DIGITS}\s?{UNIT}?|[-+=@]|-+|-\s+{CURRENCY})\s*")
NEEDS_QUOTES_IN_TSV = re.compile(r'\A"|[\t\r\n]')


def looks_like_formula(cell: str) -> bool:
    return bool(FORMULA_START.match(cell)) and not HARMLESS.fullmatch(cell)


def write_delimited(path: Path, rows: Iterable[list[str]], separator: str, keep_formula_text: bool) -> bool:
    """Returns whether any cell looks like a formula. Such a cell gets an apostrophe in front, unless it is kept.

    `rows` is read more than once.
    """
    has_formula_text = any(any(map(looks_like_formula, row)) for row in rows)
    written: Iterable[list[str]] = rows
    if has_formula_text and not keep_formula_text:
        written = ([f"'{cell}" if looks_like_formula(cell) else cell for cell in row] for row in rows)
    with path.open("w", encoding="utf-8", newline="") as file:
        # Many TSV readers do not support quoting, so quote only in a file that needs it.
        if separator == "\t" and not any(any(map(NEEDS_QUOTES_IN_TSV.search, row)) for row in rows):
            file.writelines("\t".join(row) + "\n" for row in written)
        else:
            csv.writer(file, delimiter=separator, lineterminator="\n").writerows(written)
    return has_formula_text
