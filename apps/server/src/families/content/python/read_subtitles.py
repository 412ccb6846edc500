"""Reads the lines that subtitles show."""

import html
import re
from pathlib import Path

from package import parse
from read_plain import text_of
from reading import Reading

TIMES = re.compile(r"^\s*\d[\d:.,]+\s*(-->|,)\s*\d+:[\d:.,]+.*$", re.M)
MARKUP = re.compile(r"<rt>.*?</rt>|</?(?:[biusc]|font|ruby|lang|v)\b[^<>]*>|<\d[\d:.]+>|\{\\[^}]*\}|\\[Nnh]", re.I)
DRAWING = re.compile(r"\{[^}]*\\p[1-9][^}]*\}.*?(?=\{[^}]*\\p0|$)")


def add_cues(cues: list[str], reading: Reading) -> None:
    for number, cue in enumerate(cues, 1):
        reading.add_passage(f"cue {number}", cue)


def read_timed_blocks(path: Path, reading: Reading) -> None:
    """SubRip, WebVTT and YouTube's format: a line of times, then text up to an empty line."""
    blocks = TIMES.sub("\0", "\n".join(text_of(path, reading).splitlines())).split("\0")[1:]
    texts = (re.split(r"\n\s*\n", block)[0] for block in blocks)
    # Where the empty line is missing, the next cue's number follows at once.
    add_cues([html.unescape(MARKUP.sub(" ", re.sub(r"(?<=.)\n\d+\n$", "", text))) for text in texts], reading)


def read_substation(path: Path, reading: Reading) -> None:
    text = text_of(path, reading)
    columns = re.search(r"^\[Events\]\s*Format:(.*)", text, re.M | re.I)
    events = re.findall(r"^Dialogue:(.*?)\r?$", text, re.M)
    lines = (event.split(",", columns[1].count(",") if columns else 9)[-1] for event in events)
    add_cues([re.sub(r"\\[Nnh]", " ", re.sub(r"\{[^}]*\}", "", DRAWING.sub("", line))) for line in lines], reading)


def read_timed_text(path: Path, reading: Reading) -> None:
    body = parse(path.read_bytes()).iterfind("{*}body//{*}p")
    add_cues([" ".join(cue.xpath("text() | *[local-name()='span']//text()")) for cue in body], reading)
