"""Turns events into cues, in the shape of `cue.ts`: the words that are shown, their look and their speakers."""

import re
from collections.abc import Iterator
from typing import Any

import pysubs2
from colours_and_places import BOTTOM, colours_of, place_of
from literal_text import VOICE, restore, without_guards
from pysubs2.formats.substation import parse_tags

Cue = dict[str, Any]


def _spans(
    event: pysubs2.SSAEvent, own_style: pysubs2.SSAStyle, subtitles: pysubs2.SSAFile
) -> Iterator[dict[str, Any]]:
    speaker, is_line_start = event.name.strip(), True
    pieces = parse_tags(event.text, own_style, subtitles.styles)
    for (piece, style), colour in zip(pieces, colours_of(event), strict=True):
        marks = {"i": style.italic, "b": style.bold, "u": style.underline}
        # The split alternates between text and speaker names.
        for place, part in enumerate([] if style.drawing else VOICE.split(piece)):
            if place % 2:
                speaker = restore(part)
                continue
            text = without_guards(restore(re.sub(r"\s*(?:\\[Nn]\s*)+", "\n", part.replace("\\h", "\xa0"))))
            # A blank line would end the cue in most formats.
            if text := text.lstrip() if is_line_start else text:
                emphasis = [tag for tag, is_on in marks.items() if is_on]
                extras = {"speaker": speaker, "colour": colour}
                yield {"text": text, "emphasis": emphasis} | {key: value for key, value in extras.items() if value}
                speaker, is_line_start = "", text.endswith("\n")


def cue_of(event: pysubs2.SSAEvent, subtitles: pysubs2.SSAFile) -> Cue:
    style = subtitles.styles.get(event.style, pysubs2.SSAStyle.DEFAULT_STYLE)
    spans = list(_spans(event, style, subtitles))
    while spans and not spans[-1]["text"].strip():
        spans.pop()
    if spans:
        spans[-1]["text"] = spans[-1]["text"].rstrip()
    text = "".join(span["text"] for span in spans)
    cue = {"start": event.start / 1000, "end": max(event.start, event.end) / 1000, "text": text}
    if (place := place_of(event, style)) != BOTTOM:
        cue["place"] = place
    is_marked = any(span["emphasis"] or "speaker" in span or "colour" in span for span in spans)
    return cue | ({"spans": spans} if is_marked else {})


def shown_events(subtitles: pysubs2.SSAFile) -> list[tuple[pysubs2.SSAEvent, Cue]]:
    """The events that have text, in order. Layers that repeat a line for an effect count once."""
    distinct = {}
    for event in subtitles:
        if not event.is_comment and (cue := cue_of(event, subtitles))["text"]:
            speakers = [span["speaker"] for span in cue.get("spans", []) if "speaker" in span]
            key = (cue["start"], cue["end"], cue["text"], *speakers)
            distinct[key] = (event, cue)
    return sorted(distinct.values(), key=lambda pair: pair[0].start)


def cues_of(subtitles: pysubs2.SSAFile) -> list[Cue]:
    return [cue for _, cue in shown_events(subtitles)]
