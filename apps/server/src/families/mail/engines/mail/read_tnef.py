"""Reads the properties in winmail.dat, which is laid out as [MS-OXTNEF] describes."""

import io
import struct

from mapi import ANSI, APPOINTMENT_SET, BINARY, FIRST_NAMED, INTEGER, OBJECT, UNICODE, Item, Tag

TNEF_SIGNATURE = b"\x78\x9f\x3e\x22"
ATTRIBUTE_HEADER, CHECKSUM, GUID = 9, 2, 16
MESSAGE_LEVEL, ATTACHMENT_LEVEL = 1, 2
NEW_ATTACHMENT, MESSAGE_PROPERTIES, RECIPIENTS, ATTACHMENT_PROPERTIES = 0x9002, 0x9003, 0x9004, 0x9005
# Older attributes that stand for a property. Their dates name no time zone, so they are not used.
ATTRIBUTES = {
    0x8004: (Tag.SUBJECT, ANSI),
    0x8008: (Tag.MESSAGE_CLASS, ANSI),
    0x800C: (Tag.BODY, ANSI),
    0x800F: (Tag.DATA, BINARY),
    0x8010: (Tag.SHORT_FILE_NAME, ANSI),
    0x9007: (Tag.CODE_PAGE, INTEGER),
}
MULTIPLE = 0x1000
# The other types of a fixed length take four bytes.
LENGTHS = {0x05: 8, 0x06: 8, 0x07: 8, 0x14: 8, 0x40: 8, 0x48: 16}


class Stream(io.BytesIO):
    def take(self, length: int) -> bytes:
        data = self.read(length)
        if len(data) < length:
            raise ValueError("The data is cut off.")
        return data

    def number(self) -> int:
        return int.from_bytes(self.take(4), "little")

    def padded(self) -> bytes:
        data = self.take(self.number())
        self.read(-len(data) % 4)
        return data


def read_properties(stream: Stream, item: Item) -> Item:
    for _ in range(stream.number()):
        kind, tag = struct.unpack("<HH", stream.take(4))
        if tag >= FIRST_NAMED:
            is_appointment = stream.take(GUID) == APPOINTMENT_SET
            name = stream.padded() if stream.number() else stream.number()
            tag = name if is_appointment and isinstance(name, int) else 0
        single = kind & ~MULTIPLE
        has_length = single in (ANSI, UNICODE, BINARY, OBJECT)
        for _ in range(stream.number() if has_length or kind & MULTIPLE else 1):
            value = stream.padded() if has_length else stream.take(LENGTHS.get(single, 4))
            if single == OBJECT and value.startswith(TNEF_SIGNATURE, GUID):
                item.embedded = read_tnef(value[GUID:])
            else:
                item.properties[tag] = single, value[GUID:] if single == OBJECT else value
    return item


def read_tnef(data: bytes) -> Item:
    mail, stream = Item(), Stream(data)
    stream.take(len(TNEF_SIGNATURE) + 2)
    # Mail servers may add a line end or padding after the last attribute.
    while (header := stream.read(ATTRIBUTE_HEADER))[:1] in (bytes([MESSAGE_LEVEL]), bytes([ATTACHMENT_LEVEL])):
        level, name, _, length = struct.unpack("<BHHI", header)
        value = stream.take(length)
        stream.read(CHECKSUM)
        if name == NEW_ATTACHMENT:
            mail.attachments.append(Item())
        item = mail.attachments[-1] if level == ATTACHMENT_LEVEL else mail
        if name in (MESSAGE_PROPERTIES, ATTACHMENT_PROPERTIES):
            read_properties(Stream(value), item)
        elif name == RECIPIENTS:
            rows = Stream(value)
            mail.recipients = [read_properties(rows, Item()) for _ in range(rows.number())]
        elif name in ATTRIBUTES:
            tag, kind = ATTRIBUTES[name]
            item.properties.setdefault(tag, (kind, value))
    return mail
