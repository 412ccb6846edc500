"""Does the simplest conversions with the libraries that are loaded, which saves starting `ffmpeg`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import av
from copy_tracks import copy_tracks, indexed_packets
from encode_sound import encode_sound
from media_file import IrregularTrack, Request, demuxer_of, open_file
from tag_files import read_tags
from tags_ffmpeg import metadata_entries

RESULT = "converted"
# Each packet costs a few calls from Python, but larger ones make the search for DTS slow.
WAV_PACKETS = {"max_size": "8192"}


@contextmanager
def _logged_errors() -> Iterator[list[Any]]:
    """FFmpeg skips a damaged part of a file, and says so only in its log."""
    av.logging.set_skip_repeated(False)
    av.logging.set_level(av.logging.ERROR)
    try:
        with av.logging.Capture() as errors:
            yield errors
    finally:
        av.logging.set_level(None)


def _write(request: Request, source: Any) -> bool:
    """Returns False if a copied track lacks a packet."""
    muxer = request["muxer"]
    streams = [getattr(source.streams, kind)[ordinal] for kind, ordinal in request["tracks"]]
    tags = read_tags(request["file"], source, demuxer_of(source))
    with av.open(RESULT, "w", muxer, container_options=request["options"]) as output:
        output.metadata.update(metadata_entries(source, tags, muxer, request["keepsLocation"]))
        if "encoder" in request:
            encode_sound(streams[0], source, output, request["encoder"], request["seconds"])
            return True
        counts = copy_tracks(streams, source, output)
    return indexed_packets(RESULT) == counts


def convert(request: Request) -> bool:
    """Returns False for a source that is damaged or irregular, which is left to `ffmpeg`."""
    try:
        with _logged_errors() as errors, open_file(request, WAV_PACKETS) as source:
            return _write(request, source) and not errors
    except (av.FFmpegError, IndexError, IrregularTrack):
        return False
