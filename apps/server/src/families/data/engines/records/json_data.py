"""Reads and writes JSON and JSON Lines."""

import json
import re
from collections.abc import Callable, Iterator
from json.encoder import encode_basestring
from typing import IO

from values import LISTS, MAPS, MAX_DEPTH, LongList, Value, map_of, no_content, syntax_error, too_deep

WINDOW = 2**20
SPACE = re.compile(r"[ \t\r\n]*")
CONSTANTS = {None: "null", True: "true", False: "false"}


def members(pairs: list[tuple[str, Value]]) -> Value:
    plain = dict(pairs)
    return plain if len(plain) == len(pairs) else map_of(pairs)


# Python writes NaN and Infinity, which JSON lacks. They become text.
DECODER = json.JSONDecoder(parse_float=str.encode, parse_int=str.encode, parse_constant=str, object_pairs_hook=members)


class JsonReader:
    """The library parses each value that fits into a window of the file. Larger ones are walked here."""

    def __init__(self, file: IO[str]) -> None:
        self.file, self.text, self.at, self.line = file, "", 0, 1
        self.has_more = True

    def fill(self) -> None:
        self.line += self.text.count("\n", 0, self.at)
        more = self.file.read(max(2 * WINDOW, len(self.text) - self.at))
        self.text, self.at, self.has_more = self.text[self.at :] + more, 0, bool(more)

    def peek(self) -> str:
        while True:
            space = SPACE.match(self.text, self.at)
            self.at = space.end() if space else self.at
            if not self.has_more or len(self.text) - self.at >= WINDOW:
                return self.text[self.at : self.at + 1]
            self.fill()

    def error(self, problem: str, at: int) -> Exception:
        if not self.has_more and not self.text[at:].strip():
            problem, at = "it ends too early", len(self.text.rstrip())
        elif self.text.startswith(("//", "/*", "#", "```"), at):
            problem = "JSON allows no comments or code fences"
        elif self.text.startswith(("]", "}"), at) and self.text[:at].rstrip().endswith(","):
            problem = "a comma stands before the closing bracket"
        return syntax_error("JSON", self.line + self.text.count("\n", 0, at), problem)

    def take(self, *marks: str) -> str:
        if (mark := self.peek()) not in marks:
            raise self.error(f"{' or '.join(f'“{one}”' for one in marks)} is missing", self.at)
        self.at += 1
        return mark

    def entries(self, end: str, depth: int) -> Iterator[Value]:
        self.at += 1
        if self.peek() == end:
            self.at += 1
            return
        while True:
            if end == "}":
                if self.peek() != '"':
                    raise self.error("a key in double quotes is missing", self.at)
                key = self.value(depth)
                self.take(":")
                yield key, self.value(depth)
            else:
                yield self.value(depth)
            if self.take(",", end) == end:
                return

    def value(self, depth: int = 0) -> Value:
        if depth > MAX_DEPTH:
            raise too_deep()
        first = self.peek()
        while True:
            try:
                value, self.at = DECODER.raw_decode(self.text, self.at)
                return value
            except json.JSONDecodeError as error:
                if first in ("[", "{"):
                    break
                is_open = error.msg.startswith("Unterminated") or error.pos > len(self.text) - len(r"\ud83d\ude00")
                if first != '"':
                    raise self.error("a value is missing or misspelt", error.pos) from error
                if not (is_open and self.has_more):
                    raise self.error("a text lacks its closing quote or has a wrong escape", error.pos) from error
                self.fill()
        return (
            LongList(self.entries("]", depth + 1)).settled() if first == "[" else map_of(self.entries("}", depth + 1))
        )


def read_json(file: IO[str], is_lines: bool) -> Value:
    """Several values in a row are a list, however they are spread over the lines."""
    reader, values = JsonReader(file), LongList()
    while reader.peek():
        values.append(reader.value())
    if not values:
        raise no_content()
    first = next(iter(values))
    # A whole list of records may have been saved under the name of JSON Lines.
    is_one_line = is_lines and not (isinstance(first, LISTS) and isinstance(next(iter(first), None), dict))
    return values.settled() if is_one_line or len(values) > 1 else first


def write_value(value: Value, write: Callable[[str], object], margin: str = "") -> None:
    """`margin` is a line end and the indentation. Without it, the value is written on one line."""
    if isinstance(value, str):
        write(encode_basestring(value))
    elif isinstance(value, bytes):
        write(value.decode())
    elif isinstance(value, MAPS):
        inner, before = margin and f"{margin}  ", "{"
        for key, member in value.items():
            write(f"{before}{inner}{encode_basestring(key)}{': ' if margin else ':'}")
            write_value(member, write, inner)
            before = ","
        write(f"{margin}}}" if value else "{}")
    elif isinstance(value, LISTS):
        inner, before = margin and f"{margin}  ", "["
        for item in value:
            write(before + inner)
            write_value(item, write, inner)
            before = ","
        write(f"{margin}]" if value else "[]")
    else:
        write(CONSTANTS[value])


def json_text(value: Value) -> str:
    pieces: list[str] = []
    write_value(value, pieces.append)
    return "".join(pieces)


def write_json(value: Value, file: IO[str], is_lines: bool) -> None:
    for one in value if is_lines and isinstance(value, LISTS) else [value]:
        write_value(one, file.write, "" if is_lines else "\n")
        file.write("\n")
