"""Spells styled text and tables in GitHub's Markdown."""

import re
from dataclasses import replace
from urllib.parse import quote

from grouping import group_while
from model import Cell, Table
from raised_text import spell
from text_file import around, grid_of, styled_parts
from text_lines import Run, raw_text

# An underscore inside a word means nothing.
SPECIAL = re.compile(r"[\\`*\[\]<>|~^]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)")
STARTS_BLOCK = re.compile(r"^(?:\d{1,9}(?=[.)](?:\s|$))|(?=[#=:]|[+-](?![\w$€£])))")
SPACES = re.compile(r"  +| ?\t[ \t]*")
EDGES = re.compile(r"([\W_]*)(.*?)([\W_]*)", re.DOTALL)


def escape(text: str) -> str:
    return SPECIAL.sub(r"\\\g<0>", text)


def fence_for(code: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(ticks) + 1 for ticks in re.findall("`+", code))])


def _emphasised(text: str, stars: str, before: str, after: str) -> str:
    """Stars between a letter and a punctuation mark do not count, so such a mark stays outside them."""
    edges = EDGES.fullmatch(text)
    if not edges or not edges[2]:
        return escape(text)
    start = edges[1] if before.strip() else ""
    end = edges[3] if after.strip() and (after.isalnum() or after in "*`") else ""
    start = start if before.isalnum() or before in "*`" else ""
    return f"{escape(start)}{stars}{escape(text[len(start) : len(text) - len(end)])}{stars}{escape(end)}"


def _run(run: Run, before: str, after: str) -> str:
    """`before` and `after` are the characters beside the run."""
    text = run.text.strip()
    if run.footnote:
        return run.text.replace(run.text.strip(), f"[^{run.footnote}]")
    if run.is_code and text:
        fence, padding = fence_for(text, 1), " " * ("`" in text)
        markup = f"{fence}{padding}{text}{padding}{fence}"
    elif run.bold or run.italic:
        stars = "*" * (2 * run.bold + run.italic)
        markup = _emphasised(
            text, stars, "" if run.text[:1].isspace() else before, "" if run.text[-1:].isspace() else after
        )
    else:
        markup = escape(text)
    if run.is_struck and text:
        # Tildes count only where they touch a letter or a digit inside.
        markup = f"~~{markup}~~" if markup[0].isalnum() and markup[-1].isalnum() else f"<del>{markup}</del>"
    return around(run.text, markup)


def _link(address: str, markup: str, text: str) -> str:
    target = quote(address, safe=":/?#@!$&*+,;=%")
    return f"<{target}>" if text == target else f"[{markup}]({target})"


def inline(runs: list[Run], *, is_bold: bool = False) -> str:
    result = ""
    alike = group_while(
        runs, lambda group, run: run.script and (run.script, run.footnote) == (group[0].script, group[0].footnote)
    )
    spelt = [
        replace(each[0], text=spell(raw_text(each), each[0].script), script=0) if each[0].script else each[0]
        for each in alike
    ]
    for link, parts in styled_parts(spelt, is_bold=is_bold):
        markup = ""
        for run, following in zip(parts, [*parts[1:], Run("")], strict=True):
            written = _run(run, markup[-1:], following.text[:1])
            # A bracket after a footnote's label would make it a link.
            markup += f"\\{written}" if markup.endswith("]") and written[:1] == "(" else written
        if link and markup.strip():
            markup = around(markup, _link(link, markup.strip(), raw_text(parts).strip()))
        result = (f"{result[:-1]}\\!" if result.endswith("!") and markup.startswith("[") else result) + markup
    result = SPACES.sub(lambda spaces: "\t" if "\t" in spaces[0] else " ", result.strip())
    # Two dollar signs may enclose a formula.
    return result.replace("$", "\\$") if re.search(r"\$\S(?:[^$]*\S)?\$", result) and "`" not in result else result


def paragraph_text(runs: list[Run]) -> str:
    """Text that would start a heading or a list is escaped."""
    return STARTS_BLOCK.sub(r"\g<0>\\", inline(runs))


def _cell(cell: Cell, *, is_header: bool) -> str:
    texts = (
        f"{escape(each.marker.text) if each.marker else ''} {inline(each.runs, is_bold=is_header)}"
        for each in cell.paragraphs
    )
    # Even inside code, a bar ends the cell.
    return re.sub(r"(?<!\\)\|", r"\\|", "<br>".join(" ".join(text.split()) for text in texts))


def pipe_table(table: Table) -> str:
    """Pipe tables have one header row and no spans."""
    header, *body = (
        f"| {' | '.join(row)} |" for row in grid_of(table, lambda cell, row: _cell(cell, is_header=row == 0))
    )
    return "\n".join([header, "|" + " --- |" * (len(table.column_edges) - 1), *body])
