"""Applies Unicode's bidirectional algorithm to a line."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import Any, TypeVar

from bidi import algorithm

Item = TypeVar("Item")
BRACKETS = {"(": ")", "[": "]", "{": "}"}
DIRECTIONS = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


def is_right_to_left(text: str) -> bool:
    return bool(algorithm.get_base_level(text))


def _resolve_brackets(characters: list[dict[str, Any]], base: str) -> None:
    """Rule N0, which the library lacks: the two brackets of a pair get the same direction."""
    opened: list[int] = []
    pairs = []
    for index, character in enumerate(characters):
        if character["ch"] in BRACKETS:
            opened.append(index)
        elif opened and BRACKETS[characters[opened[-1]]["ch"]] == character["ch"]:
            pairs.append((opened.pop(), index))
    for start, end in sorted(pairs):
        sides = [DIRECTIONS.get(each["type"]) for each in characters[:end]]
        if any(sides[start:]):
            before = next((side for side in reversed(sides[:start]) if side), base)
            characters[start]["type"] = characters[end]["type"] = base if base in sides[start:] else before


def with_levels(text: str, right_to_left: bool) -> list[tuple[str, int]]:
    """Each character with its level. An odd level runs from right to left."""
    if not right_to_left and not any(unicodedata.bidirectional(each) in ("R", "AL", "AN") for each in text):
        return [(character, 0) for character in text]
    storage = algorithm.get_empty_storage()
    storage.update(base_level=int(right_to_left), base_dir="R" if right_to_left else "L")
    # The library drops the characters that join or separate letters, so they pass as marks on the letter before.
    algorithm.get_embedding_levels(text.replace("\u200c", "\u0300").replace("\u200d", "\u0300"), storage)
    for entry, character in zip(storage["chars"], text, strict=True):
        # A character that is newer than Python's tables has no type.
        entry.update(ch=character, type=entry["type"] or "ON")
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    _resolve_brackets(storage["chars"], storage["base_dir"])
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    return [(entry["ch"], entry["level"]) for entry in storage["chars"]]


def from_left_to_right(runs: Sequence[tuple[int, Item]]) -> list[Item]:
    """Orders runs, each with its level, as they are shown."""
    ordered = list(runs)
    for level in range(max((level for level, _ in runs), default=0), 0, -1):
        groups = groupby([(run[0] >= level, run) for run in ordered], key=lambda marked: marked[0])
        ordered = [run for is_turned, group in groups for _, run in list(group)[:: -1 if is_turned else 1]]
    return [item for _, item in ordered]
