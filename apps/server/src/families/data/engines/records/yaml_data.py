"""Reads and writes YAML as events, since PyYAML's own types turn `no` into false and `010` into 8."""

import re
from collections.abc import Iterator
from typing import IO, Any

import yaml
from filewright_worker import Refusal
from json_data import CONSTANTS, json_text
from text_columns import NUMBER
from values import LISTS, MAPS, MAX_DEPTH, LongList, Value, map_of, no_content, syntax_error, too_deep

WORDS = {
    spelt: value for value, word in CONSTANTS.items() for spelt in (word, word.capitalize(), word.upper())
} | dict.fromkeys(("", "~"))
TEXT_TAGS = ("!", "tag:yaml.org,2002:str", "tag:yaml.org,2002:binary")
# No version of YAML reads such text as anything else.
PLAIN_TEXT = re.compile(r"(?!(y|n|yes|no|on|off|true|false|null)\Z)[^\W\d_]", re.I)
# How many characters aliases may add: this many, or so many times the file's own.
ALIAS_ALLOWANCE, ALIAS_FACTOR = 10_000_000, 10
CHARACTERS_PER_VALUE = 10


class YamlReader:
    def __init__(self, file: IO[str], size: int) -> None:
        self.next = yaml.CBaseLoader(file).get_event
        self.anchors: dict[str, tuple[Value, int]] = {}
        self.length, self.max_length = 0, ALIAS_ALLOWANCE + size * ALIAS_FACTOR

    def until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := self.next(), end):
            yield event

    def pairs(self, depth: int) -> Iterator[tuple[str, Value]]:
        inherited: dict[str, Value] = {}
        own: set[str] = set()
        for event in self.until(yaml.MappingEndEvent):
            key, value = self.value(event, depth), self.value(self.next(), depth)
            is_scalar = isinstance(event, yaml.ScalarEvent)
            sources = value if isinstance(value, list) else [value]
            if key == "<<" and is_scalar and not event.style and all(isinstance(one, MAPS) for one in sources):
                for name, member in (pair for source in sources for pair in source.items()):
                    inherited.setdefault(name, member)
            else:
                name = event.value if is_scalar else key if isinstance(key, str) else json_text(key)
                own.add(name)
                yield name, value
        yield from (pair for pair in inherited.items() if pair[0] not in own)

    def alias(self, event: Any) -> Value:
        if event.anchor not in self.anchors:
            raise syntax_error("YAML", event.start_mark.line + 1, "an alias names no finished value before it")
        value, length = self.anchors[event.anchor]
        self.length += length
        if self.length > self.max_length:
            raise Refusal("limit_exceeded", "This file's aliases repeat too much data. Write it with fewer of them.")
        return value

    def value(self, event: Any, depth: int) -> Value:
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event)
        if depth > MAX_DEPTH:
            raise too_deep()
        before, tag = self.length, event.tag or ""
        self.length += CHARACTERS_PER_VALUE
        if isinstance(event, yaml.ScalarEvent):
            value = text = event.value
            self.length += len(text)
            if not event.style and tag not in TEXT_TAGS:
                value = text.encode() if NUMBER.fullmatch(text) else WORDS.get(text, text)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = LongList(self.value(one, depth + 1) for one in self.until(yaml.SequenceEndEvent)).settled()
        else:
            value = map_of(self.pairs(depth + 1))
        # A program's own tag, such as !Ref, carries meaning. Ruby's only name a class.
        if re.fullmatch(r"![\w.]+", tag):
            value = {tag: value}
        if event.anchor:
            self.anchors[event.anchor] = value, self.length - before
        return value


def read_yaml(file: IO[str], size: int) -> Value:
    """Several documents are a list."""
    reader, documents = YamlReader(file, size), LongList()
    try:
        for event in reader.until(yaml.StreamEndEvent):
            if isinstance(event, yaml.DocumentStartEvent) and (value := reader.value(reader.next(), 0)) is not None:
                documents.append(value)
    except yaml.MarkedYAMLError as error:
        problem = (error.problem or "").replace("did not find expected", "it lacks the expected")
        raise syntax_error("YAML", (error.problem_mark.line if error.problem_mark else 0) + 1, problem) from error
    except yaml.reader.ReaderError as error:
        file.seek(0)
        line = next((number for number, text in enumerate(file, 1) if yaml.reader.Reader.NON_PRINTABLE.search(text)), 1)
        raise syntax_error("YAML", line, "it has a control character") from error
    if not documents:
        raise no_content()
    return documents.settled() if len(documents) > 1 else next(iter(documents))


def spelling_of(number: str) -> str:
    """YAML 1.1 takes an exponent only after a point, and with a sign."""
    digits, _, exponent = number.lower().partition("e")
    return f"{digits}{'' if '.' in digits else '.0'}e{int(exponent):+}" if exponent else digits


def emit_value(value: Value, emit: Any) -> None:
    if isinstance(value, str):
        style = '"' if re.search("[\x85\u2028\u2029]", value) else "|" if "\n" in value else None
        emit(yaml.ScalarEvent(None, None, (bool(PLAIN_TEXT.match(value)), True), value, style=style))
    elif isinstance(value, MAPS):
        emit(yaml.MappingStartEvent(None, None, True))
        for key, member in value.items():
            emit_value(key, emit)
            emit_value(member, emit)
        emit(yaml.MappingEndEvent())
    elif isinstance(value, LISTS):
        emit(yaml.SequenceStartEvent(None, None, True))
        for item in value:
            emit_value(item, emit)
        emit(yaml.SequenceEndEvent())
    else:
        text = spelling_of(value.decode()) if isinstance(value, bytes) else CONSTANTS[value]
        emit(yaml.ScalarEvent(None, None, (True, False), text))


def write_yaml(value: Value, file: IO[str]) -> None:
    emit = yaml.CBaseDumper(file, allow_unicode=True, width=-1).emit
    emit(yaml.StreamStartEvent())
    emit(yaml.DocumentStartEvent())
    emit_value(value, emit)
    emit(yaml.DocumentEndEvent())
    emit(yaml.StreamEndEvent())
