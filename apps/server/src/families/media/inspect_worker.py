"""A warm reader of audio and video files. It reads the headers, one frame and the last packets."""

import contextlib
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import av
from declared_length import declared_length
from filewright_worker import serve
from track_facts import audio_facts, codec_of, is_cover, is_readable, subtitle_facts, video_facts

# Their headers state a duration, but no length in bytes.
STATE_DURATION = {"flac", "flv", "wv", "tta", "ape", "tak", "mxf", "nistsphere"}
TAGS = {"title", "artist", "album", "album_artist", "composer", "genre", "track"}
# A broadcast may begin long before its first whole frame.
PACKETS_TO_FIRST_FRAME = 2000


def first_frame(container: Any, stream: Any) -> tuple[Any, bool]:
    """Also tells whether the stream begins with frames that are not to be shown."""
    has_hidden_frames = False
    stream.codec_context.options = {"skip_loop_filter": "all"}
    for packet in islice(container.demux(stream), PACKETS_TO_FIRST_FRAME):
        has_hidden_frames |= packet.is_discard
        with contextlib.suppress(av.FFmpegError):
            for frame in packet.decode():
                return frame, has_hidden_frames
    return None, False


def read_ends(container: Any, indexes: list[int]) -> dict[int, float]:
    """Reads on to the end of the file, and gives the time at which each stream stopped."""
    ends: dict[int, int] = {}
    with contextlib.suppress(av.FFmpegError, IndexError):
        for packet in container.demux([container.streams[index] for index in indexes]):
            if packet.size and not packet.is_discard:
                known = ends.get(packet.stream_index, 0)
                time = next(time for time in (packet.pts, packet.dts, known) if time is not None)
                ends[packet.stream_index] = max(known, time + (packet.duration or 0))
    return {index: float(end * container.streams[index].time_base) for index, end in ends.items()}


def measure_ends(container: Any, indexes: list[int], reopen: Callable[[], Any]) -> dict[int, float]:
    """Stated durations are often guesses, so they only say where to look. Failing that, every packet is read."""
    with contextlib.suppress(av.FFmpegError):
        if (container.duration or 0) > 2 * av.time_base:
            container.seek((container.start_time or 0) + container.duration - av.time_base)
            if len(ends := read_ends(container, indexes)) == len(indexes):
                return ends
    with reopen() as again:
        return read_ends(again, indexes)


def states_duration(path: str, demuxer: str) -> bool:
    if demuxer != "mp3":
        return demuxer in STATE_DURATION
    with open(path, "rb") as file:
        head = file.read(10)
        tag_length = sum(byte << 7 * place for place, byte in enumerate(reversed(head[6:])))
        file.seek(10 + tag_length if head.startswith(b"ID3") else 0)
        first = file.read(44)
    return any(mark in first for mark in (b"Xing", b"Info", b"VBRI"))


def has_tags(holder: Any) -> bool:
    return any(tag.lower() in TAGS for tag in holder.metadata)


def describe(path: str, reopen: Callable[[], Any], container: Any) -> dict[str, Any] | None:
    demuxer = container.format.name.split(",")[0]
    if declared_length(path, demuxer) > Path(path).stat().st_size:
        return None
    facts: dict[str, Any] = {"videos": [], "audios": [], "subtitles": [], "unreadable": 0}
    timed: dict[int, dict[str, Any]] = {}
    for kind in ("video", "audio", "subtitles"):
        for ordinal, stream in enumerate(getattr(container.streams, kind)):
            if not is_readable(stream):
                facts["unreadable"] += 1
                continue
            track = {"ordinal": ordinal, "codec": codec_of(stream)}
            if kind == "subtitles":
                facts["subtitles"].append(track | subtitle_facts(stream))
            elif kind == "audio":
                timed[stream.index] = track | audio_facts(stream)
            elif is_cover(stream):
                is_front = "front" in stream.metadata.get("comment", "").lower()
                if stream.codec_context.width and (is_front or "cover" not in facts):
                    facts["cover"] = track
            else:
                frame, has_hidden_frames = first_frame(container, stream)
                if frame is None:
                    facts["unreadable"] += 1
                else:
                    timed[stream.index] = track | video_facts(stream, frame) | {"hasHiddenFrames": has_hidden_frames}

    origin = (container.start_time or 0) / av.time_base
    stated = (container.duration or 0) / av.time_base
    for index, end in measure_ends(container, list(timed), reopen).items() if timed else []:
        stream = container.streams[index]
        start = max(0, float((stream.start_time or 0) * stream.time_base) - origin)
        # Some old formats give their packets no length.
        times = {"start": start, "end": end - origin if end > origin else stated}
        facts[f"{stream.type}s"].append(timed[index] | times)
    facts["audios"].sort(key=lambda track: track["ordinal"])
    facts["videos"].sort(key=lambda track: track["ordinal"])
    duration = max((track["end"] for track in facts["videos"] + facts["audios"]), default=0)
    if states_duration(path, demuxer) and duration + origin < stated * 0.98 - 0.25:
        return None
    is_on_track = demuxer == "ogg" and any(map(has_tags, container.streams.audio))
    tags = "track" if is_on_track else "file" if has_tags(container) else None
    counts = {"chapters": len(container.chapters()), "attachments": len(container.streams.attachments)}
    return facts | counts | {"demuxer": demuxer, "duration": duration, "tags": tags}


def handle(request: dict[str, Any]) -> dict[str, Any] | None:
    """Gives nothing for a file that is damaged or cut off."""
    options = {"format_whitelist": ",".join(request["demuxers"]), "protocol_whitelist": "file"}

    def reopen() -> Any:
        return av.open(request["file"], container_options=options, metadata_errors="replace")

    try:
        with reopen() as container:
            return describe(request["file"], reopen, container)
    except av.FFmpegError:
        return None


serve(handle)
