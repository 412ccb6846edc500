"""Writes a mail as one web page that needs no other file."""

import re
from html import escape

from html_body import clean_html
from invitation import events_of
from mail_pictures import Pictures, shown_width
from plain_body import plain_to_html
from read_mail import Attachment, Mail, Text

# The body is sanitised already. The policy is a second guard.
HEAD = """<!DOCTYPE html>
<html><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 11pt Calibri, Carlito, Arial, sans-serif; overflow-wrap: break-word }
header h1, header h2 { font-size: 16pt; margin: 0 0 6pt }
header p { margin: 6pt 0; line-height: 1.4 }
hr { border: 0; border-top: 1px solid #bbb; margin: 10pt 0 }
img { max-width: 100%; object-fit: contain }
pre { white-space: pre-wrap; font-size: 9.5pt }
blockquote[type=cite] { margin: 6pt 0; padding-inline-start: 9pt; border-inline-start: 2px solid #bbb }
</style>"""
NOT_IN_HTML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def size_of(file: Attachment) -> str:
    size = len(file.content)
    return f"{size} B" if size < 1000 else f"{size / 1000:.0f} kB" if size < 999_500 else f"{size / 1e6:.1f} MB"


def field_lines(fields: dict[str, str]) -> str:
    lines = [f"<b>{name}:</b> " + escape(value).replace("\n", "<br>") for name, value in fields.items() if value]
    return f"<p>{'<br>'.join(lines)}</p>" if lines else ""


class PageWriter:
    def __init__(self, keeps_layout: bool) -> None:
        self.keeps_layout = keeps_layout
        self.lacks_pictures = False

    def text(self, text: Text, pictures: Pictures) -> str:
        if text.subtype != "html":
            return plain_to_html(text)
        markup, lacks_pictures = clean_html(NOT_IN_HTML.sub("", text.text), pictures.find, self.keeps_layout)
        self.lacks_pictures |= lacks_pictures
        return markup

    def section(self, mail: Mail, is_forwarded: bool = False) -> str:
        pictures = Pictures(mail.attachments)
        body = [self.text(part, pictures) if isinstance(part, Text) else part for part in mail.body]
        for index, part in enumerate(body):
            if isinstance(part, Attachment):
                url = part not in pictures.used and pictures.url_of(part)
                body[index] = f'<p><img src="{url}" width="{shown_width(url)}" alt=""></p>' if url else ""
        names = ", ".join(f"{file.name} ({size_of(file)})" for file in mail.attachments if file not in pictures.used)
        events = [event for calendar in mail.calendars for event in events_of(calendar)]
        # The body repeats an event's description.
        details = [field_lines(event | {"Description": ""} if mail.body else event) for event in events]
        tag, title = ("h2", f"Attached mail: {mail.subject}") if is_forwarded else ("h1", mail.subject)
        heading = f'<{tag} dir="auto">{escape(title.removesuffix(": "))}</{tag}>' if title else ""
        header = f"<header>{heading}{field_lines(mail.fields | {'Attachments': names})}{''.join(details)}</header>"
        forwarded = [f"<hr>{self.section(one, is_forwarded=True)}" for one in mail.forwarded]
        return "\n".join([header, "<hr>" if body else "", *map(str, body), *forwarded])

    def page(self, mail: Mail) -> str:
        title = f"<title>{escape(mail.subject)}</title>" if mail.subject else ""
        return NOT_IN_HTML.sub("", f"{HEAD}{title}</head>\n<body>{self.section(mail)}</body></html>\n")
