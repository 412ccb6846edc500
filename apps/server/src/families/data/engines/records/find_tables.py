"""Finds the records in a file's data, and the other fields around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from column_names import Keys, name_of
from filewright_worker import Refusal
from flatten import Table, cell_of, flatten, has_records
from values import LISTS, MAPS, NESTED, LongList, LongMap, Value

OTHER_FIELDS = "Other fields"
# The fields with which an API or an export describes its reply.
ABOUT_THE_REPLY = re.compile(
    r"(odata|xmlns|xsi|meta|metadata|pages?|paging|pagination|total|next|prev|previous|num|generated|exported)(_.*)?"
    r"|(.*_)?(count|cursor|token|version|page)|has_(more|next)|is_last|request_id|limit|offset|skip|start(_at)?"
    r"|max_results|size|links|self|status|ok|success|code|message|msg|errors?|warnings|took|timestamp|timed_out"
    r"|object|kind|type|etag|schema|done|info"
)
# A longer list is data, whatever its name.
MAX_ITEMS_ABOUT_THE_REPLY = 10
HEADER_KEYS = ("columns", "headers", "header", "fields")
SAMPLE = 100
MAX_REPEATED_COLUMNS = 30


@dataclass
class Found:
    tables: list[Table]
    # The names of the fields that describe the reply, if the target has no place for them.
    left_out: list[str]


def no_table(cause: str) -> Refusal:
    message = f"This data is no table, so a sheet of it is unsupported: {cause}. Choose another format."
    return Refusal("unsupported_conversion", message)


def is_about_the_reply(key: str) -> bool:
    return bool(ABOUT_THE_REPLY.fullmatch(re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", "_", key).strip("_").lower()))


def is_content(key: str, value: Value) -> bool:
    """False for a field that only describes the reply."""
    if isinstance(value, LISTS) and len(value) > MAX_ITEMS_ABOUT_THE_REPLY:
        return True
    if is_about_the_reply(key) or value is None or value == []:
        return False
    return not isinstance(value, dict) or any(is_content(*pair) for pair in value.items())


def content_of(value: dict[str, Value]) -> list[str]:
    return [key for key, member in value.items() if is_content(key, member)]


def is_keyed(value: Value) -> bool:
    """Whether this maps ids to records, which then have most of their keys in common."""
    if not isinstance(value, MAPS) or len(value) < 2 or not all(isinstance(one, dict) for one in value.values()):
        return False
    sample = list(islice(value.values(), SAMPLE))
    keys, distinct = sum(map(len, sample)), len({key for record in sample for key in record})
    return keys > distinct and keys >= distinct * min(len(sample) / 2, 5)


def is_columns(value: dict[str, Value]) -> bool:
    lists = [one for one in value.values() if isinstance(one, LISTS) and not any(isinstance(x, NESTED) for x in one)]
    return len(lists) == len(value) > 1 and len(set(map(len, lists))) == 1 and len(lists[0]) > 1


def table_of(keys: Keys, value: Value, parent: dict[str, Value]) -> Table:
    name = keys[-1] if keys else ""
    if isinstance(value, MAPS):
        label = "key"
        while any(isinstance(one, dict) and label in one for one in value.values()):
            label = f"_{label}"
        pairs = ((key, one if isinstance(one, dict) else {"value": one}) for key, one in value.items())
        return flatten(name, LongList({label: key, **record} for key, record in pairs))
    if not all(isinstance(row, LISTS) for row in value):
        return flatten(name, value, name or "value")
    if not (width := max(map(len, value))):
        raise no_table("its rows are empty")
    rows = LongList([*map(cell_of, row), *[None] * (width - len(row))] for row in value)
    for key in HEADER_KEYS:
        names = parent.get(key)
        if isinstance(names, list) and len(names) == width and all(isinstance(one, str) for one in names):
            return Table(name, parent.pop(key), rows)
    return Table(name, None, rows)


def take_tables(value: dict[str, Value], keys: Keys) -> Iterator[tuple[Keys, Table]]:
    """Removes what it yields from `value`, whose maps it copies first, since YAML's aliases share them."""
    content = content_of(value)
    has_nested_content = any(isinstance(value[key], NESTED) for key in content)
    for key in list(value):
        member = value.get(key)
        is_list = isinstance(member, LISTS) and len(member) > 0
        is_records = is_list and any(isinstance(item, NESTED) for item in member or ())
        if is_records or isinstance(member, LongMap) or (content == [key] and (is_list or is_keyed(member))):
            if key in content or not has_nested_content:
                yield (*keys, key), table_of((*keys, key), value.pop(key), value)
        elif isinstance(member, dict) and member and (key in content or not has_nested_content):
            value[key] = rest = dict(member)
            yield from take_tables(rest, (*keys, key))
            if not rest:
                del value[key]


def single_record(value: dict[str, Value], has_prose: bool) -> Table:
    if has_prose and not any(has_records(one) for one in value.values()):
        raise no_table("it is a document, with markup inside its text")
    if any(member == [] and not is_about_the_reply(key) for key, member in value.items()) and not content_of(value):
        raise no_table("its list is empty")
    if any(not isinstance(member, NESTED) for member in value.values()):
        return flatten("", [value])
    raise no_table("it has nested settings, but no list of records")


def unwrapped(value: Value) -> Value:
    """Removes the maps that only wrap another one. A single value that is nested deeply is no record."""
    inner, depth = value, 0
    while isinstance(inner, dict) and len(inner) == 1 and isinstance(only := next(iter(inner.values())), MAPS):
        inner, depth = only, depth + 1
    return inner if isinstance(inner, MAPS) and (len(inner) > 1 or depth == 1) else value


def with_other_fields(tables: list[Table], rest: dict[str, Value], holds_sheets: bool) -> Found:
    other = flatten(OTHER_FIELDS, [rest])
    names, [row] = other.header or [], other.rows
    if not holds_sheets and not content_of(rest):
        return Found(tables, [name for name, cell in zip(names, row, strict=True) if cell not in (None, "[]")])
    first = tables[0]
    if holds_sheets or len(tables) > 1 or first.header is None or len(names) > MAX_REPEATED_COLUMNS:
        return Found([*tables, other], [])
    # As with an order and its lines, the other fields are true of every row.
    header = [*first.header, *(f"parent.{name}" if name in first.header else name for name in names)]
    return Found([Table(first.name, header, LongList(own + row for own in first.rows))], [])


def find_tables(data: Value, holds_sheets: bool, has_prose: bool = False) -> Found:
    if not isinstance(data, NESTED):
        raise no_table("it is empty" if data is None else "it is a single value or text")
    if not data:
        raise no_table("it is empty")
    value = unwrapped(data)
    if not isinstance(value, dict) or is_keyed(value):
        return Found([table_of((), value, {})], [])
    if is_columns(value):
        records = LongList(dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True))
        return Found([flatten("", records)], [])
    rest = dict(value)
    found = list(take_tables(rest, ()))
    if has_prose and all(len(table.header or ()) < 2 for _, table in found) and len(value) < 2:
        raise no_table("it is a document, with markup inside its text")
    if not found:
        return Found([single_record(value, has_prose)], [])
    if len({table.name for _, table in found}) < len(found):
        for keys, table in found:
            table.name = name_of(keys)
    tables = [table for _, table in found]
    return with_other_fields(tables, rest, holds_sheets) if rest else Found(tables, [])


def find_lines(data: Value) -> tuple[Value, list[str]]:
    """For JSON Lines: the list inside an envelope, and the fields that are left out. Other data stays whole."""
    value, left_out = data, list[str]()
    while isinstance(value, dict) and len(content := content_of(value)) == 1:
        left_out += [key for key in value if key not in content]
        value = value[content[0]]
    return (value, left_out) if isinstance(value, LISTS) else (data, [])
