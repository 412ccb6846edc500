"""Finds the page number in a line along the edge of a page."""

import re
from dataclasses import replace

from markers import roman_value
from page_edges import Edge
from text_lines import Line, Run, raw_text

Span = tuple[int, int]

NUMBER = re.compile(r"(?<!\d)\d{1,5}(?!\d)|^\W*\b([ivx]{1,6}|[IVX]{1,6})\b\W*$")
PAGE_WORD = r"\b(?:page|pg|seite|pagina|página|pág|side|sida|sivu|strona|strana|blz|стр|страница|sayfa|صفحة|עמוד)\b\.?"
NAMED_NUMBER = re.compile(rf"(?:{PAGE_WORD}|第(?=\s*\d+\s*[页頁]))\s*:?\s*(\d{{1,5}})(?![.,]?\d)", re.IGNORECASE)
LONE_NUMBER = re.compile(r"[\s\-–—|\[(]*(\d{1,5}|[ivx]{1,6})(?:\s*(?:/|of|von|de|sur|di|van)\s*\d{1,4})?[\s\-–—|\])]*")
# Printed numbers seldom differ more than this from the page's place in the file. Those of invoices do.
USUAL_OFFSET = 50
LONGEST_LINE, LONGEST_LABEL = 120, 45
# Fractions of the body's size.
LARGER, SMALLER = 1.15, 0.95


def _numbers(text: str) -> list[tuple[int, Span]]:
    return [(roman_value(m[1]), m.span(1)) if m[1] else (int(m[0]), m.span()) for m in NUMBER.finditer(text)]


def _pattern(text: str) -> str:
    return "".join(NUMBER.sub("#", text).split()).lower()


def _is_at_end(text: str, span: Span) -> bool:
    return not text[: span[0]].strip() or not text[span[1] :].strip()


def _counting(line: Line, edge: Edge, neighbours: list[tuple[int, str]], is_likely: bool) -> Span | None:
    """The number that rises with the pages."""
    text, is_outside = raw_text(line.runs), edge.is_outside(line)
    pattern, numbers = _pattern(text), _numbers(text)
    for distance, other in neighbours if numbers else []:
        others = _numbers(other)
        if pattern == _pattern(other) and len(others) == len(numbers):
            changed = [
                (value, span, its) for (value, span), (its, _) in zip(numbers, others, strict=True) if value != its
            ]
            for value, span, its in changed if len(changed) == 1 or is_outside else []:
                is_near = abs(value - edge.page.number) < USUAL_OFFSET or (
                    is_outside and value < 1000 and _is_at_end(text, span)
                )
                if its == value + distance and (is_likely or is_near):
                    return span
        elif is_outside or is_likely:
            # Left and right pages have the number at different ends of different text.
            ends = [value for value, span in others if _is_at_end(other, span)]
            for value, span in numbers:
                if _is_at_end(text, span) and value + distance in ends:
                    return span
    return None


def find_page_number(line: Line, edge: Edge, neighbours: list[tuple[int, str]], body_size: float) -> Span | None:
    """`neighbours` is the running text of nearby pages, each with how many pages later it comes."""
    text, is_outside = raw_text(line.runs), edge.is_outside(line)
    if len(text) > LONGEST_LINE:
        return None
    lone, named = LONE_NUMBER.fullmatch(text), NAMED_NUMBER.search(text)
    # "Exercise 3" may well be the heading of page 3.
    is_apart = line.size <= LARGER * body_size and (is_outside or line.size < SMALLER * body_size)
    if edge.is_top and not (is_apart or lone or named):
        return None
    if span := _counting(line, edge, neighbours, bool(lone or named)):
        return span
    # A sentence may refer to the page that it stands on.
    match = lone or (named if is_outside or len(text) < LONGEST_LABEL else None)
    is_reference = named and named[0][0].islower() and text[named.end() :].startswith((".", ",", ")"))
    is_clear = match and (match[1] == str(edge.page.number) or (is_outside and len(match[1]) < 4 and not is_reference))
    return match.span(1) if match and is_clear and line.size <= 1.4 * body_size else None


def with_page_number(line: Line, span: Span) -> Line:
    runs: list[Run] = []
    at = 0
    for run in line.runs:
        start, end = (min(max(each - at, 0), len(run.text)) for each in span)
        parts = ((run.text[:start], False), (run.text[start:end], True), (run.text[end:], False))
        runs += [replace(run, text=text, is_page_number=is_number) for text, is_number in parts if text]
        at += len(run.text)
    return replace(line, runs=runs)
