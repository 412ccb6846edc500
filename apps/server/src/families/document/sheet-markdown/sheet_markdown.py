"""Writes sheets as Markdown: a heading for each, then its titles, pipe tables and notes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from sheet_layout import FIGURE, MAX_LABEL_LENGTH, NO_VALUE, Row, Sheet, Table, blocks_of, columns_under, head_depth

# Only what GitHub would take for markup, since a backslash before each dollar or bracket makes a table hard to read.
MARKUP = re.compile(
    r"[\\`*|]|(?<![^\W_])_|_(?![^\W_])|<(?=[A-Za-z/!?])|&(?=#?\w+;)|\](?=[(\[:])|\[(?=[\^!])"
    r"|~(?=[^~]*~)|\$(?=[^$]*\$)|(?<!\w):(?=[a-z0-9_+-]+:)"
)
BLOCK_START = re.compile(r"^(?=[#>=~]|[-+](?:[ -]|$))|(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d{3})|(?<=^\d{4}))(?=[.)](?: |$))")
GAP = re.compile(r"[\x00-\t\x0b\x0c\x0e-\x1f ]{2,}|[\x00-\t\x0b\x0c\x0e-\x1f]")
LINE_BREAK = re.compile(r"\s*[\r\n]\s*")
SAFE_ADDRESS = re.compile(r"(?:https?|ftp|mailto|tel):", re.I)
# A column is aligned by this many rows.
SAMPLED_ROWS = 200


def escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", GAP.sub(" ", text))


def in_brackets(text: str) -> str:
    return re.sub(r"(?<!\\)([\[\]])", r"\\\1", escaped(" ".join(text.split())))


def link(text: str, address: str) -> str:
    """A link to a cell or to a local file would lead nowhere, so only its text is kept."""
    if not SAFE_ADDRESS.match(address):
        return escaped(text)
    return f"[{in_brackets(text)}]({quote(address, safe='%/:?#[]@!$&+,;=*')})"


def markdown_of(sheet: Sheet, row: Row, column: int, line_break: str) -> str:
    text = sheet.marked.get((row.number, column)) or escaped(row.cells[column])
    return LINE_BREAK.sub(line_break, text) if "\n" in text or "\r" in text else text


def head_of(sheet: Sheet, rows: list[Row], columns: list[int]) -> list[str]:
    """A pipe table has one row for its head, so each column gets all the texts above it."""
    texts: dict[int, list[str]] = {column: [] for column in columns}
    for row, below in zip(rows, [*rows[1:], Row(0, {})], strict=False):
        for first, covered in columns_under(row, below, columns, sheet).items():
            for column in texts.keys() & covered:
                texts[column].append(markdown_of(sheet, row, first, " "))
    return [" / ".join(parts) for parts in texts.values()]


def rule_of(rows: list[Row], columns: list[int]) -> list[str]:
    votes: Counter[int] = Counter()
    for row in rows[:SAMPLED_ROWS]:
        for column, text in row.cells.items():
            votes[column] += 1 if FIGURE.fullmatch(text) else 0 if NO_VALUE.fullmatch(text) else -2
    return ["--:" if votes[column] > 0 else "---" for column in columns]


def table_lines(sheet: Sheet, table: Table) -> Iterator[str]:
    depth, columns = head_depth(table, sheet), sorted(table.columns)
    body = table.rows[depth:]
    yield f"| {' | '.join(head_of(sheet, table.rows[:depth], columns))} |"
    yield f"| {' | '.join(rule_of(body, columns))} |"
    # A label that is merged over several rows is repeated in each. A figure is not, since it would be counted twice.
    labels: dict[int, tuple[int, str]] = {}
    for row in body:
        cells = {column: text for column, (last, text) in labels.items() if last >= row.number}
        for column in row.cells:
            cells[column] = markdown_of(sheet, row, column, "<br>")
            if sheet.merges and (last := sheet.end_of(row, column)[0]) > row.number:
                is_label = column == columns[0] or not FIGURE.fullmatch(row.cells[column])
                labels[column] = (last if is_label else 0, cells[column])
        yield f"| {' | '.join(cells.get(column, '') for column in columns)} |"


def paragraph(sheet: Sheet, row: Row) -> str:
    ((column, text),) = row.cells.items()
    if sheet.is_bold(row) and len(text) <= MAX_LABEL_LENGTH * 2 and not FIGURE.fullmatch(text):
        return f"## {markdown_of(sheet, row, column, ' ')}"
    return "\\\n".join(BLOCK_START.sub(r"\\", line) for line in markdown_of(sheet, row, column, "\n").split("\n"))


def sheet_markdown(sheet: Sheet, after: list[str]) -> str:
    """`after` has the Markdown of what floats over the cells, such as pictures."""
    blocks = [
        "\n".join(table_lines(sheet, block)) if isinstance(block, Table) else paragraph(sheet, block)
        for block in blocks_of(sheet)
    ]
    name = re.sub(r"#$", r"\\#", escaped(" ".join(sheet.name.split())))
    return "\n\n".join([f"# {name}", *blocks, *after]) + "\n"


def rows_of(texts: Iterable[list[str]]) -> list[Row]:
    rows = (
        Row(number, {column: shown for column, text in enumerate(row) if (shown := text.strip())})
        for number, row in enumerate(texts)
        if any(row)
    )
    return [row for row in rows if row.cells]
