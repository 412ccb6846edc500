"""Reads a mail's subject and body. Attachments and forwarded mails are not compared."""

import codecs
import email
import re
from email import policy
from pathlib import Path
from typing import Any

import olefile
from read_html import read_page
from reading import Reading
from text_decoding import decode

# Outlook adds these to the plain version of a formatted body: a link's target, a picture's place and list marks.
OUTLOOK_MARKS = re.compile(r"<(https?|mailto|tel|file):[^<>]*>|<<[^<>]*>>|\[cid:[^\]]*\]|^\s*(\d+\.|o)\s", re.M)


def add_body(text: str, is_html: bool, reading: Reading) -> None:
    if is_html:
        read_page(re.sub(r"(?is)<xml>.*?</xml>", "", text), reading)
    else:
        reading.add_numbered("line", OUTLOOK_MARKS.sub(" ", text).splitlines())


def read_eml(path: Path, reading: Reading) -> None:
    data = path.read_bytes().removeprefix(codecs.BOM_UTF8).lstrip()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16").encode()
    if length := re.match(rb"(\d+) *\r?\n", data):
        data = data[length.end() :][: int(length[1])]
    mail: Any = email.message_from_bytes(data, policy=policy.default)
    # This parser reads no legacy bytes in a header.
    reading.add_passage("", re.sub(r"\S*[\ufffd\x1b\x80-\x9f]\S*|=\?\S*", "", str(mail.get("Subject", ""))))
    body = mail.get_body(("html", "plain"))
    if body is None or body.get_filename():
        return
    content, charset = body.get_payload(decode=True), body.get_content_charset("")
    if str(body.get_param("delsp")).lower() == "yes":
        content = re.sub(rb" \r?\n>* ?", b"", content)
    # Without a charset, the words with other letters than ASCII's are a guess.
    if charset.endswith("utf-7"):
        text = content.decode("utf-7", "replace")
    elif reading.scope.encoding or (charset and "ascii" not in charset):
        text = decode(content, reading.scope.encoding, charset)[0]
    else:
        text = re.sub(r"[^\s<>]*[\x1b\x80-\xff][^\s<>]*", "", content.decode("latin-1"))
    add_body(text, body.get_content_subtype() == "html", reading)


def read_msg(path: Path, reading: Reading) -> None:
    with olefile.OleFileIO(str(path)) as file:

        def text(tag: str) -> str:
            """Of a text in a code page, only the words in ASCII are read."""
            for kind, encoding in (("001F", "utf-16le"), ("001E", "ascii"), ("0102", "ascii")):
                if file.exists(name := f"__substg1.0_{tag}{kind}"):
                    whole = file.openstream(name).read().decode(encoding, "replace")
                    return re.sub(r"(?<![^\s<>])[^\s<>]*[\ufffd\x1b][^\s<>]*|\0", "", whole)
            return ""

        reading.add_passage("", text("0037"))
        page = text("1013")
        # The plain version of an RTF body has other words, such as the descriptions of its pictures.
        if page or not file.exists("__substg1.0_10090102"):
            add_body(page or text("1000"), bool(page), reading)
