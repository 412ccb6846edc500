"""How a workbook's number looks in its cell, where its format is plain enough to tell."""

import re
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache

from reading import Reading, Role

DECORATION = re.compile(r'"[^"\d]*"|\[\$[^\]]*\]|\[[A-Za-z]{3,}\]|[\\_*].|[\s()$€£¥+-]')
FIXED = re.compile(r"(#,##|#*)0(?:\.(0+))?(%?)")
# Calc shows longer whole numbers with an exponent.
LONGEST_GENERAL = 1e9


@lru_cache(maxsize=1000)
def fixed_format(code: str) -> tuple[str, int, bool] | None:
    """The grouping, the decimals and whether it is a percentage."""
    sections = {DECORATION.sub("", section) for section in code.split(";")[:2]}
    match = FIXED.fullmatch(sections.pop()) if len(sections) == 1 else None
    return ("," if "," in match[1] else "", len(match[2] or ""), bool(match[3])) if match else None


def shown(value: float, code: str) -> str | None:
    if code.lower() == "general":
        # Other numbers are rounded to suit their column's width.
        return str(int(value)) if value.is_integer() and abs(value) < LONGEST_GENERAL else None
    fixed = fixed_format(code)
    if not fixed or value == 0 or abs(value) >= 1e13 or fixed[1] > 10:
        return None
    grouping, decimals, is_percentage = fixed
    exact = Decimal(f"{value:.15g}") * (100 if is_percentage else 1)
    return f"{exact.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP):{grouping}f}{'%' if is_percentage else ''}"


def add_number(reading: Reading, place: str, value: float, code: str, role: Role) -> None:
    text = shown(value, code)
    # A format may add a sign or a unit, or group digits as another country does.
    reading.unread_cells += text is None or code.lower() != "general"
    reading.add_passage(place, text or f"{value:.15g}", role if text else max(role, Role.OPTIONAL))


def column_name(index: int) -> str:
    """Counts from 0."""
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def sheet_role(reading: Reading, is_hidden: bool, has_print_area: bool) -> Role:
    if is_hidden:
        return Role.HIDDEN
    return Role.OPTIONAL if has_print_area and reading.scope.target_kind != "sheet" else Role.SHOWN
