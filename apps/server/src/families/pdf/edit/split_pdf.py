"""Cuts a PDF into parts."""

import os
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from assemble import Assembler, whole
from bookmarks import read_bookmarks
from build_pdf import Choice, Losses
from filewright_worker import Refusal, progress
from source_pdf import Source

PARTS_DRAWN = 5
MANY_PARTS = 100
PROGRESS_STEPS = 50
# A part that is this close to its size limit is not saved again to try one more page.
FULL = 0.96

Part = tuple[list[Choice], Losses, str | None]


def _chapters(source: Source) -> dict[int, str | None]:
    """The title at each page that starts a part. A bookmark that only holds all the others is looked into."""
    bookmarks = source.index(read_bookmarks)
    level = [each for each in bookmarks if each.parent is None]
    while len(level) == 1 and (children := [each for each in bookmarks if each.parent is level[0]]):
        level = children
    starts: dict[int, str | None] = {}
    for chapter, following in zip(level, [*(each.order for each in level[1:]), len(bookmarks)], strict=False):
        pages = (each.page for each in bookmarks[chapter.order : following] if each.page is not None)
        if (page := next(pages, None)) is not None:
            starts.setdefault(page, str(chapter.item.get("/Title", "")))
    return dict(sorted({0: None, **starts}.items())) if starts else {}


def list_chapters(request: dict[str, Any]) -> list[dict[str, object]]:
    with Assembler([request], None) as assembler:
        return [{"page": page + 1, "title": title} for page, title in _chapters(assembler.sources[0]).items()]


def _planned_parts(assembler: Assembler, plan: list[tuple[list[int], str | None]]) -> Iterator[Part]:
    if len(plan) >= MANY_PARTS:
        assembler.expect_many_results()
    for number, (pages, title) in enumerate(plan):
        choices = [Choice(assembler.sources[0], page) for page in pages]
        assembler.read(choices)
        yield choices, assembler.build(choices, f"part-{number}.pdf")[0], title


def _longest_part(assembler: Assembler, rest: list[Choice], guess: int, limit: int, path: str) -> tuple[int, Losses]:
    """Parts share fonts and pictures, so only saving one shows its size. A single page may be over the limit."""
    fits, fitting_size, too_many, too_large = 0, 0, len(rest) + 1, 0
    losses, attempts = Losses(), 0
    aim = int(limit * (1 + FULL) / 2)
    while too_many - fits > 1 and (fitting_size < limit * FULL or len(rest) * fitting_size < fits * limit):
        count = min(max(guess, fits + 1), too_many - 1)
        lost, size = assembler.build(rest[:count], "attempt.pdf")
        if size <= limit or count == 1:
            os.replace("attempt.pdf", path)
            losses = lost
        if size <= limit:
            fits, fitting_size = count, size
        else:
            too_many, too_large = count, size
        attempts += 1
        if not too_large:
            guess = max(fits * aim // fitting_size, fits + 2 ** (attempts - 1))
        elif attempts % 3:
            guess = fits + (too_many - fits) * (aim - fitting_size) // (too_large - fitting_size)
        else:
            # Where a few pages are much larger than the others, estimates alone would take many attempts.
            guess = (fits + too_many) // 2
    return max(fits, 1), losses


def _parts_by_size(assembler: Assembler, limit: int) -> Iterator[Part]:
    rest = whole(assembler.sources[0])
    assembler.read(rest)
    count, number = int(len(rest) * limit * FULL / os.path.getsize("0.pdf")), 0
    while rest:
        count, losses = _longest_part(assembler, rest, count, limit, f"part-{number}.pdf")
        yield rest[:count], losses, None
        rest, number = rest[count:], number + 1


def split(request: dict[str, Any]) -> list[dict[str, object]]:
    with Assembler([request], 0 if request["isProtected"] else None) as assembler:
        source = assembler.sources[0]
        total = len(source.pages)
        if "ranges" in request:
            total = sum(map(len, request["ranges"]))
            parts = _planned_parts(assembler, [([page - 1 for page in pages], None) for pages in request["ranges"]])
        elif "maxBytes" in request:
            parts = _parts_by_size(assembler, request["maxBytes"])
        else:
            if not (starts := _chapters(source)):
                message = "This PDF has no bookmarks to split at. Split it by ranges or by a count of pages."
                raise Refusal("invalid_request", message, reason="no_bookmarks", visitor_text=message)
            ends = [*list(starts)[1:], total]
            plan = [(list(range(start, end)), starts[start]) for start, end in zip(starts, ends, strict=True)]
            parts = _planned_parts(assembler, plan)
        reply: list[dict[str, object]] = []
        done = 0
        for number, (choices, losses, title) in enumerate(parts):
            assembler.check(choices, name := f"part-{number}.pdf", assembler.password, draws=number < PARTS_DRAWN)
            pages = [choice.page + 1 for choice in choices]
            reply.append(
                {"name": name, "size": os.path.getsize(name), "pages": pages, "title": title, **asdict(losses)}
            )
            if (done + len(choices)) * PROGRESS_STEPS // total > done * PROGRESS_STEPS // total:
                progress((done + len(choices)) / total)
            done += len(choices)
        return reply
