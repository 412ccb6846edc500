"""The warm worker for mail. Each task reads `input`."""

from pathlib import Path
from typing import TypedDict

from filewright_worker import errors_mean_damage, serve
from mapi_to_mime import to_mime
from mime_parts import Decoder, Part, parse_file
from optional_keys import NotRequired
from read_mail import MailReader
from read_msg import read_msg
from read_tnef import read_tnef
from write_page import PageWriter

OUTPUT = Path("output")


class Request(TypedDict):
    task: str
    format: str
    encoding: NotRequired[str]
    keeps_layout: NotRequired[bool]


def parse(format: str, decoder: Decoder) -> Part:
    data = Path("input").read_bytes()
    return parse_file(data) if format == "eml" else to_mime((read_msg if format == "msg" else read_tnef)(data), decoder)


def handle(request: Request) -> dict[str, object]:
    decoder = Decoder(request.get("encoding"))
    with errors_mean_damage(request["format"].upper()):
        root = parse(request["format"], decoder)
        mail = MailReader(root, decoder).mail
    reply: dict[str, object] = {"names": [file.name for file in mail.attachments]}
    if request["task"] == "html":
        writer = PageWriter(request["keeps_layout"])
        OUTPUT.write_text(writer.page(mail), "utf-8")
        reply["lacksPictures"] = writer.lacks_pictures
    elif request["task"] == "eml":
        OUTPUT.write_bytes(root.as_bytes())
    elif request["task"] == "extract":
        for index, file in enumerate(mail.attachments):
            Path(f"attachment-{index}").write_bytes(file.content)
    return reply | {"guessedEncoding": decoder.guessed}


serve(handle)
