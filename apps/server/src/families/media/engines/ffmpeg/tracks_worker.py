"""A warm program for the work that needs no `ffmpeg`: tags, subtitles, counting packets and quick conversions."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from chapters import Chapter, chapters_within, write_wav_chapters
from covers import read_covers
from filewright_worker import serve
from media_file import Request, demuxer_of, with_open_file
from packet_counts import count_packets
from quick_conversion import convert
from subtitle_tracks import extract
from tag_files import read_tags, write_tags
from tags_ffmpeg import metadata_entries, metadata_file
from tags_vorbis import chapter_comments


def wanted_chapters(request: Request, container: Any) -> list[Chapter]:
    clip = request.get("chaptersOf")
    return chapters_within(container, clip["start"], clip["end"]) if clip else []


def export_tags(request: Request, container: Any) -> object:
    """Writes `metadata` and the covers as inputs for FFmpeg. Returns each cover's MIME type."""
    tags = read_tags(request["file"], container, demuxer_of(container))
    chapters = wanted_chapters(request, container)
    if request["muxer"] == "ogg":
        tags, chapters = tags | chapter_comments(chapters), []
    entries = metadata_entries(container, tags, request["muxer"], request["keepsLocation"])
    Path("metadata").write_text(metadata_file(entries, chapters), "utf-8")
    covers = read_covers(container) if request["hasCovers"] else []
    for number, cover in enumerate(covers):
        Path(f"cover-{number}").write_bytes(cover.data)
    return [cover.mime for cover in covers]


def copy_tags(request: Request, container: Any) -> None:
    """Changes `result` in place."""
    tags = read_tags(request["file"], container, demuxer_of(container))
    chapters, is_wav = wanted_chapters(request, container), request["muxer"] == "wav"
    if not is_wav:
        tags |= chapter_comments(chapters)
    write_tags("result", request["muxer"], tags, read_covers(container) if request["hasCovers"] else [])
    if chapters and is_wav:
        write_wav_chapters("result", chapters)


def extract_subtitles(request: Request, container: Any) -> object:
    return extract(container, request["ordinals"], request["start"], request.get("end"))


ACTIONS: dict[str, Callable[[Request], object]] = {
    "exportTags": with_open_file(export_tags),
    "copyTags": with_open_file(copy_tags),
    "countPackets": with_open_file(lambda _, container: count_packets(container)),
    "extractSubtitles": with_open_file(extract_subtitles),
    "convert": convert,
}


serve(lambda request: ACTIONS[request["action"]](request))
