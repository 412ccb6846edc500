"""Turns the characters of symbol fonts into Unicode.

symbol_fonts.json lists each font's characters from code 32. It follows the table of dingbat-to-unicode (Michael
Williamson, BSD-2-Clause), but maps common boxes, ticks and arrows to similar characters that ordinary fonts have.
"""

import json
from pathlib import Path

FONTS: dict[str, str] = json.loads(Path(__file__).with_name("symbol_fonts.json").read_text("utf-8"))
FONTS["symbolmt"] = FONTS["symbol mt"] = FONTS["symbol"]
FIRST_CODE = 32
PRIVATE_USE = 0xF000
UNDEFINED = "\ufffd"


def from_font(text: str, font: str) -> str:
    """Word stores such a character as its code in the font, or as that code moved to the private use area."""
    characters = FONTS.get(font.lower(), "")

    def translated(character: str) -> str:
        code = ord(character) - PRIVATE_USE
        if not 0 <= code <= 0xFF:
            code = ord(character.encode("cp1252", "ignore") or b"\0")
        found = characters[code - FIRST_CODE] if code >= FIRST_CODE and character != "\xa0" else UNDEFINED
        return character if found == UNDEFINED else found

    return "".join(map(translated, text)) if characters else text
