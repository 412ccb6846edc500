"""Spells a chart's number or date by its Excel format code."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal

TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|y+|m+|d+|h+|s+|[#0?.][#0?,.]*(?:e[+-]0+)?|.', re.I | re.S)
DATE_PART = re.compile(r"y+|m+|d+|h+|s+|am/pm|\[(h+|m+|s+)\]", re.I)
DIGITS = re.compile(r"general|[.,]*[#0?].*", re.I)
NAMES = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "mmmmm": "%b", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}
SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
# These codes stand for the short date of the viewer's country, so they get a spelling that no country misreads.
LOCAL_DATES = {"m/d/yyyy": "yyyy-mm-dd", "mm-dd-yy": "yyyy-mm-dd", "m/d/yyyy h:mm": "yyyy-mm-dd hh:mm"}
LAST_DAY = 2_957_000
EXACT = Context(prec=400)


def literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": "", "[": "", "@": ""}.get(token[0], token)


def spell_date(days: float, tokens: list[str], starts_in_1904: bool) -> str:
    seconds = round(days * 86_400)
    moment = (datetime(1904, 1, 1) if starts_in_1904 else datetime(1899, 12, 30)) + timedelta(seconds=seconds)
    parts = {index: token.lower() for index, token in enumerate(tokens) if DATE_PART.fullmatch(token)}
    hour = (moment.hour - 1) % 12 + 1 if "am/pm" in parts.values() else moment.hour
    numbers = {"y": moment.year, "m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    words, order = list(map(literal, tokens)), ["", *parts.values(), ""]
    for (index, part), before, after in zip(parts.items(), order, order[2:], strict=False):
        if part in NAMES:
            words[index] = moment.strftime(NAMES[part])
        elif part[0] == "[":
            words[index] = str(seconds // SECONDS_IN[part[1]])
        else:
            is_minute = part[0] == "m" and (before.startswith(("h", "[h")) or after.startswith("s"))
            words[index] = f"{moment.minute if is_minute else numbers[part[0]]:0{len(part)}}"
    return "".join(words)


def spell_digits(value: float, pattern: str) -> str:
    if pattern == "general":
        return f"{value:.15g}"
    digits, _, exponent = pattern.partition("e")
    whole, _, fraction = digits.rstrip(",").partition(".")
    if exponent:
        return f"{value:.{len(fraction)}E}"
    # Each comma at the end stands for thousands.
    scaled = Decimal(f"{value:.15g}").scaleb(-3 * (len(digits) - len(digits.rstrip(","))))
    rounded = scaled.quantize(Decimal(1).scaleb(-len(fraction[:30])), ROUND_HALF_UP, EXACT)
    before, _, after = f"{rounded:{',' if ',' in whole else ''}f}".partition(".")
    return f"{before.zfill(whole.count('0'))}.{after.rstrip('0').ljust(fraction.count('0'), '0')}".rstrip(".")


def spell(stored: str, code: str, starts_in_1904: bool = False) -> str:
    """A code that this cannot follow, such as one with conditions or a fraction, gives the plain number."""
    if not re.fullmatch(r"[-+]?\d*\.?\d+([eE][-+]?\d{1,2})?", stored):
        return stored
    value = float(stored)
    sections: list[list[str]] = [[]]
    for token in TOKEN.findall(LOCAL_DATES.get(code, code)):
        sections.append([]) if token == ";" else sections[-1].append(token)
    has_own_sign = value < 0 and len(sections) > 1 and sections[1] != ["@"]
    tokens = sections[1 if has_own_sign else 0]
    if any(map(DATE_PART.fullmatch, tokens)) and 0 <= value < LAST_DAY:
        return spell_date(value, tokens, starts_in_1904)
    patterns = list(filter(DIGITS.fullmatch, tokens))
    if len(patterns) != 1 or re.search(r"\[[<>=]", code):
        return spell_digits(value, "general")
    digits = spell_digits(abs(value) * (100 if "%" in tokens else 1), patterns[0].lower())
    text = "".join(digits if token == patterns[0] else literal(token) for token in tokens).strip()
    # Some charts hide the minus sign, or show it only by a colour.
    return f"-{text}" if value < 0 and not re.search(r"[-−(▲△]", text) else text
