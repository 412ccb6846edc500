"""Writes a Type 1 font with some of its glyphs."""

import re
from itertools import accumulate

from fontTools.encodings.StandardEncoding import StandardEncoding

from letters.glyph_names import Usage, wanted_glyphs

FONT_KEY, GLYPH_KEY = 55665, 4330
ENDING = b"\n" + (b"0" * 64 + b"\n") * 8 + b"cleartomark\n"
ENCODED = re.compile(rb"dup\s+(\d+)\s*/(\S+)\s+put\s*")
GLYPH_LIST = re.compile(rb"/CharStrings\s+\d+\s+dict\s+dup\s+begin\s*")
GLYPH_START = re.compile(rb"/(\S+)\s+(\d+)\s+\S+ ")
GLYPH_END = re.compile(rb"\s*(?:noaccess\s+def|[^\s/]+)\s*")
NUMBER = re.compile(rb"\xff....|[\xf7-\xfe].|.", re.DOTALL)
# The operator that builds a letter from two others.
ACCENTED = b"\x0c\x06"


def _decrypted(cipher: bytes, key: int) -> bytes:
    keys = accumulate(cipher, lambda last, byte: ((byte + last) * 52845 + 22719) & 0xFFFF, initial=key)
    return bytes([byte ^ each >> 8 for byte, each in zip(cipher, keys, strict=False)])


def _encrypted(plain: bytes, key: int) -> tuple[bytes, int]:
    """Also returns the key for what follows. fontTools takes five times as long."""
    cipher = bytearray()
    for byte in plain:
        cipher.append(hidden := byte ^ key >> 8)
        key = ((hidden + key) * 52845 + 22719) & 0xFFFF
    return bytes(cipher), key


class Type1:
    def __init__(self, data: bytes) -> None:
        self._clear, cipher = re.split(rb"(?<=currentfile eexec)[ \t\r\n]+", data, maxsplit=1)
        if digits := re.match(rb"(?:[0-9A-Fa-f]{2}\s*){8,}", cipher):
            cipher = bytes.fromhex(digits[0].decode())
        private = _decrypted(cipher, FONT_KEY)
        [at] = [match.end() for match in GLYPH_LIST.finditer(private)]
        # The cipher runs on from byte to byte, so only what follows this part has to be encrypted again.
        self._start, self._key = _encrypted(private[:at], FONT_KEY)
        padding = re.search(rb"/lenIV\s+(-?\d+)", private[:at])
        self._padding = int(padding[1]) if padding else 4
        self._glyphs: dict[str, tuple[bytes, bytes]] = {}
        while (start := GLYPH_START.match(private, at)) and (
            end := GLYPH_END.match(private, start.end() + int(start[2]))
        ):
            self._glyphs[start[1].decode("latin-1")] = private[at : end.end()], private[start.end() : end.start()]
            at = end.end()
        self._end = private[at : private.index(b"closefile", at)] + b"closefile\n"
        if not self._end.startswith(b"end"):
            raise ValueError("The list of glyphs has something else in it.")
        codes = {int(code): name.decode("latin-1") for code, name in ENCODED.findall(self._clear)}
        self._encoding = [codes.get(code, ".notdef") for code in range(256)]
        self._parts: dict[str, list[str]] = {}

    def _parts_of(self, name: str) -> list[str]:
        if name not in self._parts:
            program = self._glyphs[name][1]
            if self._padding >= 0:
                program = _decrypted(program[:50], GLYPH_KEY)[self._padding :]
            codes = NUMBER.findall(program[:40].partition(ACCENTED)[0])[-2:] if ACCENTED in program[:40] else []
            numbers = (code[0] - 139 if len(code) == 1 else code[-1] + 108 for code in codes)
            self._parts[name] = [StandardEncoding[number % 256] for number in numbers]
        return self._parts[name]

    def written(self, usage: Usage) -> tuple[list[bytes], set[str]]:
        """Returns the font's three parts, and the names of its glyphs."""
        kept = wanted_glyphs(list(self._glyphs), self._encoding, usage)
        kept |= {part for name in kept for part in self._parts_of(name) if part in self._glyphs}
        clear = ENCODED.sub(lambda match: match[0] if match[2].decode("latin-1") in kept else b"", self._clear)
        rest = b"".join(self._glyphs[name][0] for name in sorted(kept)) + self._end
        return [clear + b"\n", self._start + _encrypted(rest, self._key)[0], ENDING], kept
