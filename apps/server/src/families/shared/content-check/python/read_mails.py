"""Reads a mail's subject, addresses and body."""

import codecs
import email
import re
from email import policy
from pathlib import Path
from typing import Any

import olefile
import webencodings
from read_html import read_page
from reading import Reading
from text_decoding import decode

# Outlook adds these to the plain version of a formatted body: a link's target, a picture's place and list marks.
OUTLOOK_MARKS = re.compile(r"<(https?|mailto|tel|file):[^<>]*>|<<[^<>]*>>|\[cid:[^\]]*\]|^\s*(\d+\.|o)\s", re.M)
# Outlook's own data and conditions, and the letters that it shows as bullets and smileys.
OUTLOOK_MARKUP = re.compile(
    r"<xml>.*?</xml>|<!\[[^<>]*\]>|(?:Wingdings|mso-list:\s*Ignore)[^<>]*>[^<>](?=<)", re.I | re.S
)
# Where the charset is unknown, words with other letters than ASCII's are a guess.
UNSURE_WORD = re.compile(r"(?<![^\s<>])[^\s<>]*\ufffd[^\s<>]*|\x1b\$.*?(?:\x1b\(.|$)", re.M)


def add_body(text: str, is_html: bool, reading: Reading) -> None:
    if is_html:
        read_page(OUTLOOK_MARKUP.sub(lambda mark: "" if mark[0][0] == "<" else mark[0][:-1], text), reading)
    else:
        reading.add_numbered("line", OUTLOOK_MARKS.sub(" ", text).splitlines())


def add_message(mail: Any, reading: Reading) -> None:
    body = mail.get_body(("html", "plain"))
    if body is None or body.get_filename():
        return
    content, charset = body.get_payload(decode=True), body.get_content_charset("")
    if str(body.get_param("delsp")).lower() == "yes":
        content = re.sub(rb" \r?\n>* ?", b"", content)
    if charset.endswith("utf-7"):
        text = content.decode("utf-7", "replace")
    elif reading.scope.encoding or (webencodings.lookup(charset) and "ascii" not in charset):
        text = decode(content, reading.scope.encoding, charset)[0]
    else:
        text = content.decode("ascii", "replace")
    if not text.lstrip().startswith("-----BEGIN PGP MESSAGE"):
        add_body(UNSURE_WORD.sub("", text), body.get_content_subtype() == "html", reading)


def read_eml(path: Path, reading: Reading) -> None:
    data = path.read_bytes().removeprefix(codecs.BOM_UTF8).lstrip()
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16").encode()
    if length := re.match(rb"(\d+) *\r?\n", data):
        data = data[length.end() :][: int(length[1])]
    mail: Any = email.message_from_bytes(data, policy=policy.default)
    # This parser reads no legacy bytes in a header.
    reading.add_passage("", re.sub(r"\S*[\x80-\x9f]\S*|=\?\S*", "", UNSURE_WORD.sub("", str(mail.get("Subject", "")))))
    for name, value in mail.raw_items():
        if name.lower() in ("from", "to", "cc"):
            reading.add_passage("", " ".join(re.findall(r"<([\w.+-]+@[\w.-]+)>", value, re.A)))
    add_message(mail, reading)
    for part in mail.iter_attachments():
        if part.get_content_type() == "message/rfc822" and part["Content-Transfer-Encoding"] in (None, "7bit", "8bit"):
            add_message(part.get_payload(0), reading)


def read_msg(path: Path, reading: Reading) -> None:
    with olefile.OleFileIO(str(path)) as file:

        def text(tag: str) -> str:
            """Of a text in a code page, only the words in ASCII are read."""
            for kind, encoding in (("001F", "utf-16le"), ("001E", "ascii"), ("0102", "ascii")):
                if file.exists(name := f"__substg1.0_{tag}{kind}"):
                    whole = file.openstream(name).read().decode(encoding, "replace")
                    return UNSURE_WORD.sub("", whole.replace("\0", ""))
            return ""

        reading.add_passage("", text("0037"))
        page = text("1013")
        # The plain version of an RTF body has other words, such as the descriptions of its pictures.
        if page or not file.exists("__substg1.0_10090102"):
            add_body(page or text("1000"), bool(page), reading)
