"""A warm program that describes an audio or video file, from its headers, one frame and the last packets."""

from contextlib import nullcontext
from typing import Any

import av
from declared_length import missing_bytes_share, states_duration
from filewright_worker import serve
from first_frame import first_frame
from media_file import Request, codec_of, cover_streams, demuxer_of, is_cover, is_readable, open_file, with_open_file
from tag_files import read_tags
from tag_names import LOCATION
from track_facts import audio_facts, subtitle_facts, video_facts
from track_times import last_packets

# A file that lacks more than this fraction of its declared length is damaged.
MAX_MISSING = 0.05
# The duration that a whole file states may be off by this much.
HEADER_TOLERANCE_SECONDS = 0.25
MAX_TAG_NAMES = 200
# One packet of these codecs can contain seconds of sound.
LONG_PACKETS = {"wmapro", "wmalossless", "wmavoice"}

Facts = dict[str, Any]


def readable(streams: Any) -> list[tuple[Any, Facts]]:
    return [
        (each, {"ordinal": ordinal, "codec": codec_of(each)})
        for ordinal, each in enumerate(streams)
        if is_readable(each)
    ]


def picture_facts(container: Any, index: int) -> Facts | None:
    stream = container.streams[index]
    frame, has_hidden_frames = first_frame(container, stream)
    return None if frame is None else video_facts(stream, frame) | {"hasHiddenFrames": has_hidden_frames}


def timed_tracks(request: Request, container: Any) -> dict[str, list[Facts]]:
    """The audio and video tracks, as far as they can be played."""
    path = request["file"]
    tracks = {stream.index: track | audio_facts(stream, path) for stream, track in readable(container.streams.audio)}
    videos = [pair for pair in readable(container.streams.video) if not is_cover(pair[0])]
    for number, (stream, track) in enumerate(videos):
        # Reading one track passes over the first frames of the others.
        with open_file(request) if number else nullcontext(container) as unread:
            if picture := picture_facts(unread, stream.index):
                tracks[stream.index] = track | picture

    found: dict[str, list[Facts]] = {"audio": [], "video": []}
    origin = (container.start_time or 0) / av.time_base
    for index, last in sorted(last_packets(request, container, list(tracks)).items()) if tracks else []:
        stream = container.streams[index]
        start = max(0, float((stream.start_time or 0) * stream.time_base) - origin)
        # Some old formats give their packets no length.
        is_open_ended = last.end <= origin or (last.length == 0 and codec_of(stream) in LONG_PACKETS)
        end = max(last.end - origin, (container.duration or 0) / av.time_base if is_open_ended else 0)
        last_frame = {"lastFrameSeconds": last.length} if stream.type == "video" else {}
        found[stream.type].append(tracks[index] | {"start": start, "end": end} | last_frame)
    return found


def missing_time_share(container: Any, duration: float) -> float:
    stated, start = ((time or 0) / av.time_base for time in (container.duration, container.start_time))
    missing = stated - start - duration - HEADER_TOLERANCE_SECONDS
    return float(missing / stated) if missing > 0 else 0


def describe(request: Request, container: Any) -> Facts | None:
    """Returns None if much of the file is cut off."""
    path, demuxer, streams = request["file"], demuxer_of(container), container.streams
    missing = missing_bytes_share(path, demuxer)
    if missing > MAX_MISSING:
        return None
    timed = timed_tracks(request, container)
    duration = max((track["end"] for track in timed["video"] + timed["audio"]), default=0)
    if states_duration(path, demuxer):
        missing = missing_time_share(container, duration)
    if missing > MAX_MISSING:
        return None
    subtitles = [track | subtitle_facts(stream) for stream, track in readable(streams.subtitles)]
    video_tracks = sum(not is_cover(stream) for stream in streams.video)
    wanted = video_tracks + len(streams.audio) + len(streams.subtitles)
    return {
        "demuxer": demuxer,
        "duration": duration,
        "isCutShort": missing > 0,
        "video": next(iter(timed["video"]), None),
        "otherVideos": timed["video"][1:],
        "videoTracks": video_tracks,
        "audios": timed["audio"],
        "subtitles": subtitles,
        "covers": len(cover_streams(container)),
        "unreadable": wanted - len(timed["video"] + timed["audio"] + subtitles),
        "attachments": len(streams.attachments),
        "chapters": len(container.chapters()),
        "hasLocation": any(map(LOCATION.search, container.metadata)),
        "tagNames": list(read_tags(path, container, demuxer))[:MAX_TAG_NAMES],
    }


serve(with_open_file(describe))
