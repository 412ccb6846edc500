"""Works out the numbers that Word gives to list items. They are not in the document's text."""

import re
from typing import Any

from additive_numerals import ROMAN, additive
from package import attribute, name_of


def _spelt(number: int, number_format: str) -> str:
    text = f"{number:02}" if number_format == "decimalZero" else str(number)
    if number_format.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26)
    elif number_format.endswith("Roman"):
        text = additive(number, ROMAN)
    return text.upper() if number_format.startswith("upper") else text


def _value(parent: Any, name: str) -> str:
    return attribute(parent.find(f"{{*}}{name}"), "val") or ""


class ListNumbers:
    def __init__(self, numbering: list[Any]) -> None:
        definitions = {attribute(one, "abstractNumId"): one for one in numbering if name_of(one) == "abstractNum"}
        uses = (one for one in numbering if name_of(one) == "num" and _value(one, "abstractNumId") in definitions)
        self._levels = {
            attribute(one, "numId"): definitions[_value(one, "abstractNumId")].findall("{*}lvl") for one in uses
        }
        self._counters: dict[str, dict[int, int]] = {}

    def next_label(self, paragraph: Any) -> str:
        item = paragraph.find("{*}pPr/{*}numPr")
        if item is None:
            return ""
        list_id, depth = _value(item, "numId"), int(_value(item, "ilvl") or 0)
        levels = self._levels.get(list_id, [])
        if depth >= len(levels):
            return ""
        before = self._counters.get(list_id, {})
        number = before[depth] + 1 if depth in before else int(_value(levels[depth], "start") or 1)
        counters = self._counters[list_id] = {at: before.get(at, 1) for at in range(depth)} | {depth: number}

        def spell(match: re.Match[str]) -> str:
            at = min(int(match[1]) - 1, depth)
            return _spelt(counters[at], _value(levels[at], "numFmt"))

        return re.sub("%([1-9])", spell, _value(levels[depth], "lvlText"))
