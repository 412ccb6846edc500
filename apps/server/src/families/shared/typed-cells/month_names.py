"""The names of the months, each with the cell format and the locale that show it."""

from typing import NamedTuple

ENGLISH = "[$-409]"
# A name that several languages share is spelt alike in each, so any of their locales shows it.
NAMES = {
    ENGLISH: "January February March April May June July August September October November December",
    "[$-407]": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "[$-40C]": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "[$-C0A]": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "[$-816]": "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "[$-410]": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "[$-413]": "januari februari maart april mei juni juli augustus september oktober november december",
}
OTHER_ABBREVIATIONS = {
    ENGLISH: {"Sept": 9},
    "[$-407]": {"Mrz": 3},
    "[$-40C]": {"janv": 1, "févr": 2, "juil": 7},
    "[$-413]": {"mrt": 3},
}


class Month(NamedTuple):
    number: int
    number_format: str
    locale: str


def _month_names() -> dict[str, Month]:
    months: dict[str, Month] = {}
    for locale, names in NAMES.items():
        for number, name in enumerate(names.split(), 1):
            months.setdefault(name.lower(), Month(number, "mmmm" if len(name) > 3 else "mmm", locale))
            # In French, "jui" starts both June and July.
            if name[:3] != "jui":
                months.setdefault(name[:3].lower(), Month(number, "mmm", locale))
        for name, number in OTHER_ABBREVIATIONS.get(locale, {}).items():
            months.setdefault(name.lower(), Month(number, "mmm", locale))
    # Databases and banks write 04-MAR-26.
    return {case(name): month for name, month in months.items() for case in (str.title, str.upper, str.lower)}


MONTH_NAMES = _month_names()
