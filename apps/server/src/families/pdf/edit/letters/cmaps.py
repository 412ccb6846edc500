"""Reads and cuts down the encodings of composite fonts whose codes are not their CIDs."""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from pikepdf import Object, Stream
from pymupdf import mupdf

from letters.font_tables import CMAP_BLOCK, HEX

LONGEST_CODE = 4
# In the other named encodings, no code is the start of a longer one.
TWO_BYTE_NAMES = re.compile(r"UCS2|UTF16|^[HV]$|^(?:Add|Ext|NWP|78|GB|GBT|KSC|CNS\d)-[HV]$")


@lru_cache(maxsize=16)
def _embedded(cmap: bytes) -> Callable[[bytes], int]:
    if b"usecmap" in cmap:
        raise ValueError("The encoding builds on another.")
    blocks = b" ".join(re.findall(rb"begincid(?:char|range)(.*?)endcid", cmap, re.DOTALL))
    found = re.findall(rb"%b(?:%b)?(\d+)" % (HEX, HEX), blocks)
    runs = [(bytes.fromhex(low.decode()), bytes.fromhex((high or low).decode()), int(cid)) for low, high, cid in found]

    @cache
    def cid_of(code: bytes) -> int:
        within = ((low, cid) for low, high, cid in reversed(runs) if len(low) == len(code) and low <= code <= high)
        return next((cid + int.from_bytes(code, "big") - int.from_bytes(low, "big") for low, cid in within), -1)

    return cid_of


def _named(name: str) -> Callable[[bytes], int]:
    try:
        cmap = mupdf.pdf_load_system_cmap(name)
    except mupdf.FzErrorBase as error:
        raise ValueError("The encoding is unknown.") from error
    unit = 4 if "UTF32" in name else 2 if TWO_BYTE_NAMES.search(name) else 1
    return lambda code: -1 if len(code) % unit else int(mupdf.pdf_lookup_cmap(cmap, int.from_bytes(code, "big")))


def cids_in(encoding: Object, texts: Iterable[bytes]) -> dict[bytes, int]:
    """The CID of each code that is shown. Raises `ValueError` for a code that the encoding lacks."""
    cid_of = _embedded(encoding.read_bytes()) if isinstance(encoding, Stream) else _named(str(encoding)[1:])
    cids: dict[bytes, int] = {}
    for text in texts:
        at = 0
        while at < len(text):
            codes = (text[at : at + length] for length in range(1, LONGEST_CODE + 1))
            if (code := next((each for each in codes if each in cids or cid_of(each) >= 0), None)) is None:
                raise ValueError("A code has no glyph.")
            cids[code] = cid_of(code)
            at += len(code)
    return cids


def with_only(cmap: bytes, kind: bytes, values: dict[bytes, bytes]) -> bytes:
    """Replaces the entries of one kind, `cid` or `bf`, with these values of codes."""
    pairs = [b"<%b> %b" % (code.hex().encode(), value) for code, value in sorted(values.items())]
    blocks = [pairs[at : at + CMAP_BLOCK] for at in range(0, len(pairs), CMAP_BLOCK)]
    entries = b"".join(
        b"%d begin%bchar\n%b\nend%bchar\n" % (len(each), kind, b"\n".join(each), kind) for each in blocks
    )
    rest = re.sub(rb"\d+\s+begin%b(char|range).*?end%b\1\s*" % (kind, kind), b"", cmap, flags=re.DOTALL)
    return rest.replace(b"endcmap", entries + b"endcmap", 1)
