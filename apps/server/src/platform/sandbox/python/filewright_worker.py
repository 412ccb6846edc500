"""The loop of a warm Python program: one JSON request a line in, JSON messages out."""

import errno
import gc
import json
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

# Standard output carries the replies, so whatever an engine prints goes to standard error.
_replies = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)


class Refusal(Exception):
    """An error for the user: a code of the protocol, and a sentence that names the cause."""

    def __init__(self, code: str, message: str, **params: str | int) -> None:
        super().__init__(message)
        self.reply = {"code": code, "error": message, **({"params": params} if params else {})}


def damaged_file(format_name: str) -> Refusal:
    message = f"This {format_name} file is damaged or cut off. Save or download it again, then retry."
    return Refusal("damaged_file", message, format=format_name)


@contextmanager
def errors_mean_damage(format_name: str) -> Iterator[None]:
    """For libraries that raise many kinds of error for a damaged file. Failures of the machine pass through."""
    try:
        yield
    except Exception as error:
        if isinstance(error, Refusal | MemoryError | ImportError) or getattr(error, "errno", None) == errno.ENOSPC:
            raise
        raise damaged_file(format_name) from error


def _send(**message: object) -> None:
    print(json.dumps(message), file=_replies, flush=True)


def progress(fraction: float) -> None:
    _send(type="progress", fraction=fraction)


def serve(handle: Callable[[Any], object]) -> None:
    """Calls `handle` in each request's folder. Any exception but a Refusal restarts the program."""
    home = os.getcwd()
    # Otherwise each full collection would walk the imported modules, and a fork would copy their pages.
    gc.freeze()
    _send(type="ready")
    for line in sys.stdin:
        request = json.loads(line)
        os.chdir(request["folder"])
        reply: dict[str, object]
        try:
            reply = {"type": "result", "value": handle(request["body"])}
        except Refusal as refusal:
            reply = {"type": "refusal", "reply": refusal.reply}
        except Exception:
            reply = {"type": "failure", "detail": traceback.format_exc()}
        os.chdir(home)
        _send(**reply)
