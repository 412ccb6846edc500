"""Reads every subtitle format into one model: pysubs2's events, with ASS tags for styling."""

import html
import io
import re
from typing import Any
from xml.etree import ElementTree

import av
import pysubs2
from filewright_worker import Refusal

DEMUXERS = {
    "srt": "srt",
    "vtt": "webvtt",
    "sbv": "subviewer",
    "subviewer": "subviewer",
    "sub": "microdvd",
    "smi": "sami",
    "lrc": "lrc",
    "mpl2": "mpl2",
}
ARROW_LINE = re.compile(r"\s*\d+:\d+[\d:.,\s]*-+\s*>")
TIMING = {
    "srt": re.compile(r"\s*\d+:\d+:\d+[,.]\d+\s*-->\s*\d+:\d+:\d+[,.]\d+"),
    "vtt": re.compile(r"(\d+:)?\d+:\d+\.\d+\s*-->\s*(\d+:)?\d+:\d+\.\d+"),
}
# Formats that only say when a line starts leave the last one open.
OPEN_END_MS = 4000
# Signs that would be taken for markup travel as code points that no text uses.
STAND_INS = {"{": "\ufdd0", "\\": "\ufdd1", "<": "\ufdd2"}
LITERAL_SIGNS = {
    # SubRip has no escapes: what is not a tag that players know is text.
    "srt": re.compile(
        r"\{(?!\\|[ycfsp]:|/?[ibu]\})|<(?!\s*/?(?:[ibuscv]|br|font|span|ruby|rt|[\d:.]+)\b[^<\n]*>)", re.I
    ),
    **dict.fromkeys(("vtt", "sbv", "subviewer", "lrc"), re.compile(r"[{\\]")),
}
LITERALS = str.maketrans({stand_in: sign for sign, stand_in in STAND_INS.items()})
# ASS has no escape that every player knows, so a brace or backslash becomes its wide twin there.
ASS_LITERALS = LITERALS | str.maketrans({STAND_INS["{"]: "｛", STAND_INS["\\"]: "＼"})


def _check_timings(text: str, format_id: str) -> None:
    """FFmpeg would skip a cue with a broken time, or take it for words."""
    for number, line in enumerate(text.split("\n"), 1):
        if ARROW_LINE.match(line) and not TIMING[format_id].match(line):
            message = f"Line {number} of these subtitles has a broken or cut-off time. Mend it, then retry."
            raise Refusal("damaged_file", message, format=format_id.upper(), line=number)


def _decode(packet: Any, format_id: str) -> list[Any]:
    try:
        return list(packet.decode()) if packet.size else []
    except av.FFmpegError:
        # SAMI ends a line with a blank one, which FFmpeg reports as an error.
        if format_id == "smi":
            return []
        raise


def _demux(text: str, format_id: str) -> pysubs2.SSAFile:
    if format_id in TIMING:
        _check_timings(text, format_id)
    if format_id == "vtt":
        # FFmpeg stops at the first block that is no cue, and drops a cue that follows the header directly.
        blocks = re.split(r"\n{2,}|\n(?=[\d:.]+\s*-->)", text)
        text = "\n\n".join(["WEBVTT", *(block for block in blocks if "-->" in block)])
        text = re.sub(r"&(?!lt;|gt;|amp;)#?\w+;", lambda name: html.escape(html.unescape(name[0]), False), text)
    if format_id == "lrc":
        text = re.sub(r"<\d+:[\d.]+> ?", "", text)
    if format_id in LITERAL_SIGNS:
        text = LITERAL_SIGNS[format_id].sub(lambda sign: STAND_INS[sign[0]], text)
    subtitles = pysubs2.SSAFile()
    with av.open(io.BytesIO(f"{text}\n".encode()), format=DEMUXERS[format_id]) as container:
        for packet in container.demux():
            for line in _decode(packet, format_id):
                words = line.ass.decode(errors="replace").split(",", 8)[-1].replace("\\}", "}")
                start = round(packet.pts * packet.time_base * 1000)
                length = round(packet.duration * packet.time_base * 1000)
                end = start + (length if 0 <= length < 86_400_000 else OPEN_END_MS)
                words = html.unescape(words) if format_id == "smi" else words
                subtitles.append(pysubs2.SSAEvent(max(start, 0), max(end, 0), words))
    return subtitles


def _read_broadcast(text: str, format_id: str) -> pysubs2.SSAFile:
    # Imported here, since most requests never need them.
    from ttconv.imsc import reader as ttml_reader
    from ttconv.scc import reader as scc_reader
    from ttconv.srt import writer as srt_writer

    if format_id == "scc":
        document = scc_reader.to_model(text)
    else:
        text = re.sub(r"http://www\.w3\.org/2006/\d\d/ttaf1", "http://www.w3.org/ns/ttml", text.lstrip())
        document = ttml_reader.to_model(ElementTree.ElementTree(ElementTree.fromstring(text)))
    if document is None:
        raise ValueError("Not a TTML document.")
    return _demux(srt_writer.from_model(document), "srt")


def read_events(text: str, format_id: str) -> pysubs2.SSAFile:
    if format_id in ("ass", "ssa"):
        return pysubs2.SSAFile.from_string(text, format_id)
    if format_id in ("ttml", "scc"):
        return _read_broadcast(text, format_id)
    return _demux(text, format_id)
