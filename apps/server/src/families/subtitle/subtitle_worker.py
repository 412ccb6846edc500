"""A warm reader of subtitle files in any encoding."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import av
import pysubs2
from filewright_worker import Refusal, damaged_file, serve
from pysubs2.formats.substation import parse_tags
from subtitle_events import ASS_LITERALS, LITERALS, read_events
from text_decoding import decode, wrong_encoding

LAYOUT_TAG = re.compile(r"\{[^}]*\\(?![ibu][01]?[\\}])")
LAYOUT_MARKUP = re.compile(r"-->.*\b(?:line|position|align|region):|^STYLE|<[cv][. ]|tts:(?:origin|color)", re.M)
FRAME_RATE_LINE = re.compile(r"\A\s*\{[01]\}\{\d*\}[\d.]+\s*\n")
XML_ENCODING = re.compile(r"""\A\s*(<\?xml[^>]*encoding\s*=\s*["'])[^"']*""")


def read_text(request: dict[str, Any]) -> str:
    try:
        text, _ = decode(Path("input").read_bytes(), request.get("encoding"))
        if "\0" in text[:20]:
            raise wrong_encoding(request.get("encoding"))
    except Refusal:
        if request["action"] != "describe":
            raise
        # Times read the same in any encoding, and the user can still name the right one for the conversion.
        text = Path("input").read_text("latin-1")
    return re.sub(r"\r*\n|\r", "\n", re.sub(r"[\ufeff\x00-\x08\x0b\x0c\x0e-\x1f]", "", text))


def cue_of(event: pysubs2.SSAEvent, subtitles: pysubs2.SSAFile) -> dict[str, Any]:
    spans: list[dict[str, Any]] = []
    text = ""
    for piece, style in parse_tags(event.text, subtitles.styles.get(event.style, pysubs2.SSAStyle()), subtitles.styles):
        piece = re.sub(r"\s*(?:\\[Nn]\s*)+", "\n", piece.replace("\\h", "\xa0")).translate(LITERALS)
        # A blank line would end the cue in most formats.
        piece = piece.lstrip() if text[-1:] in ("", "\n") else piece
        if piece and not style.drawing:
            marks = {"i": style.italic, "b": style.bold, "u": style.underline}
            spans.append({"text": piece, "emphasis": [tag for tag, is_on in marks.items() if is_on]})
            text += piece
    while spans and not spans[-1]["text"].strip():
        spans.pop()
    cue = {"start": event.start / 1000, "end": max(event.start, event.end) / 1000, "text": text.rstrip()}
    if any(span["emphasis"] for span in spans):
        spans[-1]["text"] = spans[-1]["text"].rstrip()
        cue["spans"] = spans
    return cue


def cues_of(subtitles: pysubs2.SSAFile) -> list[dict[str, Any]]:
    """Layers that repeat a line for an effect count once."""
    cues = (cue_of(event, subtitles) for event in subtitles if not event.is_comment)
    distinct = {(cue["start"], cue["end"], cue["text"]): cue for cue in cues if cue["text"]}
    return sorted(distinct.values(), key=lambda cue: cue["start"])


def describe(text: str, format_id: str, subtitles: pysubs2.SSAFile) -> dict[str, Any]:
    cues = cues_of(subtitles)
    has_tags = any(LAYOUT_TAG.search(event.text) for event in subtitles)
    return {
        "family": "subtitle",
        "format": format_id,
        "cues": len(cues),
        "duration": max((cue["end"] for cue in cues), default=0),
        "lastStart": cues[-1]["start"] if cues else 0,
        "hasEmphasis": any("spans" in cue for cue in cues),
        "hasLayout": format_id in ("ass", "ssa") or has_tags or bool(LAYOUT_MARKUP.search(text)),
        "hasOverlaps": any(later["start"] < earlier["end"] for earlier, later in pairwise(cues)),
        "lacksFrameRate": format_id == "sub" and not FRAME_RATE_LINE.match(text),
    }


def handle(request: dict[str, Any]) -> object:
    format_id = request["format"]
    text = read_text(request)
    if format_id == "sub" and (rate := request.get("frameRate")):
        text = f"{{1}}{{1}}{rate}\n{FRAME_RATE_LINE.sub('', text)}"
    try:
        subtitles = read_events(text, format_id)
    except (av.FFmpegError, pysubs2.Pysubs2Error, ParseError, ValueError, KeyError):
        raise damaged_file(format_id.upper()) from None
    if request["action"] == "describe":
        return describe(text, format_id, subtitles)
    if request["action"] == "cues":
        return cues_of(subtitles)
    if request["target"] != format_id:
        text = subtitles.to_string(request["target"]).translate(ASS_LITERALS)
    Path("output").write_text(XML_ENCODING.sub(r"\1UTF-8", text), "utf-8")
    return None


serve(handle)
