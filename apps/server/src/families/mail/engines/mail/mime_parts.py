"""Parses MIME, and decodes its headers and texts."""

import codecs
import email
import re
from email.errors import CloseBoundaryNotFoundDefect, HeaderParseError
from email.header import decode_header
from email.message import Message
from email.policy import Compat32

import chardetng_py
import webencodings
from filewright_worker import Refusal, damaged_file
from text_decoding import decode

MBOX_LINE = rb"From \S+ [^\n]*\d\d:\d\d[^\n]*\n"
# Apple Mail writes the message's length on the first line, and its own notes after the message.
APPLE_LENGTH = re.compile(rb"(\d+) *\r?\n")
# The parser would split these up. As plain parts, they keep their exact bytes.
REPORTS = ("message/delivery-status", "message/disposition-notification", "message/feedback-report")
JAPANESE_ESCAPE = b"\x1b$"
SAMPLE_BYTES = 200_000


class RawHeaders(Compat32):
    """The modern policy raises errors for malformed addresses, and replaces bytes that are not UTF-8."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return re.sub(r"[\r\n]+", "", value).strip()


class Part(Message):
    def __init__(self, policy: object = None) -> None:
        super().__init__(RawHeaders(linesep="\r\n", mangle_from_=False))

    def get_content_type(self) -> str:
        declared = super().get_content_type()
        return "text/plain" if declared in REPORTS else declared

    def get_content_maintype(self) -> str:
        declared = super().get_content_maintype()
        return "application" if declared == "message" else declared

    @property
    def children(self) -> list["Part"]:
        payload = self.get_payload() if self.is_multipart() else []
        return [part for part in payload if isinstance(part, Part)]

    @property
    def content(self) -> bytes:
        payload = self.get_payload(decode=True)
        return payload if isinstance(payload, bytes) else b""


def parse_entity(data: bytes) -> Part:
    part = email.message_from_bytes(data, Part, policy=RawHeaders())
    assert isinstance(part, Part)
    return part


def parse_file(data: bytes) -> Part:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16").encode()
    data = data.removeprefix(codecs.BOM_UTF8).lstrip()
    if length := APPLE_LENGTH.match(data):
        data = data[length.end() : length.end() + int(length[1])]
    if re.match(MBOX_LINE, data) and re.search(rb"\n\r?\n" + MBOX_LINE + rb"[\w-]+: ", data):
        message = (
            "This file is a mailbox with several mails, which is unsupported. Save each mail as a file of its own."
        )
        raise Refusal("unsupported_conversion", message)
    mail = parse_entity(data)
    # Some programs forget the last boundary, so only a last line that is unfinished shows a cut.
    is_unfinished = not data.endswith(b"\n") or re.search(rb"\n[A-Za-z0-9+/]{60,}\s*\Z", data[-200:])
    if is_unfinished and any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in mail.defects):
        raise damaged_file("EML")
    return mail


def raw_bytes(value: str) -> bytes:
    return value.encode("utf-8", "surrogateescape")


def known_charset(label: str | None) -> str:
    """Programs write "us-ascii" above any bytes, so it says nothing."""
    name = (label or "").partition("*")[0].lower()
    name = {"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "cp874": "tis-620"}.get(
        name, name
    )
    return name if "ascii" not in name and webencodings.lookup(name) else ""


class Decoder:
    """Decodes the texts of one file. `encoding` is the user's choice."""

    def __init__(self, encoding: str | None) -> None:
        self.encoding = encoding
        self.guessed: str | None = None
        self._declared = self._likely = ""

    def learn(self, declared: str, texts: list[bytes]) -> None:
        """A subject or a name is too short for a guess, so it is read in the charset of the mail's other texts."""
        sample = b" ".join(text[:SAMPLE_BYTES] for text in texts if not text.isascii())
        self._declared = "" if declared.startswith("utf") else declared
        self._likely = known_charset(chardetng_py.detect(sample[:SAMPLE_BYTES], allow_utf8=False))

    def text(self, data: bytes, label: str | None = None) -> str:
        if (label or "").lower().endswith("utf-7"):
            return data.decode("utf-7", "replace")
        declared = known_charset(label) or self._declared
        # Joined encoded words have two escapes in a row, which the detector takes for a sign of UTF-8.
        if data.isascii() and JAPANESE_ESCAPE in data:
            return data.decode("iso2022_jp_ext", "replace")
        # Scripts call any text UTF-8. If not one of its letters is, the label is wrong.
        if declared.replace("-", "") == "utf8" and data.decode("utf-8", "ignore").isascii():
            declared = ""
        text, _ = decode(data, self.encoding, declared or self._likely)
        if not (declared or self.encoding) and text.encode() != data.removeprefix(codecs.BOM_UTF8):
            self.guessed = self._likely
        return text

    def _word(self, data: bytes, label: str | None) -> str:
        known = known_charset(label)
        return decode(data, None, known)[0] if known and JAPANESE_ESCAPE not in data else self.text(data, label)

    def header(self, value: str | None) -> str:
        # As Latin-1, raw bytes pass through the library unchanged.
        raw = raw_bytes(value or "")
        try:
            words = decode_header(raw.decode("latin-1"))
        except HeaderParseError:
            words = [(raw, None)]
        texts = (self._word(word.encode("latin-1") if isinstance(word, str) else word, label) for word, label in words)
        return re.sub(r"[\x00-\x20]+", " ", "".join(texts)).strip()

    def file_name(self, part: Part) -> str:
        for key, header in (("filename", "content-disposition"), ("name", "content-type")):
            values = [value for name, value in part.get_params([], header) if name.lower() == key and value]
            # RFC 2231's form comes last, and is better than the plain one that may stand beside it.
            if values and isinstance(values[-1], tuple):
                label, _, text = values[-1]
                return self._word(text.encode("latin-1", "surrogateescape"), label)
            if values:
                return self.header(values[-1])
        return ""
