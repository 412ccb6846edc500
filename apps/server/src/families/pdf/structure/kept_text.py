"""Chooses the running text that a format without pages keeps: what may say something that the body does not."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from heading_looks import letters_of
from model import Block, Figure, Page, Paragraph
from text_lines import Run, raw_text
from walk import paragraphs_of

# With fewer pages than this, text that repeats may as well be a letterhead.
MIN_RUNNING_PAGES = 3
PAGE_COUNT = re.compile(r" *(?:/|[^\W\d]{2,4}) *\d+")
# NUL stands for the number itself.
PAGE_NUMBER = re.compile(f"\0(?:{PAGE_COUNT.pattern})?")
# A reference, a date or an account, but not a year alone.
FIGURE = re.compile(r"\b(?!(?:19|20)\d\d\b)\d")
LONGEST_PAGE_LABEL = len("- página -")
LONGEST_PREFIX = len("appendix a")


def _words(block: Block) -> str:
    """What a row says, apart from the page number. Left and right pages have the same words in another order."""
    if not isinstance(block, Paragraph):
        return ""
    text = "".join("\0" if run.is_page_number else run.text for run in block.runs)
    # Some rows have the number twice.
    for run in (run for run in block.runs if run.is_page_number):
        text = re.sub(rf"\b{run.text}(?=/)", "\0", text)
    return " ".join(sorted(PAGE_NUMBER.sub(" ", text).split()))


def _without_page_number(runs: list[Run]) -> list[Run]:
    """It stays in "Page 1 of 3", which would make no sense without it."""
    if runs[0].is_page_number and not PAGE_COUNT.match(raw_text(runs[1:])):
        return runs[1:]
    return runs[:-1] if runs[-1].is_page_number and raw_text(runs[:-1]).rstrip(" ").endswith("\t") else runs


def _is_line_number(note: Paragraph) -> bool:
    return note.lines[0].direction == (1, 0) and raw_text(note.runs).isdecimal()


class KeptText:
    """Gives each piece once, where it first appears."""

    def __init__(self, pages: list[Page]) -> None:
        headings = (letters_of(raw_text(each.runs)) for _, _, each in paragraphs_of(pages) if each.role == "heading")
        self._headings = {letters for letters in headings if len(letters) > 3}
        self._pages = Counter(_words(block) for page in pages for block in page.header + page.footer)
        self._seen: set[str] = set()

    def _is_new(self, key: str) -> bool:
        is_new = key not in self._seen
        self._seen.add(key)
        return is_new

    def _is_worth_keeping(self, row: Paragraph, band: list[Block]) -> bool:
        words, letters = _words(row), letters_of(raw_text(row.runs))
        pages = self._pages[words]
        is_bare_heading = letters in self._headings and not FIGURE.search(words)
        if is_bare_heading or (
            pages > 1 and any(letters[start:] in self._headings for start in range(1, LONGEST_PREFIX))
        ):
            return False
        if FIGURE.search(words) or not letters:
            return bool(FIGURE.search(words))
        if any(run.is_page_number for run in row.runs):
            return pages == 1 and len(words) > LONGEST_PAGE_LABEL
        is_address = sum(len(letters_of(_words(each))) > LONGEST_PAGE_LABEL for each in band) > 1
        return is_address or pages < MIN_RUNNING_PAGES

    def kept(self, band: list[Block]) -> Iterator[Block]:
        for block in band:
            if isinstance(block, Paragraph) and self._is_worth_keeping(block, band) and self._is_new(_words(block)):
                yield replace(block, runs=_without_page_number(block.runs), role="body")
            elif isinstance(block, Figure) and self._is_new(block.path or str(block.box)):
                yield block

    def notes(self, page: Page) -> list[Paragraph]:
        """Line numbers are left out, and a watermark is given once."""
        kept = [
            note for note in page.margin_notes if raw_text(note.runs) not in self._seen and not _is_line_number(note)
        ]
        self._seen.update(raw_text(note.runs) for note in kept)
        return kept
