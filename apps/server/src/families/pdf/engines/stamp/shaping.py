"""Turns a line of text in any script into glyphs, with HarfBuzz."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import uharfbuzz as hb
from fontTools.unicodedata import script
from text_direction import from_left_to_right, is_right_to_left, with_levels
from typefaces import Style, Typeface, main_typeface, region_of, typeface_for

LINE_ENDS = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u2060-\u2069\ufeff\ud800-\udfff]")
FEATURES = {"kern": False, "liga": False}


class Cluster(NamedTuple):
    """Glyphs that are drawn as one, so that a reader finds their text in typing order. In the font's units."""

    typeface: Typeface
    text: str
    advance: int
    parts: tuple[tuple[int, int, int], ...]


@dataclass
class Line:
    """Measured at a size of 1."""

    clusters: list[Cluster]
    right_to_left: bool

    @property
    def width(self) -> float:
        return sum(cluster.advance / cluster.typeface.units for cluster in self.clusters)

    def ink(self) -> tuple[float, float]:
        """How far the glyphs reach above and below the baseline."""
        above = below = 0.0
        for typeface, _, _, parts in set(self.clusters):
            for glyph, _, y in parts:
                extents = typeface.font.get_glyph_extents(glyph)
                above = max(above, (y + extents.y_bearing) / typeface.units)
                below = max(below, -(y + extents.y_bearing + extents.height) / typeface.units)
        return above, below


def paragraphs_of(text: str) -> list[str]:
    return UNSEEN.sub("", LINE_ENDS.sub("\n", text)).replace("\t", " ").split("\n")


def _itemize(text: str, style: Style, right_to_left: bool) -> list[tuple[str, tuple[int, Typeface, str]]]:
    """Each character with what its run shares: level, font and script."""
    region = region_of(text)
    typeface, code = main_typeface(style), "Zyyy"
    items = []
    for character, level in with_levels(text, right_to_left):
        category = unicodedata.category(character)
        is_invisible = category == "Cf" and script(character) in ("Zyyy", "Zinh") or "\ufe00" <= character <= "\ufe0f"
        stays = category[0] in "MP" and not character.isascii() and typeface.has(character)
        if not is_invisible and not stays:
            typeface = typeface_for(character, style, region)
        if (own := script(character)) not in ("Zyyy", "Zinh"):
            code = own
        items.append((character, (level, typeface, code)))
    return items


def _letter_by_letter(cluster: Cluster) -> list[Cluster]:
    """Readers reverse right-to-left text one character at a time, so each gets a glyph. Letters share the width."""
    characters = cluster.text[::-1]
    letters = [index for index, each in enumerate(characters) if unicodedata.category(each) != "Mn"] or [0]
    share = cluster.advance // len(letters)
    pieces = [Cluster(cluster.typeface, each, share * (index in letters), ()) for index, each in enumerate(characters)]
    first = letters[0]
    pieces[first] = cluster._replace(text=characters[first], advance=cluster.advance - share * (len(letters) - 1))
    return pieces


def _shape_run(text: str, typeface: Typeface, right_to_left: bool) -> list[Cluster]:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character) for character in text])
    buffer.direction = "rtl" if right_to_left else "ltr"
    buffer.guess_segment_properties()
    # Other scripts need these features to be legible. In ASCII, each letter stays one glyph of one width.
    hb.shape(typeface.font, buffer, FEATURES if text.isascii() else None)
    glyphs = list(zip(buffer.glyph_infos, buffer.glyph_positions, strict=True))
    starts = sorted({info.cluster for info, _ in glyphs})
    ends = dict(zip(starts, [*starts[1:], len(text)], strict=True))
    clusters = []
    for start, group in groupby(glyphs, key=lambda glyph: glyph[0].cluster):
        parts, advance = [], 0
        for info, position in group:
            parts.append((info.codepoint, advance + position.x_offset, position.y_offset))
            advance += position.x_advance
        cluster = Cluster(typeface, text[start : ends[start]], advance, tuple(parts))
        clusters += _letter_by_letter(cluster) if right_to_left else [cluster]
    return clusters


def shape(text: str, style: Style, right_to_left: bool | None = None) -> Line:
    """Without `right_to_left`, the line's first letter decides its direction."""
    if right_to_left is None:
        right_to_left = is_right_to_left(text)
    runs = [
        (level, _shape_run("".join(character for character, _ in run), typeface, level % 2 == 1))
        for (level, typeface, _), run in groupby(_itemize(text, style, right_to_left), key=lambda item: item[1])
    ]
    return Line([cluster for run in from_left_to_right(runs) for cluster in run], right_to_left)
