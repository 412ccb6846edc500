"""Writes numerals whose signs are added up, as Roman ones are."""

ROMAN = {1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl"}
ROMAN |= {10: "x", 9: "ix", 5: "v", 4: "iv", 1: "i"}


def additive(number: int, signs: dict[int, str]) -> str:
    """The signs are listed from the largest down."""
    text = ""
    for worth, sign in signs.items():
        count, number = divmod(number, worth)
        text += sign * count
    return text
