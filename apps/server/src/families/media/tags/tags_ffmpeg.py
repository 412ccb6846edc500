"""Tags as FFmpeg reads and writes them, for the containers and fields that mutagen does not know."""

import re
from typing import Any

from chapters import Chapter
from media_file import is_cover, text_of
from tag_names import LOCATION, fields_of, standard_name
from tag_values import Tags, collect, joined, with_totals

# In any other container, an unknown key is the muxer's internal data.
FREE_KEYS = ("matroska", "ogg", "caf", "nut")
RIFF = ("wav", "avi", "w64")
TECHNICAL = ("creation_time", "timecode", "make", "model", "media_type", "hd_video", "gapless_playback")
OWN_KEYS = {
    "matroska": {"TRACKTOTAL": "TOTAL_PARTS"},
    "caf": {"TRACKNUMBER": "track number", "COMMENT": "comments", "DATE": "recorded date", "BPM": "tempo"},
    "aiff": {"ARTIST": "author"},
}


def _key(key: str, demuxer: str) -> str:
    if demuxer in RIFF and key == "ISRC":
        return "SOURCE"
    # Matroska adds a tag's language to its name.
    plain = re.sub(r"^com\.apple\.quicktime\.|-[a-z]{3}$", "", key)
    return plain if standard_name(plain) else key


def _read(owner: Any, demuxer: str, is_track: bool) -> Tags:
    pairs = [(_key(text_of(key), demuxer), value) for key, value in owner.metadata.items()]
    wanted = [(key, value) for key, value in pairs if not (is_track and key.lower() == "language")]
    known = [(key, text_of(value)) for key, value in wanted if demuxer in FREE_KEYS or standard_name(key)]
    return collect(known, is_joined=True)


def read(container: Any, demuxer: str) -> Tags:
    tracks = [each for each in (*container.streams.audio, *container.streams.video) if not is_cover(each)]
    # Ogg stores tags only on tracks, and Matroska may store a song's tags on its only track.
    is_on_track = tracks and (
        demuxer == "ogg" or (demuxer == "matroska" and [each.type for each in tracks] == ["audio"])
    )
    return (_read(tracks[0], demuxer, is_track=True) if is_on_track else {}) | _read(container, demuxer, is_track=False)


def _entries(tags: Tags, muxer: str) -> dict[str, str]:
    if muxer in RIFF:
        return {key: joined(name, values) for name, values in tags.items() if (key := fields_of(name).riff)}
    own = OWN_KEYS.get(muxer, {})
    merged = tags if muxer == "ogg" else with_totals(tags, ["DISCNUMBER"])
    return {own.get(name) or fields_of(name).ffmpeg or name: joined(name, values) for name, values in merged.items()}


def metadata_entries(container: Any, tags: Tags, muxer: str, keeps_location: bool) -> dict[str, str]:
    """What replaces the source's own metadata."""
    own = container.metadata.items()
    kept = {key: text_of(value) for key, value in own if key in TECHNICAL or (keeps_location and LOCATION.search(key))}
    return kept | _entries(tags, "matroska" if muxer == "webm" else muxer)


def _lines(entries: dict[str, str]) -> str:
    # FFmpeg reads a backslash at the end of a value as an escaped line break, so a space is added after it.
    lines = (
        "=".join(re.sub(r"[=;#\\\n\r]", r"\\\g<0>", part) for part in (key, value + " " * value.endswith("\\")))
        for key, value in entries.items()
    )
    return "".join(f"{line}\n" for line in lines)


def metadata_file(entries: dict[str, str], chapters: list[Chapter]) -> str:
    """The text of an `ffmetadata` input."""
    sections = (
        f"[CHAPTER]\nTIMEBASE=1/1000\nSTART={round(start * 1000)}\nEND={round(end * 1000)}\n{_lines(metadata)}"
        for start, end, metadata in chapters
    )
    return f";FFMETADATA1\n{_lines(entries)}{''.join(sections)}"
