"""The warm calibre worker. It loads calibre once, and converts each book in a fork, since calibre keeps state."""

import gc
import importlib
import os
import shutil
import traceback
from pathlib import Path
from typing import Any, TypedDict

from adapt_book import adapt_book
from calibre import ptempfile
from calibre.customize.conversion import OptionRecommendation
from calibre.customize.ui import get_file_type_metadata, quick_metadata
from calibre.ebooks import DRMError
from calibre.ebooks.compression import palmdoc
from calibre.ebooks.conversion.plumber import Plumber
from calibre.ebooks.oeb.stylizer import html_css_stylesheet
from calibre.utils.logging import Log
from compress_text import compress
from filewright_worker import Refusal, damaged_file, progress, serve

DONE, FAILED, UNREADABLE, HAS_DRM = range(4)
# calibre reports this much progress once it has read the input.
INPUT_SHARE = 0.34

# The Kindle writers take this function when they are imported.
palmdoc.compress_doc = compress
# What is loaded here is not loaded again for each book.
TRANSFORMS = ("flatcss", "structure", "jacket", "metadata", "split", "guide", "page_margin", "trimmanifest")
MODULES = ("oeb.reader", "oeb.polish.css", "metadata.epub", "mobi.writer8.main", "mobi.writer2.resources")
for module in (*MODULES, *(f"oeb.transforms.{one}" for one in TRANSFORMS)):
    importlib.import_module(f"calibre.ebooks.{module}")
html_css_stylesheet()
gc.freeze()


class Request(TypedDict):
    title: str
    source: str
    target: str
    settings: dict[str, object]


def has_title(book: Path) -> bool:
    # Otherwise calibre starts a browser to draw a cover for a book that has none.
    with book.open("rb") as stream, quick_metadata:
        metadata = get_file_type_metadata(stream, book.suffix[1:])
    return book.suffix != ".txt" and not metadata.is_null("title") and metadata.title != book.stem


def adapt_after_reading(plumber: Plumber, target: str) -> None:
    finish_reading = plumber.input_plugin.postprocess_book

    def finish_and_adapt(book: Any, options: Any, log: Log) -> None:
        finish_reading(book, options, log)
        adapt_book(book, options, target)

    plumber.input_plugin.postprocess_book = finish_and_adapt


def run_pipeline(book: Path, output: Path, request: Request) -> int:
    reached = 0.0

    def report(fraction: float, _message: str = "") -> None:
        nonlocal reached
        reached = fraction
        progress(fraction)

    try:
        settings = request["settings"] | ({} if has_title(book) else {"title": request["title"]})
        plumber = Plumber(str(book), str(output), Log(Log.ERROR), report_progress=report)
        plumber.merge_ui_recommendations([(*setting, OptionRecommendation.HIGH) for setting in settings.items()])
        adapt_after_reading(plumber, request["target"])
        plumber.run()
    except DRMError:
        return HAS_DRM
    except Exception:
        traceback.print_exc()
        return UNREADABLE if reached < INPUT_SHARE else FAILED
    return DONE


def convert(request: Request) -> str:
    # calibre picks formats by extension. It also shows the file's name if a title or a chapter heading is missing.
    book = Path("input").rename(f"{request['title']}.{request['source']}").resolve()
    output = Path("result", book.name).with_suffix(f".{request['target']}")
    output.parent.mkdir()
    scratch = ptempfile.base_dir()
    if (child := os.fork()) == 0:
        try:
            os._exit(run_pipeline(book, output.resolve(), request))
        finally:
            os._exit(FAILED)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    shutil.rmtree(scratch)
    if status == HAS_DRM:
        raise Refusal("unsupported_conversion", "This book is locked by DRM, which is unsupported. Use a copy without.")
    if status == UNREADABLE:
        raise damaged_file(request["source"].upper())
    if status != DONE:
        raise RuntimeError(f"calibre ended with status {status}.")
    return str(output)


serve(convert)
