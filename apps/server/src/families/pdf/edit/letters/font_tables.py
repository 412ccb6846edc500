"""Reads and writes what a PDF says about each code of a font: its letters, its width and its glyph's name."""

import re
from collections.abc import Callable, Collection
from copy import copy
from decimal import Decimal
from typing import Any

from pdf_objects import entry, items_of
from pikepdf import Array, Dictionary, Name, Object, String

FILE_KEYS = ("/FontFile", "/FontFile2", "/FontFile3")
CMAP_START = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def"""
CMAP_END = "endcmap CMapName currentdict /CMap defineresource pop end end"
CMAP_BLOCK = 100
CODE_COUNT = 2**16
HEX = rb"<([0-9A-Fa-f\s]*)>\s*"


def _bytes(digits: bytes) -> bytes:
    return bytes.fromhex(digits.decode())


def _number(digits: bytes) -> int:
    return int.from_bytes(_bytes(digits), "big")


def read_letters(cmap: bytes) -> dict[int, bytes]:
    """In UTF-16."""
    if b"usecmap" in cmap or b"begincid" in cmap:
        raise ValueError("The letters are given in another way.")
    letters: dict[int, bytes] = {}
    for kind, block in re.findall(rb"beginbf(char|range)(.*?)endbf", cmap, re.DOTALL):
        if kind == b"char":
            letters |= {_number(code): _bytes(text) for code, text in re.findall(HEX * 2, block)}
            continue
        for low, high, text, texts in re.findall(HEX * 2 + rb"(?:%b|\[([^]]*)\])" % HEX, block):
            span = range(_number(low), min(_number(high) + 1, CODE_COUNT))
            letters |= dict(zip(span, map(_bytes, re.findall(HEX, texts)), strict=False))
            if length := len(_bytes(text)):
                shift = _number(text) - span.start
                letters |= {code: ((code + shift) % 256**length).to_bytes(length, "big") for code in span}
    return letters


def written_letters(letters: dict[int, bytes], code_length: int) -> bytes:
    digits = 2 * code_length
    pairs = [f"<{code:0{digits}x}> <{text.hex()}>" for code, text in sorted(letters.items())]
    lines = [CMAP_START, f"1 begincodespacerange <{'0' * digits}> <{'f' * digits}> endcodespacerange"]
    for block in (pairs[at : at + CMAP_BLOCK] for at in range(0, len(pairs), CMAP_BLOCK)):
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    return "\n".join([*lines, CMAP_END]).encode()


def _written(value: Any) -> bytes:
    """Without references. pikepdf takes far longer to hand over an array's numbers one by one."""
    if not isinstance(value, Array):
        return str(value if isinstance(value, int | Decimal) else 0).encode()
    written = bytes(value.unparse(resolved=True))
    return b"[%b]" % b" ".join(map(_written, items_of(value))) if b"R" in written else written


def read_width_runs(written: bytes) -> dict[int, bytes]:
    """Those of a composite font, which often lists thousands."""
    widths: dict[int, bytes] = {}
    runs = re.findall(rb"(\d+)\s*(?:\[([^]]*)\]|\s(\d+)\s+([-.\d]+))", written[1:-1])
    for first, listed, last, width in runs:
        widths.update(enumerate(listed.split(), int(first)))
        widths |= dict.fromkeys(range(int(first), min(int(last or -1) + 1, CODE_COUNT)), width)
    return widths


def read_widths(face: Dictionary, read_runs: Callable[[bytes], dict[int, bytes]]) -> dict[int, bytes]:
    """The list of a composite font may be packed."""
    if "/Widths" in face:
        return dict(enumerate(_written(face.Widths)[1:-1].split(), int(entry(face, "/FirstChar") or 0)))
    widths = entry(face, "/W")
    return read_runs(bytes(widths) if isinstance(widths, String) else _written(widths))


def write_widths(face: Dictionary, widths: dict[int, bytes]) -> None:
    if "/Widths" in face:
        face.FirstChar, face.LastChar = first, last = min(widths, default=0), max(widths, default=0)
        missing = _written(entry(face, "/FontDescriptor", "/MissingWidth"))
        face.Widths = Object.parse(b"[%b]" % b" ".join(widths.get(code, missing) for code in range(first, last + 1)))
    elif "/W" in face:
        face.W = Object.parse(b"[%b]" % b" ".join(b"%d[%b]" % pair for pair in sorted(widths.items())))


def read_names(font: Dictionary) -> dict[int, Name]:
    names, code = {}, 0
    for item in items_of(entry(font, "/Encoding", "/Differences")):
        if isinstance(item, Name):
            names[code], code = item, code + 1
        elif isinstance(item, int):
            code = item
    return names


def keep_names(font: Dictionary, names: dict[int, Name], codes: Collection[int]) -> None:
    """A Type 3 font also loses the drawings of the other glyphs."""
    kept = {code: name for code, name in sorted(names.items()) if code in codes}
    if len(kept) == len(names):
        return
    font.Encoding = copy(font.Encoding)
    font.Encoding.Differences = [each for pair in kept.items() for each in pair]
    if isinstance(drawings := entry(font, "/CharProcs"), Dictionary):
        font.CharProcs = drawings = copy(drawings)
        shown = {name.unparse() for name in kept.values()}
        for name in names.values():
            if name.unparse() not in shown and name in drawings:
                del drawings[name]
