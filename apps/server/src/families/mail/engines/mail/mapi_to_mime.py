"""Turns Outlook's properties into MIME, so that one reader serves every format."""

import base64
import mimetypes
import re
from contextlib import nullcontext, suppress
from email.header import Header
from email.utils import format_datetime, quote

from compressed_rtf import decompress
from mapi import ANSI, CHARSETS, UNICODE, Item, Tag
from mime_parts import Decoder, Part, parse_entity
from rtf_body import read_rtf

RECIPIENT_FIELDS = {1: ("To", Tag.DISPLAY_TO), 2: ("Cc", Tag.DISPLAY_CC), 3: ("Bcc", Tag.DISPLAY_BCC)}
# These describe the body as it was sent, which Outlook did not keep.
REPLACED_HEADERS = re.compile(r"content-|mime-version|subject|x-ms-tnef", re.I)
MEETINGS = re.compile(r"IPM\.(Appointment|Schedule\.Meeting|Microsoft Schedule)", re.I)
MIME_TYPE = re.compile(r"(?!multipart/|message/)[\w.+-]+/[\w.+-]+", re.A)
UTF8 = "; charset=utf-8"


def leaf(kind: str, content: bytes, name: str = "", disposition: str = "attachment") -> Part:
    part = Part()
    part["Content-Type"] = kind
    if name:
        part.add_header("Content-Disposition", disposition, filename=name if name.isascii() else ("utf-8", "", name))
    # A mail inside a mail may not be encoded.
    is_mail = kind == "message/rfc822"
    part["Content-Transfer-Encoding"] = "8bit" if is_mail else "base64"
    part.set_payload((content if is_mail else base64.encodebytes(content)).decode("ascii", "surrogateescape"))
    return part


def multipart(subtype: str, parts: list[Part]) -> Part:
    if len(parts) == 1:
        return parts[0]
    whole = Part()
    whole["Content-Type"] = f"multipart/{subtype}"
    for part in parts:
        whole.attach(part)
    return whole


def encoded(text: str) -> str:
    return text if text.isascii() else Header(text, "utf-8").encode()


def mailbox(name: str, *addresses: str) -> str:
    """Exchange's own addresses, such as /O=FIRM/CN=ANN, mean nothing to a reader, and are left out."""
    address = next((one for one in addresses if "@" in one and not one.startswith("/")), "")
    name = name.strip("'")
    if not name or name == address:
        return address
    shown = f'"{quote(name)}"' if name.isascii() else encoded(name)
    return f"{shown} <{address}>" if address else shown


class Converter:
    def __init__(self, mail: Item, decoder: Decoder, outer_charset: str = "") -> None:
        self.mail, self.decoder = mail, decoder
        internet = CHARSETS.get(mail.number(Tag.INTERNET_CODE_PAGE), "")
        # The strings are in a code page of Windows, even if the mail was sent in another charset.
        fallback = internet if internet.startswith("windows") else outer_charset
        self.charset = CHARSETS.get(mail.number(Tag.CODE_PAGE), fallback)
        self.html_charset = internet
        decoder.learn("", [data for kind, data in mail.properties.values() if kind == ANSI])

    def text(self, tag: Tag, item: Item | None = None) -> str:
        kind, data = (item or self.mail).properties.get(tag, (UNICODE, b""))
        if kind == UNICODE:
            return data.decode("utf-16le", "replace").rstrip("\0")
        return self.decoder.text(data.rstrip(b"\0"), self.charset if kind == ANSI else self.html_charset)

    def line(self, tag: Tag, item: Item | None = None) -> str:
        return " ".join(self.text(tag, item).split())

    def sender(self) -> str:
        author = [*map(self.line, (Tag.AUTHOR_NAME, Tag.AUTHOR_SMTP_ADDRESS, Tag.AUTHOR_ADDRESS))]
        sender = [*map(self.line, (Tag.SENDER_NAME, Tag.SENDER_SMTP_ADDRESS, Tag.SENDER_ADDRESS))]
        # They differ if someone sent the mail on behalf of its author.
        return mailbox(*author, *(sender[1:] if author[0] == sender[0] else [])) or mailbox(*sender)

    def headers(self) -> list[tuple[str, str]]:
        sent = self.mail.time(Tag.SUBMIT_TIME) or self.mail.time(Tag.DELIVERY_TIME)
        own = {"From": self.sender(), "Date": format_datetime(sent) if sent else ""}
        for number, (name, display) in RECIPIENT_FIELDS.items():
            people = [
                mailbox(*(self.line(tag, one) for tag in (Tag.DISPLAY_NAME, Tag.SMTP_ADDRESS, Tag.ADDRESS)))
                for one in self.mail.recipients
                if one.number(Tag.RECIPIENT_TYPE) & 0xF == number
            ]
            own[name] = ", ".join(filter(None, people or map(mailbox, self.line(display).split("; "))))
        own |= {"Subject": encoded(self.line(Tag.SUBJECT)), "Message-ID": self.line(Tag.MESSAGE_ID)}
        # The headers that came with the mail have the sender's time zone, and real addresses.
        received = parse_entity(
            re.sub(r"\AMicrosoft Mail .*\n", "", self.text(Tag.TRANSPORT_HEADERS)).lstrip().encode()
        )
        kept = [(name, value) for name, value in received.raw_items() if not REPLACED_HEADERS.match(name)]
        return kept + [
            (name, value) for name, value in own.items() if value and (name == "Subject" or name not in received)
        ]

    def texts(self) -> list[Part]:
        versions = {"plain": self.text(Tag.BODY), "html": self.text(Tag.HTML)}
        if not versions["html"] and (rtf := self.mail.data(Tag.RTF)):
            # The library raises a plain Exception for damaged RTF. The plain version then has the same words.
            with suppress(Exception) if versions["plain"] else nullcontext():
                subtype, text = read_rtf(decompress(rtf))
                versions[subtype] = versions[subtype] or text
        parts = [leaf(f"text/{subtype}{UTF8}", text.encode()) for subtype, text in versions.items() if text.strip()]
        return parts or [leaf(f"text/plain{UTF8}", b"")]

    def meeting(self) -> list[Part]:
        start, end = self.mail.time(Tag.START), self.mail.time(Tag.END)
        kind = self.line(Tag.MESSAGE_CLASS)
        if not (start and end and MEETINGS.match(kind)):
            return []
        from icalendar import Calendar, Event

        calendar, event = Calendar(prodid="Filewright", version="2.0"), Event()
        values = {"summary": Tag.SUBJECT, "location": Tag.LOCATION, "comment": Tag.RECURRENCE, "uid": Tag.MESSAGE_ID}
        for name, value in {"dtstart": start, "dtend": end, **{key: self.line(values[key]) for key in values}}.items():
            if value:
                event.add(name, value)
        if kind.lower().endswith("canceled"):
            event.add("status", "CANCELLED")
        calendar.add_component(event)
        return [leaf(f"text/calendar{UTF8}", calendar.to_ical())]

    def attachment(self, item: Item) -> Part:
        names = (self.line(tag, item) for tag in (Tag.FILE_NAME, Tag.SHORT_FILE_NAME, Tag.DISPLAY_NAME))
        name, content = next(filter(None, names), ""), item.data(Tag.DATA)
        if item.embedded:
            return leaf("message/rfc822", Converter(item.embedded, self.decoder, self.charset).whole().as_bytes())
        if not content and (link := self.line(Tag.PATH, item)).startswith("http"):
            return leaf("application/octet-stream", f"[InternetShortcut]\r\nURL={link}\r\n".encode(), f"{name}.url")
        declared = self.line(Tag.MIME_TYPE, item)
        kind = (
            declared if MIME_TYPE.fullmatch(declared) else mimetypes.guess_type(name)[0] or "application/octet-stream"
        )
        if content.startswith(b"BM") and "." not in name:
            # A picture that was pasted into a formatted body.
            return leaf("image/bmp", content, f"{name or 'picture'}.bmp", "inline")
        part = leaf(kind, content, name or f"attachment{mimetypes.guess_extension(kind) or ''}")
        if content_id := self.line(Tag.CONTENT_ID, item):
            part["Content-ID"] = f"<{content_id.strip('<>')}>"
        if location := self.line(Tag.CONTENT_LOCATION, item):
            part["Content-Location"] = location
        return part

    def body(self) -> Part:
        if ".smime" in (kind := self.line(Tag.MESSAGE_CLASS).lower()) and len(self.mail.attachments) == 1:
            # Outlook keeps a signed or encrypted mail whole, as its only attachment.
            content = self.mail.attachments[0].data(Tag.DATA)
            return parse_entity(content) if kind.endswith("signed") else leaf("application/pkcs7-mime", content)
        files = [self.attachment(item) for item in self.mail.attachments]
        text = multipart("alternative", texts := self.texts())
        page = texts[-1].content
        shown = [one for one in files if one["Content-ID"] and f"cid:{one['Content-ID'][1:-1]}".encode() in page]
        others = [one for one in files if one not in shown]
        return multipart("mixed", [multipart("related", [text, *shown]), *self.meeting(), *others])

    def whole(self) -> Part:
        mail = self.body()
        content_headers = [(name, value) for name, value in mail.raw_items() if name.lower().startswith("content-")]
        for name in set(mail):
            del mail[name]
        for name, value in [*self.headers(), ("MIME-Version", "1.0"), *content_headers]:
            mail.set_raw(name, value)
        return mail


def body_of(mail: Item, decoder: Decoder) -> Part:
    return Converter(mail, decoder).body()


def to_mime(mail: Item, decoder: Decoder) -> Part:
    return Converter(mail, decoder).whole()
