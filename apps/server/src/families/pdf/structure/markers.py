"""Recognises the bullet or number at the start of a line."""

import re
from dataclasses import replace
from typing import Any

from bidi_order import is_right_to_left
from geometry import box_of
from glyphs import Box
from model import Marker
from text_lines import Line, Run, raw_text

BULLETS = "•◦▪▫■●○‣⁃∙➢➣➤►▶▸❖⬧◆◇♦・\ue000-\uf8ff"
BULLET = re.compile(rf"\s*([{BULLETS}]|[□\ufffd](?=\s(?!\s*\ufffd)))\s*(?=\S)")
# These are punctuation too, so they count as bullets only in the company of others.
DASH = re.compile(r"\s*([-–*·])\s+(?!\1)(?=\S)")
NUMBER = r"\d{1,3}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6}"
NUMBERED = re.compile(rf"\s*(\(({NUMBER})\)|({NUMBER})[.)])\s+(?=\S)")
# Unlike a bullet, a box or a tick has a meaning, so it stays in the text.
CHECKED = re.compile(r"\s*[☐☑☒❏❑❒✓✔✗✘]")
# What may stand apart from the text that it introduces: also "2.1", "[7]" and a footnote's label.
LONE_MARKER = re.compile(
    rf"[{BULLETS}o*·□\ufffd☐☑☒✓✔–-]|\(?(?:{NUMBER})[.)]|\d{{1,2}}(?:\.\d{{1,2}})+\.?|\[\d{{1,3}}\]"
)
ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10}
# In ems.
LETTER_WIDTH, SPACE_WIDTH = 0.45, 0.3
SMALLEST_DOT, LARGEST_DOT, FARTHEST_DOT = 0.15, 0.55, 1.8
# More small shapes than this are a chart or a map.
MAX_DOTS = 200


def roman_value(numeral: str) -> int:
    values = [ROMAN_DIGITS[letter] for letter in numeral.lower()]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))


def _marker_match(line: Line) -> re.Match[str] | None:
    text, first = raw_text(line.runs), line.runs[0]
    if first.script:
        return None
    # Word's second bullet is the letter "o" in a font of its own.
    if first.text.strip() == "o" and "Courier" in first.font and "Courier" not in line.runs[-1].font:
        return re.match(r"\s*(o)\s*", text)
    return BULLET.match(text) or NUMBERED.match(text) or DASH.match(text)


def has_bullet(line: Line) -> bool:
    match = _marker_match(line)
    return match is not None and match.re not in (NUMBERED, DASH)


def read_marker(line: Line) -> tuple[Marker, int] | None:
    """Returns the marker and how many characters it takes. A lone "i", "v" or "x" is read as a letter."""
    if not (match := _marker_match(line)):
        return None
    text, (left, top, right, bottom) = match[1], box_of(line)
    width = LETTER_WIDTH * line.size * len(text)
    is_from_right = is_right_to_left(line.text)
    box = (right - width, top, right, bottom) if is_from_right else (left, top, left + width, bottom)
    indent = width + SPACE_WIDTH * line.size
    if line.text_start is not None:
        indent = right - line.text_start if is_from_right else line.text_start - left
    marker = Marker(text, "bullet", box, indent=indent)
    if match.re is NUMBERED:
        number = match[2] or match[3]
        if number.isdigit():
            marker.style, marker.number = "decimal", int(number)
        elif len(number) > 1:
            marker.style, marker.number = "lower-roman" if number.islower() else "upper-roman", roman_value(number)
        else:
            marker.style, marker.number = "lower-alpha" if number.islower() else "upper-alpha", ord(number) % 32
    elif text == "o":
        marker.text = "◦"
    elif text >= "\ue000":
        # The PDF does not say which character its bullet is.
        marker.text = "•"
    return marker, match.end()


def _with_dot(line: Line, dots: list[tuple[Box, str]]) -> Line:
    (left, top, right, bottom), size, baseline = box_of(line), line.size, line.origin[1]
    is_from_right = is_right_to_left(line.text)
    for (x0, y0, x1, y1), bullet in dots:
        is_level = baseline - 0.6 * size < (y0 + y1) / 2 < baseline - 0.1 * size
        gap = x0 - right if is_from_right else left - x1
        if is_level and SMALLEST_DOT * size < x1 - x0 < LARGEST_DOT * size and 0 < gap < FARTHEST_DOT * size:
            runs = [Run(f"{bullet} ", line.runs[0].font, size), *line.runs]
            box = line.box | (x0, top, x1, bottom)
            return replace(line, runs=runs, box=box, text_start=right if is_from_right else left)
    return line


def with_drawn_bullets(lines: list[Line], shapes: list[dict[str, Any]]) -> list[Line]:
    """Browsers draw a list's bullets as shapes. This writes them at the start of their lines."""
    dots = [
        (
            (x0, y0, x1, y1),
            "▪" if shape["items"][0][0] != "c" and len(shape["items"]) < 5 else "•" if "f" in shape["type"] else "◦",
        )
        for shape in shapes
        for x0, y0, x1, y1 in [shape["rect"]]
        if 1.5 < x1 - x0 < 12 and abs((x1 - x0) - (y1 - y0)) < 0.2 * (x1 - x0) and shape["items"]
        if min(shape.get("fill") or shape.get("color") or (1,)) < 0.85
    ]
    if not 0 < len(dots) <= MAX_DOTS:
        return lines
    return [line if has_bullet(line) else _with_dot(line, dots) for line in lines]
