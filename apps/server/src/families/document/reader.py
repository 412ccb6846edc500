"""The document family's warm worker. Each task reads `input`; those that rewrite it leave `output`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import read_binary
import read_compound
import read_package
import read_text
from document_facts import Facts, Request
from filewright_worker import serve

INPUT = Path("input")
OUTPUT = Path("output")


def inspect(request: Request) -> Facts:
    with INPUT.open("rb") as file:
        start = file.read(4)
    if start == b"PK\x03\x04":
        return read_package.inspect(INPUT, request)
    if start == read_compound.SIGNATURE:
        return read_compound.inspect(INPUT, request)
    if request["format"] in read_binary.FORMATS:
        return read_binary.inspect(INPUT, request)
    return read_text.inspect_structured(INPUT, request["format"])


def simplify(request: dict[str, Any]) -> object:
    # Imported here, since most files are only inspected.
    from word.simplify import simplify_docx

    return simplify_docx(INPUT, OUTPUT, request["engine"], request["max_bytes"])


def mend(request: dict[str, Any]) -> object:
    from word import doc_fields, mend, opendocument, rtf

    format, target = request["format"], request["target"]
    if format in ("odt", "ott", "fodt"):
        opendocument.mend_opendocument(INPUT, OUTPUT)
    elif format == "rtf":
        rtf.mend_rtf(INPUT, OUTPUT, target)
    elif format in ("doc", "dot"):
        doc_fields.freeze_doc_fields(INPUT, OUTPUT, target)
    else:
        return mend.mend_docx(INPUT, OUTPUT, target, request["max_bytes"])
    return []


TASKS: dict[str, Callable[[Any], object]] = {
    "inspect": inspect,
    "inspect_text": lambda request: read_text.inspect_plain(INPUT, request["format"]),
    "decode": lambda request: read_text.write_utf8(INPUT, OUTPUT, request["format"], request.get("encoding")),
    "decrypt": lambda request: read_compound.write_decrypted(INPUT, OUTPUT, request.get("password")),
    "unlink_rtf": lambda _: read_text.write_unlinked_rtf(INPUT, OUTPUT),
    "simplify_docx": simplify,
    "mend": mend,
}

serve(lambda request: TASKS[request["task"]](request))
