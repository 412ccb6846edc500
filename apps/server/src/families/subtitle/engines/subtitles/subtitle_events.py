"""Reads every subtitle format into one model: pysubs2's events, with ASS tags for styling."""

import io
import re
from typing import Any

import av
import pysubs2
from colours_and_places import mark_webvtt_cue, marks_as_tags
from filewright_worker import Refusal
from literal_text import protect_ass, protect_file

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
COLUMNS = ["layer", "start", "end", "style", "name", "marginl", "marginr", "marginv", "effect", "text"]
NUMBERS = ("layer", "marginl", "marginr", "marginv")


def _check_timings(text: str, format_id: str) -> None:
    """FFmpeg would skip a cue with a broken time, or treat it as text."""
    lines = text.split("\n")
    for number, (before, line) in enumerate(zip(["", *lines], lines, strict=False), 1):
        # Inside a cue, "10:30 -> 11:00" is text.
        is_cue_start = not before.strip() or before.strip().isdigit() or re.match(r"\s*\d+:\d+[:.,][\d:.,\s]*-->", line)
        if is_cue_start and ARROW_LINE.match(line) and not TIMING[format_id].match(line):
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
        text = "\n\n".join(["WEBVTT", *(mark_webvtt_cue(block) for block in blocks if "-->" in block)])
    text = protect_file(text, format_id)
    subtitles = pysubs2.SSAFile()
    with av.open(io.BytesIO(f"{text}\n".encode()), format=DEMUXERS[format_id]) as container:
        for packet in container.demux():
            for line in _decode(packet, format_id):
                words = line.ass.decode(errors="replace").split(",", 8)[-1].replace("\\}", "}")
                start = round(packet.pts * packet.time_base * 1000)
                length = round(packet.duration * packet.time_base * 1000)
                end = start + (length if 0 <= length < 86_400_000 else OPEN_END_MS)
                subtitles.append(pysubs2.SSAEvent(max(start, 0), max(end, 0), marks_as_tags(words)))
    return subtitles


def _read_substation(text: str, format_id: str) -> pysubs2.SSAFile:
    """pysubs2 expects the usual columns, whatever the file's Format line says."""
    head, section, events = text.partition("[Events]")
    named = re.search(r"^Format:(.*)", events, re.M)
    columns = [column.strip().lower().replace("actor", "name") for column in named[1].split(",")] if named else []
    if columns[-1:] == ["text"] and columns[1:] != COLUMNS[1:]:

        def reorder(line: re.Match[str]) -> str:
            fields = dict(zip(columns, line[2].strip().split(",", len(columns) - 1), strict=False))
            return line[1] + ",".join(fields.get(column, "0" if column in NUMBERS else "") for column in COLUMNS)

        text = head + section + re.sub(r"^(Dialogue: ?|Comment: ?)(.*)", reorder, events, flags=re.M)
    # A video's track is called ASS whichever of the two it is.
    dialect = "ssa" if "[V4 Styles]" in head else "ass" if "[V4+ Styles]" in head else format_id
    try:
        subtitles = pysubs2.SSAFile.from_string(text, dialect)
    except ValueError:
        # Players show the words in spite of a broken style.
        subtitles = pysubs2.SSAFile.from_string(re.sub(r"^Style:.*", "", text, flags=re.M), dialect)
    for event in subtitles:
        event.text = protect_ass(event.text)
    return subtitles


def read_events(text: str, format_id: str) -> pysubs2.SSAFile:
    if format_id in ("ass", "ssa"):
        return _read_substation(text, format_id)
    if format_id in ("ttml", "scc"):
        # Imported here, since most requests never need it.
        from broadcast_captions import as_subrip

        return _demux(as_subrip(text, format_id), "srt")
    return _demux(text, format_id)
