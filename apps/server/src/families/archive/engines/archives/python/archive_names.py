"""Decodes the names of an archive that does not state their encoding."""

import codecs
from typing import Any

from filewright_worker import Refusal

# The code pages that systems have written file names in. The detectors made for the web lack those of DOS.
NAME_ENCODINGS = [
    *("utf-8", "cp437", "cp850", "cp852", "cp857", "cp866", "cp737", "cp862", "cp874"),
    *("cp1251", "cp1252", "cp1256", "cp932", "euc-jp", "gb18030", "big5hkscs", "cp949"),
]


def check_encoding(encoding: str) -> None:
    try:
        b"a".decode(encoding, "replace")
    except (LookupError, UnicodeError):
        message = f"The encoding “{encoding}” is unknown. Try one such as cp437, shift_jis or gbk."
        raise Refusal("invalid_request", message) from None


def guess_encoding(sample: bytes) -> str:
    # Most archives never need the detector, and the worker forks faster without it.
    import chardet

    return chardet.detect(sample, include_encodings=NAME_ENCODINGS)["encoding"] or "cp437"


def decode_names(rows: list[dict[str, Any]], given: str | None) -> str | None:
    """Returns the encoding, if it had to be guessed."""
    places = [(row, key) for row in rows for key in ("name", "target") if isinstance(row.get(key), bytes)]
    sample = b"\n".join(row[key] for row, key in places if not row[key].isascii())
    encoding = given or (guess_encoding(sample) if sample else "utf-8")
    for row, key in places:
        row[key] = row[key].decode(encoding, "replace")
    return None if given or codecs.lookup(encoding).name == "utf-8" else encoding
