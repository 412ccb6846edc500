"""Spells the path to a nested value as a column's name, and reads it back. A dot inside a key is written `\\.`."""

import re

Keys = tuple[str, ...]

# The dots in "No.", "Price incl. tax", "Size (1.5 m)" and "2.5" belong to the name.
NOT_A_PATH = re.compile(r"(?<!\\)\.(\s|\.|\Z)|(\A|\s)\.|\([^()]*\.[^()]*\)|\A\d+\.\d")
KEY = re.compile(r"(?:\\[\\.]|[^.])+", re.S)


def keys_of(name: str) -> Keys:
    if "." not in name or NOT_A_PATH.search(name):
        return (name,)
    return tuple(re.sub(r"\\([\\.])", r"\1", key) for key in KEY.findall(name))


def name_of(keys: Keys) -> str:
    plain = ".".join(keys)
    if keys_of(plain) == keys:
        return plain
    escaped = ".".join(re.sub(r"[\\.]", r"\\\g<0>", key) for key in keys)
    return escaped if keys_of(escaped) == keys else plain
