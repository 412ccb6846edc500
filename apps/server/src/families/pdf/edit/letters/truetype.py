"""Writes a TrueType font with some of its glyphs. A split does so for each part, for which fontTools is too slow."""

import struct
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

# The glyph of each code, by the platform and encoding of the table.
Cmaps = dict[tuple[int, int], dict[int, int]]

COPIED_TABLES = (b"cvt ", b"fpgm", b"prep", b"name", b"OS/2")
SYMBOL_BASE = 0xF000
WINDOWS_SYMBOL, MACINTOSH = (3, 0), (1, 0)
MOST_CMAP_ENTRIES = 8000
# The flags of a part of a composite glyph.
LONG_OFFSETS, SCALE, MORE_PARTS, TWO_SCALES, MATRIX = 1, 8, 32, 64, 128


def _words(data: bytes, at: int, count: int) -> tuple[int, ...]:
    return struct.unpack_from(f">{count}H", data, at)


def _packed(*words: int) -> bytes:
    return struct.pack(f">{len(words)}H", *words)


def _with(data: bytes, at: int, word: int) -> bytes:
    return data[:at] + _packed(word) + data[at + 2 :]


def _search_fields(count: int, size: int) -> tuple[int, int, int]:
    power = count.bit_length() - 1
    return size << power, power, size * (count - (1 << power))


def _cmap_entries(data: bytes, at: int) -> Iterator[tuple[int, int]]:
    kind, _, _, first = _words(data, at, 4)
    if kind == 0:
        yield from enumerate(data[at + 6 : at + 262])
    elif kind == 6:
        yield from enumerate(_words(data, at + 10, _words(data, at + 8, 1)[0]), first)
    elif kind == 4:
        for place in range(at + 16, at + 16 + first, 2):
            end, start, delta, offset = (_words(data, place + step, 1)[0] for step in (-2, first, 2 * first, 3 * first))
            codes = range(start, min(end + 1, 0xFFFF))
            glyphs = _words(data, place + 3 * first + offset, len(codes)) if offset and codes else codes
            pairs = zip(codes, glyphs, strict=True)
            yield from ((code, (glyph + delta) & 0xFFFF) for code, glyph in pairs if glyph or not offset)


def _written_cmap(cmaps: Cmaps) -> bytes:
    header, body = _packed(0, len(cmaps)), b""
    for key, glyphs in sorted(cmaps.items()):
        header += _packed(*key) + struct.pack(">I", 4 + 8 * len(cmaps) + len(body))
        if key == MACINTOSH:
            body += _packed(6, 522, 0, 0, 256, *(glyphs.get(code, 0) for code in range(256)))
            continue
        codes = [*sorted(glyphs)[:MOST_CMAP_ENTRIES], 0xFFFF]
        deltas, count = [(glyphs.get(code, 0) - code) & 0xFFFF for code in codes], len(codes)
        body += _packed(4, 16 + 8 * count, 0, 2 * count, *_search_fields(count, 2), *codes, 0, *codes, *deltas)
        body += bytes(2 * count)
    return header + body


def _written_font(tables: dict[bytes, bytes]) -> bytes:
    header, body = _packed(1, 0, len(tables), *_search_fields(len(tables), 16)), b""
    for tag, data in sorted(tables.items()):
        padded = data + bytes(-len(data) % 4)
        checksum = sum(struct.unpack(f">{len(padded) // 4}I", padded)) & 0xFFFFFFFF
        header += struct.pack(">4sIII", tag, checksum, 12 + 16 * len(tables) + len(body), len(data))
        body += padded
    return header + body


def _parts(outline: bytes) -> Iterator[tuple[int, int]]:
    """The glyphs that an accented letter is made of, and where it names each."""
    at = 10
    flags = MORE_PARTS if len(outline) > at and outline[0] > 127 else 0
    while flags & MORE_PARTS:
        flags, part = _words(outline, at, 2)
        yield at + 2, part
        at += 8 if flags & LONG_OFFSETS else 6
        at += 2 if flags & SCALE else 4 if flags & TWO_SCALES else 8 if flags & MATRIX else 0


def tables_of(data: bytes) -> dict[bytes, bytes]:
    records = struct.iter_unpack(">4sIII", data[12 : 12 + 16 * _words(data, 4, 1)[0]])
    return {tag: data[start : start + length] for tag, _, start, length in records}


class Glyph(NamedTuple):
    outline: bytes
    metrics: bytes
    parts: list[tuple[int, int]]


class TrueType:
    def __init__(self, data: bytes) -> None:
        self._tables = tables = tables_of(data)
        self.count = _words(tables[b"maxp"], 4, 1)[0]
        if _words(tables[b"head"], 50, 1)[0]:
            self._offsets = struct.unpack_from(f">{self.count + 1}I", tables[b"loca"])
        else:
            self._offsets = tuple(2 * each for each in _words(tables[b"loca"], 0, self.count + 1))
        if list(self._offsets) != sorted(self._offsets):
            raise ValueError("The glyphs overlap.")
        # Word leaves the places of the other glyphs empty, and does not name such a font a subset.
        self.is_mostly_empty = len(set(self._offsets)) < self.count / 2
        self._glyph = cache(self._read_glyph)
        self.glyphs_of = cache(self._look_up)
        self.cmaps: Cmaps = {}
        cmap = tables.get(b"cmap") or bytes(4)
        for platform, encoding, at in struct.iter_unpack(">HHI", cmap[4 : 4 + 8 * _words(cmap, 2, 1)[0]]):
            if _words(cmap, at, 1)[0] in (0, 4, 6):
                self.cmaps[platform, encoding] = {code: glyph for code, glyph in _cmap_entries(cmap, at) if glyph}

    def _look_up(self, code: int, letters: str) -> list[int]:
        """All that a viewer might draw for a code of a simple font, which stands for one of these letters."""
        found = []
        for key, glyphs in sorted(self.cmaps.items(), key=lambda pair: pair[0] != WINDOWS_SYMBOL):
            others = letters.encode("mac-roman", "ignore") if key == MACINTOSH else map(ord, letters)
            codes = (SYMBOL_BASE + code, code, SYMBOL_BASE + 0x100 + code, SYMBOL_BASE + 0x200 + code, *others)
            found += [glyphs[each] for each in codes if each in glyphs]
        return found

    def _read_glyph(self, number: int) -> Glyph:
        outline = self._tables[b"glyf"][self._offsets[number] : self._offsets[number + 1]]
        return Glyph(outline + bytes(-len(outline) % 4), self._metrics(number), list(_parts(outline)))

    def _metrics(self, glyph: int) -> bytes:
        table, full = self._tables[b"hmtx"], _words(self._tables[b"hhea"], 34, 1)[0]
        advance, bearing = 4 * min(glyph, full - 1), 4 * glyph + 2 if glyph < full else 2 * (full + glyph)
        return (table[advance : advance + 2] + table[bearing : bearing + 2]).ljust(4, b"\0")

    def numbering(self, glyphs: set[int], is_sorted: bool) -> dict[int, int]:
        """The new number of each glyph that stays. Sorted by their outlines, glyphs tell nothing of their first use."""
        kept = {0, *(glyph for glyph in glyphs if glyph < self.count)}
        for glyph in (waiting := list(kept)):
            parts = {part for _, part in self._glyph(glyph).parts} - kept
            kept |= parts
            waiting += parts
        if not is_sorted:
            return {glyph: glyph for glyph in sorted(kept)}
        order = sorted(kept, key=lambda glyph: (glyph > 0, self._glyph(glyph).outline))
        return {glyph: number for number, glyph in enumerate(order)}

    def written(self, numbers: dict[int, int], cmaps: Cmaps) -> bytes:
        """`cmaps` has the glyphs' old numbers."""
        outlines, offsets, metrics, count = bytearray(), bytearray(), bytearray(), 0
        for glyph, number in numbers.items():
            offsets += struct.pack(">I", len(outlines)) * (number + 1 - count)
            outline, own_metrics, parts = self._glyph(glyph)
            metrics += bytes(4 * (number - count)) + own_metrics
            count = number + 1
            for at, part in parts:
                outline = _with(outline, at, numbers[part])
            outlines += outline
        old = self._tables
        tables = {tag: old[tag] for tag in COPIED_TABLES if tag in old} | {
            b"glyf": bytes(outlines) or bytes(4),
            b"loca": bytes(offsets) + struct.pack(">I", len(outlines)),
            b"hmtx": bytes(metrics),
            b"head": _with(old[b"head"][:8] + bytes(4) + old[b"head"][12:], 50, 1),
            b"hhea": _with(old[b"hhea"], 34, count),
            b"maxp": _with(old[b"maxp"], 4, count),
            # This version has no names of glyphs.
            b"post": _packed(3, 0) + old.get(b"post", b"")[4:32].ljust(28, b"\0"),
        }
        if cmaps:
            tables[b"cmap"] = _written_cmap(
                {
                    key: {code: numbers[glyph] for code, glyph in glyphs.items() if glyph in numbers}
                    for key, glyphs in cmaps.items()
                }
            )
        return _written_font(tables)
