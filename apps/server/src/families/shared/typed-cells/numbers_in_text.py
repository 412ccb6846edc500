"""Reads a number, a percentage or an amount of money, with the cell format that shows it as it was written."""

import re
from functools import lru_cache
from typing import NamedTuple

EXACT_DIGITS, MAX_EXPONENT = 15, 290
# A format with this German locale shows a decimal comma.
COMMA_LOCALE = "[$-407]"
CODES = (
    "USD EUR GBP JPY CNY RMB CHF CAD AUD NZD HKD SGD SEK NOK DKK ISK PLN CZK HUF RON BGN RUB UAH TRY INR PKR BDT "
    "IDR MYR THB VND PHP KRW TWD BRL MXN ARS CLP COP PEN ZAR NGN KES EGP AED SAR ILS"
)
SIGNS = r"[A-Z]{0,2}\$|[£¥￥€₹₩₽₪₺₫₴₦₱฿円元원]|(?:kr|Kr|Fr|Rs|Rp|руб|грн)\.?|zł|Kč|Ft|lei"
CURRENCY = f"(?:{SIGNS}|{CODES.replace(' ', '|')})"
SPACE = "[ \u00a0\u202f]"


def layout_pattern(mark: str, groups: str) -> re.Pattern[str]:
    """The pattern matches a number's shape, which is its text with each digit replaced by 0."""
    return re.compile(
        rf"(?P<before>[-−+(]?(?:(?:{CURRENCY}|%){SPACE}*[-−(]?)?)"
        rf"(?P<whole>0+|0{{1,3}}(?P<group>[{groups}'’]|{SPACE})(?:(?:000(?P=group))*|(?:00(?P=group))+)000|(?=\.0))"
        rf"(?:[{mark}](?P<decimals>0+))?(?P<exponent>[eE][+-]0{{1,3}})?"
        rf"(?P<after>\)?(?:{SPACE}?(?:{CURRENCY}|%))?[-)]?)"
    )


LAYOUTS = {".": layout_pattern(".", ","), ",": layout_pattern(",", ".")}
TO_SHAPE = str.maketrans("123456789", "0" * 9)
NOT_DIGITS = re.compile("[^0-9]")


class Typed(NamedTuple):
    value: float
    number_format: str


class Layout(NamedTuple):
    number_format: str
    # The format for zero has the sign as a literal, because a cell shows no sign before a zero.
    zero_format: str
    sign: str
    whole_digits: int
    # The power of ten by which all the digits, read as one whole number, are multiplied.
    scale: int
    exponent_length: int


def literal(text: str) -> str:
    return "".join(part if part == "%" else f'"{part}"' for part in re.split("(%)", text) if part)


def digits_format(whole: str, group: str | None, mark: str) -> str:
    if not group:
        return "0" if whole else "#"
    if group == ("." if mark == "," else ",") and f"{group}00{group}" not in whole:
        return "#,##0"
    # No format code groups by spaces, apostrophes or lakhs in every program, so each separator is a literal.
    return whole[:-1].replace("0", "#").replace(group, f'"{group}"') + "0"


@lru_cache(maxsize=10_000)
def layout_of(shape: str, mark: str) -> Layout | None:
    match = LAYOUTS[mark].fullmatch(shape)
    if not match:
        return None
    before, after, exponent = match["before"], match["after"], match["exponent"] or ""
    around = before + after
    signs = re.sub(r"[^-−+()]", "", around)
    has_two_units = all(re.search(r"[^-−+()]", side) for side in (before, after))
    if signs not in ("", "-", "−", "+", "()") or has_two_units or (exponent and (after or match["whole"] != "0")):
        return None
    decimals = len(match["decimals"] or "")
    body = digits_format(match["whole"], match["group"], mark) + ("." + "0" * decimals if decimals else "")
    body += f"E+{exponent[2:]}" if exponent else ""
    shown = literal(before) + body + literal(after)
    unsigned = literal(re.sub(r"[-−+(]", "", before)) + body + literal(re.sub(r"[-)]", "", after))
    if not signs or (signs == "-" and before.startswith("-")):
        number_format = unsigned
    else:
        number_format = f"{shown};-{unsigned}" if signs == "+" else f"{unsigned};{shown}"
    locale = COMMA_LOCALE if mark == "," and (decimals or match["group"] == ".") else ""
    return Layout(
        number_format=locale + number_format,
        zero_format=locale + shown,
        sign="" if signs in ("", "+") else "-",
        whole_digits=match["whole"].count("0"),
        scale=-decimals - (2 if "%" in around else 0),
        exponent_length=len(exponent),
    )


def read_number(text: str, mark: str) -> Typed | None:
    """`mark` is the decimal mark. Returns None unless a cell can store the number exactly and show it as written."""
    layout = layout_of(text.translate(TO_SHAPE), mark) if len(text) < 50 else None
    if not layout:
        return None
    power = layout.scale
    if layout.exponent_length:
        text, power = text[: -layout.exponent_length], power + int(text[1 - layout.exponent_length :])
    digits = text if text.isdigit() else NOT_DIGITS.sub("", text)
    is_padded = digits[0] == "0" and (layout.whole_digits > 1 or (layout.exponent_length and int(digits)))
    if is_padded or abs(power) > MAX_EXPONENT or len(digits.lstrip("0")) > EXACT_DIGITS:
        return None
    if not int(digits):
        return Typed(0, layout.zero_format)
    return Typed(float(f"{layout.sign}{digits}e{power}"), layout.number_format)
