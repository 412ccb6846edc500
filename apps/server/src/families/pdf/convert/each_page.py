"""Processes a document's pages on several cores."""

import multiprocessing
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

import pymupdf
from filewright_worker import Refusal, progress
from form_entries import write_entries_as_text
from pdf_file import damaged_pdf, flatten_form, has_fields, open_pdf, refuse_if_content_was_lost

Result = TypeVar("Result")
Request = dict[str, Any]
Work = Callable[[pymupdf.Page, int], Result]

INPUT = "file.pdf"
TEXT_TARGETS = ("txt", "md", "html", "docx", "xlsx", "csv", "tsv", "pptx")
# Forking and sending the results back take tens of milliseconds, and the content check keeps another core busy.
WORTH_FORKING_SECONDS = 0.2
MAX_PROCESSES = 8

_in_child: Callable[[int], Any]


def _open_for(request: Request, work: Work[Result]) -> Callable[[int], Result]:
    document = open_pdf(INPUT, request.get("password"))
    if has_fields(document, request["pages"]):
        (write_entries_as_text if request["target"] in TEXT_TARGETS else flatten_form)(document)

    def work_on(position: int) -> Result:
        try:
            page = document[request["pages"][position] - 1]
        except (RuntimeError, pymupdf.mupdf.FzErrorBase) as error:
            raise damaged_pdf() from error
        result = work(page, position)
        refuse_if_content_was_lost(document)
        return result

    return work_on


def _start_child(request: Request, work: Work[Result]) -> None:
    # An inherited document would share its position in the file with the other processes.
    global _in_child
    _in_child = _open_for(request, work)


def _work_in_child(position: int) -> tuple[Any, dict[str, Any] | None]:
    try:
        return _in_child(position), None
    except Refusal as refusal:
        return None, refusal.reply


def map_pages(
    request: Request, work: Work[Result], *, is_slow: bool = False, max_processes: int = MAX_PROCESSES
) -> Iterator[Result]:
    """Yields `work(page, position)` for the requested pages in order. With `is_slow`, it forks at once."""
    count = len(request["pages"])
    processes = min(os.cpu_count() or 1, max_processes, count)
    done = 0
    if processes == 1 or not is_slow:
        work_on = _open_for(request, work)
        started = time.process_time()
        while done < count:
            yield work_on(done)
            done += 1
            time_left = (time.process_time() - started) / done * (count - done)
            if processes > 1 and count - done > 1 and time_left > WORTH_FORKING_SECONDS:
                break
    if done == count:
        return
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("fork"), _start_child, (request, work))
    try:
        for result, refusal in pool.map(_work_in_child, range(done, count)):
            if refusal:
                raise Refusal(refusal["code"], refusal["error"], **refusal.get("params", {}))
            yield result
    finally:
        pool.shutdown(cancel_futures=True)


def each_page(request: Request, work: Work[Result], *, is_slow: bool = False) -> Iterator[Result]:
    """Like `map_pages`, and reports the progress."""
    for done, result in enumerate(map_pages(request, work, is_slow=is_slow), 1):
        progress(0.95 * done / len(request["pages"]))
        yield result
