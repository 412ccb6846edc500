"""Splits delimited text into cells. It detects how the file uses quotes."""

import csv
import io
import sys
from collections import Counter
from typing import TYPE_CHECKING

import clevercsv
from filewright_worker import Refusal
from numbers_in_text import read_number

if TYPE_CHECKING or sys.version_info >= (3, 11):
    import re
else:
    # Older versions of Python have no possessive quantifiers. CleverCSV depends on this module.
    import regex as re

Rows = list[list[str]]

SEPARATORS = (",", ";", "\t", "|")
SAMPLE_CHARACTERS = 20_000
QUOTED = r'"[^"]*+(?:""[^"]*+)*+"'
BACKSLASH_QUOTED = re.compile(r'"((?:[^"\\]++|\\.)*+)"', re.S)
JSON_START = re.compile(r'\s*\[?\s*\{\s*"[^"\n]*"\s*:')

csv.field_size_limit(2**30)


def is_one_column(sample: str, decimal_mark: str | None) -> bool:
    """In a file with one column, the commas of 1,50 or "Doe, Ann" can look like separators."""
    lines = [line.strip() for line in sample.split("\n")[:-1] if line.strip()]
    with_comma = [line for line in lines if "," in line]
    if not with_comma:
        return False
    has_heading = "," not in lines[0]
    is_prose = not re.search(r',[^ ]|[;\t|"]', sample) and len({line.count(",") for line in lines[1:]}) > 1
    marks = ",." if has_heading else "," if decimal_mark == "," else ""
    return (has_heading and is_prose) or any(all(read_number(line, mark) for line in with_comma) for mark in marks)


def find_separator(text: str, source: str, decimal_mark: str | None) -> str | None:
    """Returns None for a single column."""
    if source == "tsv" and "\t" in text:
        return "\t"
    sample = text[:SAMPLE_CHARACTERS]
    if is_one_column(sample, decimal_mark):
        return None
    dialect = clevercsv.Detector().detect(sample, delimiters=SEPARATORS)
    if dialect:
        return dialect.delimiter or None
    # The detector also fails if only the quoting is unclear.
    in_first_line = [mark for mark in SEPARATORS if mark in sample.partition("\n")[0]]
    if len(in_first_line) != 1:
        raise Refusal("invalid_request", "This file's separator is ambiguous. Name it in the separator option.")
    return in_first_line[0]


def read_strictly(text: str, separator: str, is_padded: bool, quote: str = '"') -> Rows | None:
    try:
        lines = io.StringIO(text)
        return list(csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=is_padded, strict=True))
    except csv.Error:
        return None


def with_doubled_quotes(text: str) -> str:
    """Database dumps write a quote as \\" and a backslash as two."""

    def unescaped(match: re.Match[str]) -> str:
        return re.sub(r'\\(["\\])', lambda escape: '""' if escape[1] == '"' else "\\", match[0])

    return BACKSLASH_QUOTED.sub(unescaped, text)


def evenness(rows: Rows) -> float:
    """The fraction of the rows that have the most common number of cells."""
    widths = Counter(len(row) for row in rows if any(row))
    return max(widths.values(), default=0) / (widths.total() or 1)


def read_leniently(text: str, separator: str) -> Rows:
    """Parses files that do not escape the quotes inside a cell. Every such quote is kept."""
    mark = re.escape(separator)
    plain = rf'[^"{mark}\n]*+'
    field = re.compile(
        rf'(?:(?P<quoted>{QUOTED}) *|(?P<phrase>(?:"{plain}"[^"{mark}\n]++)++)|"(?P<loose>[^\n]*?)"'
        rf'|(?P<bare>(?!")[^{mark}\n]*+|"[^"{mark}\n]*+"[^{mark}\n]*+))(?P<end>[{mark}\n])'
    )
    rows: Rows = [[]]
    position = 0
    while position < len(text):
        match = field.match(text, position)
        if not match:
            message = f"Row {len(rows)} opens a quote that is never closed. Close or remove it, then retry."
            raise Refusal("damaged_file", message)
        quoted = match["quoted"] and match["quoted"][1:-1].replace('""', '"')
        rows[-1].append(quoted or match["phrase"] or match["loose"] or match["bare"] or "")
        if match["end"] == "\n":
            rows.append([])
        position = match.end()
    return [[] if row == [""] else row for row in rows[:-1]]


def read_tabbed(text: str) -> Rows:
    """Spreadsheets quote TSV cells as in CSV. Databases and scripts never do, so their quotes are text."""
    literal = [line.split("\t") if line else [] for line in text.split("\n")[:-1]]
    if '"' not in text:
        return literal
    quoted = read_strictly(text, "\t", is_padded=False)
    if quoted is None and '\\"' in text:
        quoted = read_strictly(text := with_doubled_quotes(text), "\t", is_padded=False)
    if quoted is None or '"' in re.sub(rf"(?<![^\t\n]){QUOTED}(?=[\t\n])", "", text):
        return literal
    joins_whole_rows = len(quoted) < len(literal) and evenness(literal) == 1 and max(map(len, literal)) > 1
    return literal if joins_whole_rows else quoted


def read_cells(text: str, separator: str) -> Rows:
    if separator == "\t":
        return read_tabbed(text)
    # In `a, "b, c"` the space belongs to the separator.
    is_padded = f'{separator} "' in text and not re.search(rf"{re.escape(separator)}[^ \n]", text[: text.index("\n")])
    readings = [read_strictly(text, separator, is_padded)]
    if '\\"' in text:
        readings.append(read_strictly(with_doubled_quotes(text), separator, is_padded))
    elif f"\\{separator}" in text and '"' not in text:
        # A dump without quotes puts a backslash before a separator that is text. A path may end in one too.
        escaped = re.sub(rf"\\(?!{re.escape(separator)})", r"\\\\", text)
        readings.append(list(csv.reader(io.StringIO(escaped), delimiter=separator, escapechar="\\")))
    elif f"{separator}'" in text and '"' not in text:
        # Some exports quote with apostrophes. That result is used only if more of its rows have the same length.
        readings.append(read_strictly(text, separator, is_padded, quote="'"))
    whole = [rows for rows in readings if rows is not None]
    if len(whole) > 1:
        return max(whole, key=evenness)
    return whole[0] if whole else read_leniently(text, separator)


def read_delimited(text: str, source: str, separator: str | None, decimal_mark: str | None) -> tuple[Rows, str | None]:
    """Returns the rows and their separator."""
    if JSON_START.match(text):
        raise Refusal(
            "unsupported_conversion", "This file holds JSON, which is unsupported under this name. Name it .json."
        )
    # Excel's `sep=` line names the separator.
    if declared := re.match(r'"?sep=(.)"?\n', text):
        text, separator = text[declared.end() :], separator or declared[1]
    text = text.removesuffix("\n") + "\n"
    separator = separator or find_separator(text, source, decimal_mark)
    # The text contains no NUL, so that separator gives a single column.
    return read_cells(text, separator or ("\t" if source == "tsv" else "\0")), separator
