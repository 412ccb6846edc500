"""Tells times of day that are printed with a point, such as 6.10, from amounts."""

import re
from itertools import pairwise

from numbers_in_text import Typed

TIME = re.compile(r"([01]?\d|2[0-4])\.([0-5]\d)")
# "Time" and "hours" are not among them, as they also head 9.58 seconds and 7.50 hours.
TIME_HEADING = re.compile(
    r"\b(?:dep|arr|departs?|departure|leaves|arrives?|arrival|opens|closes|until|starts?|ends?|sunrise|sunset"
    r"|abfahrt|ankunft|uhr|uhrzeit|beginn|départ|arrivée|salida|llegada|partenza|arrivo|vertrek|aankomst|klo|kl)\b",
    re.IGNORECASE,
)
# These also head days of leave, share prices and depths, so they count only beside one of the others.
WEAK_HEADING = re.compile(r"\b(?:leave|open|from)\b", re.IGNORECASE)
AMOUNT_HEADING = re.compile(r"[$£€%]|\b(?:price|fare|fee|cost|rate|balance|amount|total|preis|prix)", re.IGNORECASE)
# Four in ten amounts have 60 or more after the point, so this many different ones without that are no chance.
MIN_UNHEADED = 10
# These do not count, as many price lists have no others.
PRICE_ENDINGS = (0, 50)
# Ratios keep to the smallest numbers.
MIN_HOURS = 3
MINUTES_OF_DAY = 24 * 60


def _minutes(texts: list[str]) -> list[int] | None:
    """None if any text with a digit is not a time."""
    found = [TIME.fullmatch(text) for text in texts if re.search(r"\d", text)]
    return [60 * int(time[1]) + int(time[2]) for time in found if time] if all(found) else None


def _runs_forward(minutes: list[int]) -> bool:
    """The last trip may end after midnight."""
    return all((after - before) % MINUTES_OF_DAY < MINUTES_OF_DAY / 3 for before, after in pairwise(minutes))


def time_columns(headings: list[str], columns: list[list[str]]) -> set[int]:
    """Their heading must say so, or they must run forward as in a timetable."""
    times = {
        x: minutes
        for x, texts in enumerate(columns)
        if not AMOUNT_HEADING.search(headings[x]) and (minutes := _minutes(texts))
    }
    forward = {x for x, minutes in times.items() if _runs_forward(minutes)}
    telling = {each for x in forward for each in times[x] if each % 60 not in PRICE_ENDINGS}
    is_varied = len(telling) >= MIN_UNHEADED and len({each // 60 for each in telling}) >= MIN_HOURS
    if is_varied and forward == set(times):
        return forward
    headed = {x for x in times if TIME_HEADING.search(headings[x])}
    return headed | {x for x in times if headed and WEAK_HEADING.search(headings[x])}


def read_printed_time(text: str) -> Typed | None:
    if not (time := TIME.fullmatch(text)):
        return None
    hours = "[h]" if time[1] == "24" else "hh" if time[1].startswith("0") and len(time[1]) == 2 else "h"
    return Typed((60 * int(time[1]) + int(time[2])) / MINUTES_OF_DAY, f'{hours}"."mm')
