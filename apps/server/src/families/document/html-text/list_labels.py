"""The numbers that a browser shows before the items of a list."""

from string import ascii_lowercase

from additive_numerals import ROMAN, additive
from dom import Element, Styles, name_of, parse_int, prepend_text

TYPES = {"1": "decimal", "a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
BULLETS = {"disc", "circle", "square", "none"}
NO_STYLE = {"inside", "outside", "inherit", "initial", "unset", "revert"}
ALPHABETS = {
    "alpha": ascii_lowercase,
    "greek": "αβγδεζηθικλμνξοπρστυφχψω",
    "hiragana": "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよらりるれろわゐゑをん",
    "katakana": "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヰヱヲン",
}
ZEROS = {"arabic-indic": "\u0660", "persian": "\u06f0", "devanagari": "\u0966", "bengali": "\u09e6", "thai": "\u0e50"}


def format_number(number: int, style: str) -> str:
    """An unknown style gives decimal digits, as in CSS."""
    system, text = style.removeprefix("lower-").removeprefix("upper-").replace("latin", "alpha"), ""
    if system in ALPHABETS and number > 0:
        while number:
            number, index = divmod(number - 1, len(ALPHABETS[system]))
            text = ALPHABETS[system][index] + text
    elif system == "roman" and 0 < number < 4000:
        text = additive(number, ROMAN)
    elif system in ZEROS and number >= 0:
        text = "".join(chr(ord(ZEROS[system]) + int(digit)) for digit in str(number))
    else:
        text = f"{number:02}" if system == "decimal-leading-zero" else str(number)
    return text.upper() if style.startswith("upper-") else text


def items_of(listing: Element, styles: Styles) -> list[Element]:
    return [item for item in listing if name_of(item) == "li" and styles.get(item, {}).get("display") != "none"]


def style_of(listing: Element, styles: Styles) -> str:
    """The list's `list-style-type`."""
    for element in (*items_of(listing, styles)[:1], listing):
        words = styles.get(element, {}).get("list-style-type", "").lower().split()
        if named := [word for word in words if word.replace("-", "").isalpha() and word not in NO_STYLE]:
            return named[0].replace("latin", "alpha")
        if element.get("type") in TYPES:
            return TYPES[element.get("type")]
    return "decimal" if name_of(listing) == "ol" else "disc"


def numbers_of(listing: Element, items: list[Element]) -> list[int]:
    step = 1 if listing.get("reversed") is None else -1
    number = parse_int(listing.get("start"), 1 if step > 0 else len(items)) - step
    return [number := parse_int(item.get("value"), number + step) for item in items]


def write_label(item: Element, label: str) -> None:
    """Puts a label on the first line of an item's text."""
    while not (item.text or "").strip() and len(item) and name_of(item[0]) in ("p", "div"):
        item = item[0]
    prepend_text(item, f"{label} ")
