"""Reads a date or a time, with the cell format that shows it as it was written."""

import calendar
import re
from datetime import date

from month_names import ENGLISH, MONTH_NAMES
from numbers_in_text import Typed, literal

# Python leaves the locale at "C", so these are in English.
WEEKDAYS = list(calendar.day_name)
DAY_ZERO = date(1899, 12, 30).toordinal()
# Excel counts a 29 February 1900 that did not exist, so spreadsheets disagree about every day before it.
FIRST_SAFE_DAY = date(1900, 3, 1)
# As in Excel, 29 is 2029 and 30 is 1930.
FIRST_SHORT_YEAR = 1930

TIME = (
    r"(?P<hour>[0-9]{1,4}):(?P<minute>[0-5][0-9])(?::(?P<second>[0-5][0-9](?:\.[0-9]{1,3}|\.[0-9]{3}0+)?))?"
    r"(?P<half> ?[AP]M| ?[ap]m)?"
)
PART = r"[0-9]{1,2}|[0-9]{4}|[A-Za-zÄäÉéÛûÇç]{3,10}"
TIME_ALONE = re.compile(TIME)
DATE = re.compile(
    rf"(?:(?P<weekday>[A-Z][a-z]{{2,8}})(?P<lead>,? ))??"
    rf"(?P<a>{PART})(?P<ab>[-/. 年]|\. |년 | de )(?P<b>{PART})"
    rf"(?P<bc>[-/. 月]|[.,] |월 | de )(?P<c>{PART})(?P<end>[.日일]?)"
    rf"(?:(?P<gap>T|,? ){TIME}(?P<zone>Z| UTC|\+00(?::?00)?)?)?"
)


def read_time(match: re.Match[str], may_pass_a_day: bool) -> Typed | None:
    hour, second, half = int(match["hour"]), match["second"] or "", match["half"] or ""
    hour_format = "hh" if len(match["hour"]) == 2 else "h"
    if half:
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + (12 if half.strip().lower() == "pm" else 0)
    elif hour >= 24 or len(match["hour"]) > 2:
        if not may_pass_a_day or match["hour"].startswith("0"):
            return None
        hour_format = "[h]"
    number_format = f"{hour_format}:mm" + (":ss" + re.sub("[0-9]", "0", second[2:6]) if second else "")
    if half:
        number_format += half[:-2] + ("AM/PM" if half.isupper() else "am/pm")
    return Typed((hour * 3600 + int(match["minute"]) * 60 + float(second or 0)) / 86_400, number_format)


def order_of(match: re.Match[str], usual: str) -> str | None:
    """The order of day, month and year. `usual` is used only if the text is ambiguous."""
    a, b, c, first, second = match.group("a", "b", "c", "ab", "bc")
    if a in MONTH_NAMES:
        return "mdy"
    if b in MONTH_NAMES:
        return "ymd" if len(a) == 4 else "dmy"
    if first[0] in "年년":
        return "ymd"
    if first != second or first == " ":
        return None
    if len(a) == 4:
        return "ymd"
    if first[0] == ".":
        # No country puts the month first between dots, and 1.2.10 is a version.
        return "dmy" if len(c) == 4 or len(a + b) == 4 else None
    return usual


def read_date(text: str, usual_order: str) -> Typed | None:
    """`usual_order` is dmy, mdy or ymd."""
    if ":" in text and (time := TIME_ALONE.fullmatch(text)):
        typed = read_time(time, may_pass_a_day=True)
        return typed and typed._replace(number_format=(ENGLISH if time["half"] else "") + typed.number_format)
    match = DATE.fullmatch(text)
    order = match and order_of(match, usual_order)
    if not match or not order:
        return None
    parts = dict(zip(order, match.group("a", "b", "c"), strict=True))
    month, month_format, locale = MONTH_NAMES.get(parts["m"]) or (parts["m"], "m" * len(parts["m"]), ENGLISH)
    if len(parts["y"]) == 1 or len(parts["d"]) > 2 or (month == parts["m"] and len(parts["m"]) > 2):
        return None
    try:
        year = int(parts["y"])
        if len(parts["y"]) == 2:
            year = FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100
        day = date(year, int(month), int(parts["d"]))
    except ValueError:
        return None
    weekday = WEEKDAYS[day.weekday()]
    if day < FIRST_SAFE_DAY or match["weekday"] not in (None, weekday, weekday[:3]):
        return None
    formats = {"y": "y" * len(parts["y"]), "m": month_format, "d": "d" * len(parts["d"])}
    number_format = "".join(
        formats[part] + literal(gap) for part, gap in zip(order, match.group("ab", "bc", "end"), strict=True)
    )
    if match["weekday"]:
        number_format = ("dddd" if match["weekday"] == weekday else "ddd") + literal(match["lead"]) + number_format
    value: float = day.toordinal() - DAY_ZERO
    if match["gap"]:
        clock = read_time(match, may_pass_a_day=False)
        if not clock:
            return None
        value += clock.value
        number_format += literal(match["gap"]) + clock.number_format + literal(match["zone"] or "")
    has_words = month != parts["m"] or match["weekday"] or match["half"]
    return Typed(value, (locale if has_words else "") + number_format)
