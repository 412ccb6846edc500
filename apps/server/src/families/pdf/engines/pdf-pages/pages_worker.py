"""A warm program that compresses a PDF, or completes a PDF/A file."""

from collections.abc import Callable
from typing import Any

from filewright_worker import serve
from pdfa import complete_pdfa, prepare_pdfa
from shrink_pdf import shrink, without_location

TASKS: dict[str, Callable[[dict[str, Any]], object]] = {
    "shrink": shrink,
    "without_location": without_location,
    "prepare_pdfa": prepare_pdfa,
    "complete_pdfa": complete_pdfa,
}

serve(lambda request: TASKS[request["task"]](request))
