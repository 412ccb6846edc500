"""Turns a user's bytes into text, for every worker that reads plain text."""

import chardetng_py
import webencodings
from filewright_worker import Refusal


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """Gives the text, and the encoding that it was read in: the chosen one, or else the detected one."""
    try:
        if encoding:
            return data.decode(encoding).removeprefix("\ufeff"), encoding
        # The two libraries spell the Thai code page differently.
        label = chardetng_py.detect(data, allow_utf8=True).replace("cp874", "windows-874")
        text, detected = webencodings.decode(data, label, errors="strict")
        return text, detected.name
    except LookupError as error:
        raise Refusal("invalid_request", f"The encoding “{encoding}” is unknown. Try utf-8 or windows-1252.") from error
    except UnicodeError as error:
        raise wrong_encoding(encoding) from error


def wrong_encoding(encoding: str | None) -> Refusal:
    fault = f"This file is not {encoding} text" if encoding else "This file's encoding is unclear"
    return Refusal("invalid_request", f"{fault}. Set the encoding option to the one it was saved in, such as utf-16le.")
