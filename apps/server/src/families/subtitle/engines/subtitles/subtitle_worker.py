"""A warm reader of subtitle files in any encoding."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import av
import pysubs2
from colours_and_places import BASIC_COLOURS
from filewright_worker import Refusal, damaged_file, serve
from subtitle_cues import cues_of
from subtitle_events import read_events
from text_decoding import decode, wrong_encoding
from write_substation import for_mp4_track, to_substation

LAYOUT_TAG = re.compile(r"\{[^}]*\\(?!(?:[ibu][01]?|an\d|1?c(?:&H\w+&)?)[\\}])")
LAYOUT_MARKUP = re.compile(
    r"-->.*\b(?:line:(?!0%?\s)|(?:position|align|region):)|^STYLE|tts:(?:origin|backgroundColor)"
    rf"|<v\.|<c\.(?!(?:{'|'.join(BASIC_COLOURS)})>)",
    re.M,
)
FRAME_RATE_LINE = re.compile(r"\A\s*\{[01]\}\{\d*\}[\d.]+\s*\n")
XML_ENCODING = re.compile(r"""\A\s*(<\?xml[^>]*encoding\s*=\s*["'])[^"']*""")


def read_text(request: dict[str, Any]) -> tuple[str, str | None]:
    """Also returns the encoding, if it was guessed."""
    try:
        text, guessed = decode(Path("input").read_bytes(), request.get("encoding"))
        if "\0" in text[:20]:
            raise wrong_encoding(request.get("encoding"))
    except Refusal:
        if request["action"] != "describe":
            raise
        # Times read the same in any encoding, and the user can still name the right one for the conversion.
        text, guessed = Path("input").read_text("latin-1"), None
    return re.sub(r"\r*\n|\r", "\n", re.sub(r"[\ufeff\x00-\x08\x0b\x0c\x0e-\x1f\ufdd0-\ufdef]", "", text)), guessed


def describe(text: str, format_id: str, subtitles: pysubs2.SSAFile) -> dict[str, Any]:
    cues = cues_of(subtitles)
    has_tags = any(LAYOUT_TAG.search(event.text) for event in subtitles)
    colours = {span["colour"] for cue in cues for span in cue.get("spans", []) if "colour" in span}
    return {
        "family": "subtitle",
        "format": format_id,
        "cues": len(cues),
        "duration": max((cue["end"] for cue in cues), default=0),
        "lastStart": cues[-1]["start"] if cues else 0,
        "hasEmphasis": any(span["emphasis"] for cue in cues for span in cue.get("spans", [])),
        "hasColours": bool(colours),
        "hasMixedColours": not colours <= set(BASIC_COLOURS.values()),
        "hasPlaces": any("place" in cue for cue in cues),
        "hasLayout": format_id in ("ass", "ssa") or has_tags or bool(LAYOUT_MARKUP.search(text)),
        "hasOverlaps": any(later["start"] < earlier["end"] for earlier, later in pairwise(cues)),
        "lacksFrameRate": format_id == "sub" and not FRAME_RATE_LINE.match(text),
    }


def handle(request: dict[str, Any]) -> object:
    format_id = request["format"]
    text, guessed = read_text(request)
    if format_id == "sub" and (rate := request.get("frameRate")):
        text = f"{{1}}{{1}}{rate}\n{FRAME_RATE_LINE.sub('', text)}"
    try:
        subtitles = read_events(text, format_id)
    except (av.FFmpegError, pysubs2.Pysubs2Error, ParseError, ValueError, KeyError):
        raise damaged_file(format_id.upper()) from None
    if request["action"] == "describe":
        return describe(text, format_id, subtitles) | ({"guessedEncoding": guessed} if guessed else {})
    if request["action"] == "cues":
        return cues_of(subtitles)
    if request["target"] == "mov_text":
        text = for_mp4_track(subtitles, has_own_styles=format_id == "ass")
    elif request["target"] != format_id:
        text = to_substation(subtitles, request["target"])
    Path("output").write_text(XML_ENCODING.sub(r"\1UTF-8", text), "utf-8")
    return None


serve(handle)
