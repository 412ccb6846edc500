"""A warm worker for all that needs no run of `ffmpeg`: a file's facts, its tags and its text tracks."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import av
from covers import read_covers
from file_facts import demuxer_of, describe
from filewright_worker import serve
from packet_counts import count_packets
from subtitle_tracks import extract
from tag_files import read_tags, write_tags
from tags_ffmpeg import metadata_file
from tags_vorbis import chapter_comments
from track_facts import text_of

# WAV's first packets are searched for DTS. At this size, which is the oldest `ffmpeg`'s, that takes a quarter as long.
WAV_PACKETS = {"max_size": "4096"}

Request = dict[str, Any]


def open_file(request: Request) -> Any:
    options = {"format_whitelist": ",".join(request["demuxers"]), "protocol_whitelist": "file", **WAV_PACKETS}
    return av.open(request["file"], container_options=options, metadata_errors="surrogateescape")


def export_tags(request: Request, container: Any) -> object:
    """Writes `metadata` and the covers, for FFmpeg to take in. Gives each cover's type."""
    tags = read_tags(request["file"], container, demuxer_of(container))
    Path("metadata").write_text(metadata_file(container, tags, request["muxer"], request["keepsPlace"]), "utf-8")
    covers = read_covers(container) if request["hasCovers"] else []
    for number, cover in enumerate(covers):
        Path(f"cover-{number}").write_bytes(cover.data)
    return [cover.mime for cover in covers]


def chapters_within(container: Any, start: float, end: float) -> list[tuple[float, str]]:
    return [
        (max(0, float(chapter["start"] * chapter["time_base"]) - start), text_of(chapter["metadata"].get("title", "")))
        for chapter in container.chapters()
        if chapter["start"] * chapter["time_base"] < end
        and (start == 0 or chapter["end"] * chapter["time_base"] > start)
    ]


def copy_tags(request: Request, container: Any) -> None:
    """Changes `result` in place."""
    tags = read_tags(request["file"], container, demuxer_of(container))
    if clip := request.get("chaptersOf"):
        tags |= chapter_comments(chapters_within(container, clip["start"], clip["end"]))
    write_tags("result", request["muxer"], tags, read_covers(container) if request["hasCovers"] else [])


ACTIONS: dict[str, Callable[[Request, Any], object]] = {
    "describe": lambda request, container: describe(request["file"], lambda: open_file(request), container),
    "exportTags": export_tags,
    "copyTags": copy_tags,
    "countPackets": lambda _, container: count_packets(container),
    "extractSubtitles": lambda ask, container: extract(container, ask["ordinals"], ask["start"], ask.get("end")),
}


def handle(request: Request) -> object:
    """Gives nothing for a file that is damaged, or of which much is cut off."""
    try:
        with open_file(request) as container:
            return ACTIONS[request["action"]](request, container)
    except av.FFmpegError:
        return None


serve(handle)
