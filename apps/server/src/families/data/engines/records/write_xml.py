"""Writes values as XML. A key that begins with `@` is an attribute, and `#text` is the text beside attributes."""

import re
from functools import lru_cache
from typing import IO

from filewright_worker import Refusal
from json_data import json_text
from values import LISTS, MAPS, NESTED, Value

TEXT = "#text"
# An element whose name had to change keeps the old one in this attribute.
ORIGINAL_NAME = "original-name"
# The letters that every edition of XML allows in a name.
NOT_IN_NAME = re.compile(
    r"[^-.0-9A-Z_a-zÀ-ÖØ-öø-ıĴ-ľŁ-ňŊ-žΑ-ΡΣ-ώЁ-ЌЎ-яё-ќў-ҁא-תء-غف-يぁ-ゔァ-ヺー一-龥가-힣]",
)
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
IN_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})
IN_ATTRIBUTE = IN_TEXT | str.maketrans({'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})


@lru_cache(maxsize=20_000)
def xml_name(key: str, prefixes: frozenset[str] = frozenset()) -> str:
    """`prefixes` are those of the namespaces that are declared."""
    prefix, colon, local = key.partition(":")
    if colon and prefix in prefixes and xml_name(local) == local:
        return key
    name = NOT_IN_NAME.sub("_", key)
    return name if re.match(r"[^-.0-9ー]", name) else f"_{name}"


def escaped(value: Value, table: dict[int, str], key: str) -> str:
    text = value if isinstance(value, str) else "" if value is None else json_text(value)
    if NOT_IN_XML.search(text):
        message = f"A value of “{key[:40]}” has a control character, which is unsupported in XML. Choose JSON instead."
        raise Refusal("unsupported_conversion", message)
    return text.translate(table)


def write_element(file: IO[str], key: str, value: Value, margin: str, prefixes: frozenset[str]) -> None:
    attributes: dict[str, Value] = {}
    if isinstance(value, dict):
        prefixes |= {name.removeprefix("@xmlns:") for name in value if name.startswith("@xmlns:")}
        attributes = {
            name[1:]: member
            for name, member in value.items()
            if name.startswith("@") and xml_name(name[1:], prefixes) == name[1:] and not isinstance(member, NESTED)
        }
        value = {name: member for name, member in value.items() if name[:1] != "@" or name[1:] not in attributes}
        if list(value) == [TEXT] and not isinstance(value[TEXT], NESTED):
            value = value[TEXT]
    name = xml_name(key, prefixes)
    if name != key:
        attributes[ORIGINAL_NAME] = key
    file.write(f"{margin}<{name}")
    file.writelines(
        f' {one}="{escaped(text, IN_ATTRIBUTE, key)}"' for one, text in attributes.items() if text is not None
    )
    if value is None or (isinstance(value, NESTED) and not value):
        file.write("/>")
    elif isinstance(value, NESTED):
        file.write(">")
        for child, member in value.items() if isinstance(value, MAPS) else [("item", value)]:
            for item in member if isinstance(member, LISTS) and member else [member]:
                write_element(file, child, item, f"{margin}  ", prefixes)
        file.write(f"{margin}</{name}>")
    else:
        file.write(f">{escaped(value, IN_TEXT, key)}</{name}>")


def write_xml(value: Value, file: IO[str]) -> None:
    root = "data"
    if isinstance(value, LISTS):
        root, value = "records", {"record": value} if value else None
    elif isinstance(value, dict) and len(value) == 1 and isinstance(next(iter(value.values())), MAPS):
        [(root, value)] = value.items()
    file.write('<?xml version="1.0" encoding="UTF-8"?>')
    write_element(file, root, value, "\n", frozenset({"xml", "xmlns"}))
    file.write("\n")
