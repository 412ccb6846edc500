"""Turns a user's bytes into text, for every worker that reads plain text."""

import codecs
import json
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZipFile

import chardetng_py
import webencodings
from filewright_worker import Refusal


def decode(data: bytes, encoding: str | None, declared: str = "") -> tuple[str, str | None]:
    """Returns the text, and the name of its encoding if that is a guess, which the caller reports.

    `encoding` is the user's choice. `declared` is the legacy encoding that the file names, as a web page does.
    """
    try:
        if encoding:
            return data.decode(encoding).removeprefix("\ufeff"), None
        # The detector gives Python's name for the Thai code page, and the web's for all others.
        detected = chardetng_py.detect(data, allow_utf8=True).replace("cp874", "windows-874")
        # A page that was saved again as UTF-8 often keeps its old declaration.
        named = None if detected == "UTF-8" else webencodings.lookup(declared)
        text, used = webencodings.decode(data, named or detected, errors="replace" if named else "strict")
        return text, None if named or used.name.startswith("utf") else used.name
    except LookupError as error:
        raise unknown_encoding(encoding) from error
    except UnicodeError as error:
        raise wrong_encoding(encoding) from error


def open_text(path: Path, encoding: str | None, declared: str = "") -> tuple[IO[str], str | None]:
    """Like `decode`, for a file that may be too large for memory. Reading it may raise a UnicodeError."""
    guessed = None
    with path.open("rb") as file:
        name = encoding or json.detect_encoding(file.read(4))
        if name == "utf-8" and not encoding:
            # The detector is slow, and learns nothing from ASCII.
            file.seek(0)
            chunks = iter(lambda: file.read(2**16) + file.readline(2**24), b"")
            sample = b"".join(islice((chunk for chunk in chunks if not chunk.isascii()), 16))
            guessed = decode(sample, None)[1]
            if guessed:
                named = webencodings.lookup(declared)
                name, guessed = (named or webencodings.lookup(guessed)).codec_info.name, None if named else guessed
    try:
        return path.open(encoding="utf-8-sig" if codecs.lookup(name).name == "utf-8" else name), guessed
    except LookupError as error:
        raise unknown_encoding(encoding) from error


def read_names_as_utf8(package: ZipFile) -> None:
    """Many programs write a name in a ZIP as UTF-8 without saying so, and Python then reads it as code page 437."""
    for entry in package.infolist():
        with suppress(UnicodeError):
            entry.filename = entry.filename.encode("cp437").decode()
    package.NameToInfo = {entry.filename: entry for entry in package.infolist()}


def unknown_encoding(encoding: str | None) -> Refusal:
    return Refusal("invalid_request", f"The encoding “{encoding}” is unknown. Try utf-8 or windows-1252.")


def wrong_encoding(encoding: str | None) -> Refusal:
    fault = f"This file is not {encoding} text" if encoding else "This file's encoding is unclear"
    return Refusal("invalid_request", f"{fault}. Set the encoding option to the one it was saved in, such as utf-16le.")
