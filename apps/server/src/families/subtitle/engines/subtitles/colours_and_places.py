"""The colour of words and the place of a line, which several formats can store. Events have them as ASS tags."""

import re

import pysubs2

# WebVTT's classes.
BASIC_COLOURS = {
    "white": "#ffffff",
    "lime": "#00ff00",
    "cyan": "#00ffff",
    "red": "#ff0000",
    "yellow": "#ffff00",
    "magenta": "#ff00ff",
    "blue": "#0000ff",
    "black": "#000000",
}
# White is the usual colour, and black cannot be read without the background that it came with.
NO_COLOURS = (BASIC_COLOURS["white"], BASIC_COLOURS["black"])
# Places are numbered like a keypad, as in ASS.
BOTTOM, TOP = 2, 8
PLACE_TAG = re.compile(r"\\an([1-9])")
# Without a value, or as `\r`, it goes back to the style's colour.
COLOUR_TAG = re.compile(r"\\1?c(?:&?H([0-9a-fA-F]{1,8})&?)?(?=[\\}])|\\r")
# A sign's colour and place only make sense with its coordinates and its outline.
SIGN_TAG = re.compile(r"\\(?:pos|move|3c)")
# They stand for the braces around a tag while FFmpeg reads WebVTT, since it would escape real ones.
TAG_START, TAG_END = "\ufde2", "\ufde3"
CLASS_TAG = re.compile(r"<(/?)c((?:\.[^\s<>]*)?)>")
# The first three lines, or the top quarter.
TOP_SETTING = re.compile(r"\sline:(?:[0-2]|(?:1?\d|2[0-4])(?:\.\d+)?%)(?![^\s,])")


def place_of(event: pysubs2.SSAEvent, style: pysubs2.SSAStyle) -> int:
    if SIGN_TAG.search(event.text):
        return BOTTOM
    tag = PLACE_TAG.search(event.text)
    return int(tag[1] if tag else style.alignment)


def colours_of(event: pysubs2.SSAEvent) -> list[str | None]:
    """The colour of each piece of text between the event's tags."""
    is_sign = SIGN_TAG.search(event.text)
    colours: list[str | None] = [None]
    for tags in event.OVERRIDE_SEQUENCE.findall(event.text):
        colours.append(colours[-1])
        for value in [] if is_sign else COLOUR_TAG.findall(tags):
            colour = "#" + int(value or "FFFFFF", 16).to_bytes(4, "little")[:3].hex()
            colours[-1] = None if colour in NO_COLOURS else colour
    return colours


def _colour_tag(name: str) -> str:
    value = f"H{bytes.fromhex(BASIC_COLOURS[name][1:])[::-1].hex().upper()}" if name else ""
    return f"{TAG_START}c{value}{TAG_END}"


def mark_webvtt_cue(block: str) -> str:
    """Marks a cue's colours and its place, which FFmpeg's reader would drop."""
    open_colours = [""]

    def mark(tag: re.Match[str]) -> str:
        before = open_colours[-1]
        if not tag[1]:
            open_colours.append(next((name for name in tag[2].split(".") if name in BASIC_COLOURS), before))
        elif len(open_colours) > 1:
            open_colours.pop()
        return tag[0] + (_colour_tag(open_colours[-1]) if open_colours[-1] != before else "")

    def place(timing: re.Match[str]) -> str:
        return timing[0] + (f"{TAG_START}an{TOP}{TAG_END}" if TOP_SETTING.search(timing[0]) else "")

    return CLASS_TAG.sub(mark, re.sub(r"-->.*\n", place, block, count=1))


def marks_as_tags(text: str) -> str:
    """Also adds the ampersands around a colour, which would have been read as WebVTT's."""
    with_ampersands = re.sub(f"(?<={TAG_START}c)H\\w+", r"&\g<0>&", text)
    return with_ampersands.replace(TAG_START, "{\\").replace(TAG_END, "}")
