"""Describes the events of a calendar invitation. Times are shown in the zone that the invitation names."""

from datetime import datetime, timedelta
from typing import Any

MAX_EVENTS = 20
UNITS = {"DAILY": "day", "WEEKLY": "week", "MONTHLY": "month", "YEARLY": "year"}


def time_of(value: Any, shift: timedelta = timedelta()) -> str:
    time = value.dt + shift
    if not isinstance(time, datetime):
        return f"{time:%a}, {time.day} {time:%b %Y}"
    zone = value.params.get("TZID") or ("UTC" if time.tzinfo else "")
    return f"{time:%a}, {time.day} {time:%b %Y %H:%M}" + (f" ({zone})" if zone else "")


def people(value: Any) -> str:
    def person(one: Any) -> str:
        name, address = one.params.get("CN", ""), str(one).partition(":")[2]
        answer = one.params.get("PARTSTAT", "").lower()
        shown = f"{name} <{address}>" if name and name != address else address
        return f"{shown} ({answer})" if answer in ("accepted", "declined", "tentative") else shown

    return ", ".join(map(person, value if isinstance(value, list) else [value] if value else []))


def recurrence(rule: Any) -> str:
    parts = dict(part.split("=") for part in rule.to_ical().decode().split(";"))
    unit, interval = UNITS.get(parts.pop("FREQ", "")), parts.pop("INTERVAL", "1")
    words = [f"every {unit}" if interval == "1" else f"every {interval} {unit}s"]
    parts.pop("WKST", None)
    if days := parts.pop("BYDAY", None):
        words.append(f"on {days.replace(',', ', ')}")
    if count := parts.pop("COUNT", None):
        words.append(f"{count} times")
    if parts.pop("UNTIL", None):
        until = rule["UNTIL"][0]
        words.append(
            f"until {until.day} {until:%b %Y}" + (f"{until: %H:%M %Z}".rstrip() if isinstance(until, datetime) else "")
        )
    return ", ".join(words) if unit and not parts else str(rule.to_ical().decode())


def describe(event: Any, is_cancelled: bool) -> dict[str, str]:
    start, end = event.get("DTSTART"), event.get("DTEND")
    # A whole day's event ends on the day before the one that it names.
    shift = timedelta(days=-1 if end and not isinstance(end.dt, datetime) and end.dt != start.dt else 0)
    is_cancelled |= event.get("STATUS") == "CANCELLED"
    fields = {
        "Cancelled event" if is_cancelled else "Event": event.get("SUMMARY", "(no title)"),
        "Start": start and time_of(start),
        "End": time_of(end, shift) if end else "",
        "Duration": event["DURATION"].dt if "DURATION" in event else "",
        "Repeats": recurrence(event["RRULE"]) if "RRULE" in event else "",
        "Location": event.get("LOCATION"),
        "Organiser": people(event.get("ORGANIZER")),
        "Attendees": people(event.get("ATTENDEE")),
        "Comment": event.get("COMMENT"),
        "Description": event.get("DESCRIPTION", "").strip(),
    }
    return {label: str(value) for label, value in fields.items() if value}


def events_of(text: str) -> list[dict[str, str]]:
    """A calendar that cannot be read, or that is a whole diary, is only an attachment."""
    from icalendar import Calendar

    try:
        calendar = Calendar.from_ical(text.encode())
        events = calendar.walk("VEVENT")
        return [describe(one, calendar.get("METHOD") == "CANCEL") for one in events if len(events) <= MAX_EVENTS]
    except (ValueError, AttributeError, TypeError):
        return []
