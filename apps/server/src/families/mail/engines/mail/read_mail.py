"""Sorts a mail's MIME parts into what its reader sees: headers, a body, attachments and forwarded mails."""

import mimetypes
import re
import struct
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import unquote

from filewright_worker import Refusal
from mapi_to_mime import body_of
from mime_parts import Decoder, Part, known_charset, parse_entity, raw_bytes
from read_tnef import TNEF_SIGNATURE, read_tnef

# Bcc is left out. Only the sender's own copy has it, and the other recipients must not see it.
FIELDS = ("From", "Reply-To", "To", "Cc", "Date")
MAX_FORWARDS = 10
PKCS7 = ("application/pkcs7-mime", "application/x-pkcs7-mime")
CALENDARS = ("text/calendar", "application/ics")
MAILS = ("message/rfc822", "message/global")
META_CHARSET = re.compile(rb"""<meta\b[^<>]*charset=["']?([\w-]+)""", re.I)
NOT_SHOWN = re.compile(r"<(style|title)\b[^<]*|<(?!img\b)[^<>]*>|&nbsp;|\s", re.I)
NEEDLESS_QUOTES = re.compile(r'"([^",;\\<>]+)" ?(?=<)')


@dataclass(eq=False)
class Attachment:
    name: str
    content: bytes
    # The addresses by which an HTML body can show it.
    addresses: list[str]


@dataclass
class Text:
    text: str
    subtype: str
    is_flowed: bool = False
    deletes_space: bool = False


@dataclass
class Mail:
    subject: str
    fields: dict[str, str]
    # An attachment stands here if its sender put it between the texts.
    body: list[Text | Attachment] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    calendars: list[str] = field(default_factory=list)
    forwarded: list["Mail"] = field(default_factory=list)


def encrypted() -> Refusal:
    message = "This mail is encrypted, which is unsupported. Open it in your mail program, and save a decrypted copy."
    return Refusal("unsupported_conversion", message)


def signed_content(data: bytes) -> Part:
    from asn1crypto.cms import ContentInfo

    envelope = ContentInfo.load(data)
    if envelope["content_type"].native != "signed_data":
        raise encrypted()
    return parse_entity(envelope["content"]["encap_content_info"]["content"].native or b"")


def is_text(part: Part) -> bool:
    # A multipart without its boundary has no children, and is shown as it is.
    is_readable = part.get_content_type() in ("text/plain", "text/html", "text/rfc822-headers")
    has_name = part.get_filename() or part.get_content_disposition() == "attachment"
    return not part.is_multipart() and (is_readable or part.get_content_maintype() == "multipart") and not has_name


def richness(part: Part) -> int:
    if part.is_multipart():
        return max(map(richness, part.children), default=0)
    if is_text(part) and part.get_content_type() == "text/html":
        return 2 if NOT_SHOWN.sub("", part.content.decode("latin-1")) else 0
    return int(is_text(part) and bool(part.content.strip()))


class MailReader:
    def __init__(self, root: Part, decoder: Decoder, depth: int = 0) -> None:
        self.decoder, self.depth = decoder, depth
        texts = [part for part in root.walk() if isinstance(part, Part) and is_text(part)]
        charsets = filter(None, (known_charset(part.get_content_charset()) for part in texts))
        decoder.learn(next(charsets, ""), [*map(raw_bytes, root.values()), *(part.content for part in texts)])
        fields = {name: ", ".join(filter(None, map(decoder.header, root.get_all(name, [])))) for name in FIELDS}
        fields = {name: NEEDLESS_QUOTES.sub(r"\1 ", value) for name, value in fields.items() if value}
        if fields.get("Reply-To", "").strip("<>") in fields.get("From", ""):
            fields.pop("Reply-To", None)
        self.mail = Mail(decoder.header(root["Subject"]), fields)
        self.visit(root, is_shown=True)

    def visit(self, part: Part, is_shown: bool) -> None:
        """A part that is not shown, such as the plain version of an HTML body, may still hold attachments."""
        kind, children = part.get_content_type(), part.children
        if kind == "multipart/encrypted" or kind == "application/x-microsoft-rpmsg-message":
            raise encrypted()
        if kind == "multipart/alternative" and children:
            best = max(reversed(children), key=richness)
            for child in children:
                is_version = child.get_content_maintype() == "text" and child.get_content_type() not in CALENDARS
                if child is best or not is_version or child.get_filename():
                    self.visit(child, is_shown and child is best)
        elif kind == "multipart/related" and children:
            start = next((one for one in children if one["Content-ID"] == part.get_param("start", "")), None)
            for child in children:
                self.visit(child, is_shown and (child is (start or children[0]) or is_text(child)))
        elif children:
            for child in children[:1] if kind == "multipart/signed" else children:
                self.visit(child, is_shown)
        elif kind in PKCS7 and part.get_param("smime-type") != "certs-only" and not self.mail.body:
            self.visit(signed_content(part.content), is_shown)
        elif is_text(part):
            if is_shown:
                self.add_text(part)
        # This holds the icon of a Mac's file.
        elif kind != "application/applefile":
            self.add_file(part, is_shown)

    def add_text(self, part: Part) -> None:
        content, subtype = part.content, part.get_content_subtype()
        meta = META_CHARSET.search(content) if subtype == "html" else None
        text = self.decoder.text(content, part.get_content_charset() or (meta[1].decode() if meta else None))
        if text.lstrip().startswith("-----BEGIN PGP MESSAGE-----"):
            raise encrypted()
        flowed, delsp = (str(part.get_param(name)).lower() for name in ("format", "delsp"))
        if text.strip():
            self.mail.body.append(Text(text, subtype, flowed == "flowed", delsp == "yes"))

    def add_file(self, part: Part, is_shown: bool) -> None:
        kind, content, name = part.get_content_type(), part.content, self.decoder.file_name(part)
        if content.startswith(TNEF_SIGNATURE) and self.add_winmail(content):
            return
        if kind in CALENDARS:
            calendar = self.decoder.text(content, part.get_content_charset())
            # Google sends an invitation twice: as a version of the body, and as a file.
            if calendar.split() in (other.split() for other in self.mail.calendars):
                return
            self.mail.calendars.append(calendar)
            name = name or "invite.ics"
        elif kind in MAILS:
            subject = self.add_forwarded(content)
            name = (name or subject[:100] or "message").removesuffix(".eml") + ".eml"
        stem = "picture" if part.get_content_maintype() == "image" else "attachment"
        content_id = unquote(part.get("Content-ID", "").strip("<> "))
        addresses = [f"cid:{content_id}", part.get("Content-Location", ""), f"cid:{name}", name]
        file = Attachment(name or stem + (mimetypes.guess_extension(kind) or ".bin"), content, addresses)
        self.mail.attachments.append(file)
        if is_shown and stem == "picture" and part.get_content_disposition() != "attachment":
            self.mail.body.append(file)

    def add_forwarded(self, content: bytes) -> str:
        """Returns its subject. One that cannot be read, such as an encrypted one, is only an attachment."""
        if self.depth < MAX_FORWARDS:
            with suppress(Refusal):
                decoder = Decoder(self.decoder.encoding)
                self.mail.forwarded.append(MailReader(parse_entity(content), decoder, self.depth + 1).mail)
                self.decoder.guessed = self.decoder.guessed or decoder.guessed
                return self.mail.forwarded[-1].subject
        return ""

    def add_winmail(self, content: bytes) -> bool:
        """Outlook packs the formatted body and the attachments into winmail.dat. A damaged one stays as it is."""
        try:
            packed = body_of(read_tnef(content), self.decoder)
        except (ValueError, LookupError, struct.error):
            return False
        texts = [text for text in self.mail.body if isinstance(text, Text)]
        is_better = richness(packed) > max((2 if text.subtype == "html" else 1 for text in texts), default=0)
        if is_better:
            self.mail.body.clear()
        self.visit(packed, is_shown=is_better or not texts)
        return True
