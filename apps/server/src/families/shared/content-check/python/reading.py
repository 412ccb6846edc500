"""Collects the text that a user sees in a file. The reader of each format adds to it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import TypedDict

CONTEXT_LENGTH = 24


def names(text: str) -> set[str]:
    return set(text.split())


class Role(IntEnum):
    """Where text lies inside other text, the higher role counts."""

    SHOWN = 0
    # A correct result may lack it or spell it differently, as with a page number or a formula.
    OPTIONAL = 1
    # Hidden or deleted. A result must not show it.
    HIDDEN = 2


@dataclass(frozen=True)
class Scope:
    """Which file is read, and what the conversion is meant to keep of it."""

    format: str
    is_result: bool
    source_kind: str
    target: str
    target_kind: str
    pages: list[int] | None = None
    encoding: str | None = None
    password: str | None = None


class Content(TypedDict):
    """A place is a unit and a position, such as `page 3` or `cell Stock!B2`."""

    format: str
    places: list[str]
    passages: list[str]
    optional: str
    # Each with its place and the text that comes before it.
    hidden: list[list[str]]
    error_places: list[str]
    # The number of cells whose displayed text we cannot work out, such as dates.
    unread_cells: int
    has_unsaved_values: bool


class Reading:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.error_places: list[str] = []
        self.unread_cells = 0
        self.has_unsaved_values = False
        self._places: list[str] = []
        self._passages: list[str] = []
        self._optional: list[str] = []
        self._hidden: list[list[str]] = []
        self._place = ""
        self._parts: list[str] = []
        self._interrupted: list[tuple[str, list[str]]] = []
        self._is_hiding = False
        self._paragraphs = 0

    def start(self, place: str = "") -> None:
        """Ends a passage and begins the next. One without a place is counted as a paragraph."""
        text = "".join(self._parts)
        if text and not text.isspace():
            self._places.append(self._current_place())
            self._passages.append(text)
            self._paragraphs += not self._place
        self._parts = []
        self._place = place

    def add(self, text: str | None, role: Role = Role.SHOWN) -> None:
        if not text:
            return
        if role is Role.HIDDEN:
            self._hide(text)
            return
        self._is_hiding &= text.isspace()
        if role is Role.SHOWN or self.scope.is_result:
            self._parts.append(text)
        else:
            self._optional.append(text)
            self._parts.append(" ")

    def add_passage(self, place: str, text: str, role: Role = Role.SHOWN) -> None:
        self.start(place)
        self.add(text, role)

    def add_numbered(self, unit: str, texts: Iterable[str]) -> None:
        for number, text in enumerate(texts, 1):
            self.add_passage(f"{unit} {number}", text)

    def enter_aside(self) -> None:
        """A note or a text box may be anchored inside a word, which must stay whole."""
        self._interrupted.append((self._place, self._parts))
        self._parts = []

    def leave_aside(self) -> None:
        self.start()
        self._place, self._parts = self._interrupted.pop()

    def finish(self) -> Content:
        while self._interrupted:
            self.leave_aside()
        self.start()
        if self.scope.source_kind == "slides" and self.scope.target in ("md", "txt") and not self.scope.is_result:
            self._set_repeats_aside()
        return Content(
            format=self.scope.format,
            places=self._places,
            passages=self._passages,
            optional="".join(self._optional),
            hidden=self._hidden,
            error_places=self.error_places,
            unread_cells=self.unread_cells,
            has_unsaved_values=self.has_unsaved_values,
        )

    def _set_repeats_aside(self) -> None:
        """Text keeps a footer only once, so a line that an earlier slide had is optional."""
        first_places: dict[str, str] = {}
        for index, (place, passage) in enumerate(zip(self._places, self._passages, strict=True)):
            lines = passage.splitlines()
            self._passages[index] = "\n".join(
                one for one in lines if first_places.setdefault(one.strip(), place) == place
            )

    def _current_place(self) -> str:
        return self._place or f"paragraph {self._paragraphs + 1}"

    def _hide(self, text: str) -> None:
        if not self._is_hiding:
            before = "".join(self._parts[-CONTEXT_LENGTH:])[-CONTEXT_LENGTH:]
            self._hidden.append([self._current_place(), before, ""])
            self._is_hiding = True
        # Its beginning is enough to find it again.
        if len(self._hidden[-1][2]) < 200:
            self._hidden[-1][2] += text if self._parts else f"{text} "
