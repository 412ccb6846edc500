"""Outlook's model of a mail, which MSG and winmail.dat store in different ways. [MS-OXPROPS] lists the properties."""

import struct
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from enum import IntEnum

INTEGER, BOOLEAN, OBJECT, ANSI, UNICODE, TIME, BINARY = 0x03, 0x0B, 0x0D, 0x1E, 0x1F, 0x40, 0x102
FIRST_NAMED = 0x8000
# Of the properties that a file numbers for itself, only those of this set are read.
APPOINTMENT_SET = bytes.fromhex("0220060000000000c000000000000046")
# Outlook writes a day in the year 4501 for "none".
FIRST_YEAR, LAST_YEAR = 1601, 4500
CHARSETS = {
    932: "shift_jis",
    936: "gbk",
    949: "euc-kr",
    950: "big5",
    10000: "macintosh",
    20866: "koi8-r",
    21866: "koi8-u",
    38598: "iso-8859-8",
    50220: "iso-2022-jp",
    50221: "iso-2022-jp",
    51932: "euc-jp",
    51949: "euc-kr",
    54936: "gb18030",
    65001: "utf-8",
    **{page: f"windows-{page}" for page in (874, *range(1250, 1259))},
    **{28590 + part: f"iso-8859-{part}" for part in range(1, 16)},
}


class Tag(IntEnum):
    MESSAGE_CLASS = 0x001A
    SUBJECT = 0x0037
    SUBMIT_TIME = 0x0039
    AUTHOR_NAME = 0x0042
    AUTHOR_ADDRESS = 0x0065
    TRANSPORT_HEADERS = 0x007D
    RECIPIENT_TYPE = 0x0C15
    SENDER_NAME = 0x0C1A
    SENDER_ADDRESS = 0x0C1F
    DISPLAY_BCC = 0x0E02
    DISPLAY_CC = 0x0E03
    DISPLAY_TO = 0x0E04
    DELIVERY_TIME = 0x0E06
    BODY = 0x1000
    RTF = 0x1009
    HTML = 0x1013
    MESSAGE_ID = 0x1035
    DISPLAY_NAME = 0x3001
    ADDRESS = 0x3003
    DATA = 0x3701
    SHORT_FILE_NAME = 0x3704
    FILE_NAME = 0x3707
    PATH = 0x370D
    MIME_TYPE = 0x370E
    CONTENT_ID = 0x3712
    CONTENT_LOCATION = 0x3713
    SMTP_ADDRESS = 0x39FE
    INTERNET_CODE_PAGE = 0x3FDE
    CODE_PAGE = 0x3FFD
    SENDER_SMTP_ADDRESS = 0x5D01
    AUTHOR_SMTP_ADDRESS = 0x5D02
    LOCATION = 0x8208
    START = 0x820D
    END = 0x820E
    RECURRENCE = 0x8232


@dataclass
class Item:
    """A mail, a recipient or an attachment. Each property has its type and its bytes."""

    properties: dict[int, tuple[int, bytes]] = field(default_factory=dict)
    recipients: list["Item"] = field(default_factory=list)
    attachments: list["Item"] = field(default_factory=list)
    # For an attachment that is a mail.
    embedded: "Item | None" = None

    def data(self, tag: Tag) -> bytes:
        return self.properties.get(tag, (BINARY, b""))[1]

    def number(self, tag: Tag) -> int:
        return int.from_bytes(self.data(tag)[:4], "little")

    def time(self, tag: Tag) -> datetime | None:
        (ticks,) = struct.unpack("<Q", self.data(tag)[:8].ljust(8, b"\0"))
        seconds = ticks // 10**7
        if not 0 < seconds < (LAST_YEAR - FIRST_YEAR) * 365 * 86_400:
            return None
        return datetime(FIRST_YEAR, 1, 1, tzinfo=timezone.utc) + timedelta(seconds=seconds)
