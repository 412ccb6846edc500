"""The worker's request and reply."""

from typing import TypedDict

from optional_keys import NotRequired


class Request(TypedDict):
    name: str
    format: str
    target: str
    service: str
    load: dict[str, str]
    store: dict[str, str]
    pdf: NotRequired[dict[str, object]]
    paper: NotRequired[str]
    reports_fonts: bool
    has_formulas: bool
    has_raised_text: bool
    has_cell_fonts: bool
    recalculate: bool
    separator: str
    keep_formula_text: bool
    keep_hidden_cells: bool
    short_date: NotRequired[str]
    keeps_pictures: bool


class Output(TypedDict):
    file: str
    label: NotRequired[str]
    pictures: NotRequired[list[str]]


class Reply(TypedDict):
    outputs: list[Output]
    pages: NotRequired[int]
    has_formula_text: NotRequired[bool]
    lacks_hidden_cells: NotRequired[bool]
    replaced_fonts: NotRequired[list[str]]
    replaced_formulas: NotRequired[dict[str, str | int]]
