"""Finds an installed font for each character."""

import subprocess
from dataclasses import dataclass
from functools import cache

import pymupdf
import uharfbuzz as hb
from filewright_worker import Refusal
from fontTools.unicodedata import script, script_name

# These have the widths of Arial, Times and Courier, which forms ask for and which a browser's preview uses.
FAMILIES = {"sans": "Liberation Sans,Arial", "serif": "Liberation Serif,Times", "mono": "Liberation Mono,Courier New"}
EAST_ASIAN_SCRIPTS = {"Hani", "Hira", "Kana", "Hang", "Bopo"}


@dataclass(frozen=True)
class Style:
    font: str = "sans"
    bold: bool = False


class Typeface:
    def __init__(self, data: hb.Blob, index: int, name: str) -> None:
        face = hb.Face(data, index)
        self.name = name
        self.font = hb.Font(face)
        self.units: int = face.upem

    def has(self, character: str) -> bool:
        return bool(self.font.get_nominal_glyph(ord(character)))


_fallbacks: dict[tuple[Style, str], list[Typeface]] = {}


@cache
def _load(path: str, index: int, name: str) -> Typeface:
    return Typeface(hb.Blob.from_file_path(path), index, name)


def _built_in(character: str) -> Typeface:
    """MuPDF has fonts for what a system often lacks, such as emoji without colours."""
    font = pymupdf.Font("helv")
    _, font.this = pymupdf.mupdf.fz_encode_character_with_fallback(font.this, ord(character), 0, 0)
    return Typeface(hb.Blob(font.buffer), 0, font.name)


@cache
def _match(families: str, bold: bool, character: str = "a") -> Typeface:
    pattern = f"{families}:weight={200 if bold else 80}:color=false:outline=true:charset={ord(character):x}"
    command = ["fc-match", "--format", "%{file}\n%{index}\n%{postscriptname}", pattern]
    path, index, name = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split("\n")
    return _load(path, int(index), name)


def region_of(text: str) -> str:
    """Chinese, Japanese and Korean share characters, but draw some of them differently."""
    scripts = {script(character) for character in text if not character.isascii()}
    return "JP" if scripts & {"Hira", "Kana"} else "KR" if "Hang" in scripts else "SC"


def main_typeface(style: Style) -> Typeface:
    return _match(FAMILIES[style.font], style.bold)


def typeface_for(character: str, style: Style, region: str) -> Typeface:
    if (main := main_typeface(style)).has(character):
        return main
    code = script(character)
    suffix = f"CJK {region}" if code in EAST_ASIAN_SCRIPTS or code == "Zyyy" else script_name(code)
    known = _fallbacks.setdefault((style, suffix), [])
    if found := next((each for each in known if each.has(character)), None):
        return found
    kind = "Serif" if style.font == "serif" else "Sans"
    found = _match(f"Noto {kind} {suffix},Noto Sans {suffix},Noto Sans,DejaVu Sans", style.bold, character)
    if not found.has(character) and not (found := _built_in(character)).has(character):
        message = f"No font on this server can write “{character}” (U+{ord(character):04X}) in a PDF. Leave it out."
        raise Refusal("invalid_request", message, reason="no_font", character=character)
    known.append(found)
    return found
