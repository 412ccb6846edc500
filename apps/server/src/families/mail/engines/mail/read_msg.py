"""Reads the properties in an MSG file, which is a compound file laid out as [MS-OXMSG] describes."""

import re
import struct
from typing import Any

import olefile
from filewright_worker import Refusal, damaged_file
from mapi import APPOINTMENT_SET, BINARY, BOOLEAN, FIRST_NAMED, INTEGER, TIME, Item, Tag

VALUE = re.compile(r"__substg1\.0_([0-9A-F]{4})([0-9A-F]{4})", re.I)
FIXED_VALUES = "__properties_version1.0"
# The bytes before the fixed values.
FILE_HEADER, EMBEDDED_HEADER, OTHER_HEADER = 32, 24, 8


class MsgReader:
    def __init__(self, file: Any) -> None:
        self.file = file
        sets, entries = (self.stream(["__nameid_version1.0", f"__substg1.0_000{number}0102"]) for number in (2, 3))
        self.named: dict[int, int] = {}
        for name, kind, index in struct.iter_unpack("<IHH", entries[: len(entries) // 8 * 8]):
            start = ((kind >> 1) - 3) * 16
            if start >= 0 and not kind & 1 and sets[start : start + 16] == APPOINTMENT_SET:
                self.named[FIRST_NAMED + index] = name

    def stream(self, path: list[str]) -> bytes:
        if not self.file.exists(path):
            return b""
        data: bytes = self.file.openstream(path).read()
        if len(data) != self.file.get_size(path):
            raise damaged_file("MSG")
        return data

    def item(self, storage: Any, path: list[str], header: int) -> Item:
        item, found = Item(), {}
        fixed = self.stream([*path, FIXED_VALUES])[header:]
        for kind, tag, value in struct.iter_unpack("<HH4x8s", fixed[: len(fixed) // 16 * 16]):
            if kind in (INTEGER, BOOLEAN, TIME):
                found[tag] = kind, value
        for entry in sorted(storage.kids, key=lambda kid: kid.name):
            inner, match = [*path, entry.name], VALUE.fullmatch(entry.name)
            if entry.name.startswith("__recip_"):
                item.recipients.append(self.item(entry, inner, OTHER_HEADER))
            elif entry.name.startswith("__attach_"):
                item.attachments.append(self.item(entry, inner, OTHER_HEADER))
            elif match and entry.entry_type == olefile.STGTY_STREAM:
                found[int(match[1], 16)] = int(match[2], 16), self.stream(inner)
            elif match and self.file.exists([*inner, FIXED_VALUES]):
                item.embedded = self.item(entry, inner, EMBEDDED_HEADER)
            elif match:
                # An object that was pasted into the body. Its largest stream is the picture or the document.
                streams = [self.stream([*inner, kid.name]) for kid in entry.kids if not kid.kids and kid.size]
                found[Tag.DATA] = BINARY, max(streams, key=len, default=b"")
        item.properties = {tag if tag < FIRST_NAMED else self.named.get(tag, 0): one for tag, one in found.items()}
        return item


def read_msg(data: bytes) -> Item:
    with olefile.OleFileIO(data) as file:
        if any(issubclass(kind, OSError) and "sector" in text for kind, text in file.parsing_issues):
            raise damaged_file("MSG")
        if not file.exists(FIXED_VALUES):
            raise damaged_file("MSG")
        item = MsgReader(file).item(file.root, [], FILE_HEADER)
    if re.match(rb"IPM\.(Contact|DistList)", item.data(Tag.MESSAGE_CLASS).replace(b"\0", b""), re.I):
        raise Refusal(
            "unsupported_conversion", "This file holds an Outlook contact, which is unsupported. Choose a mail."
        )
    return item
