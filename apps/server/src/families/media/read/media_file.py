"""Opens a recording with PyAV, and answers basic questions about its streams."""

import re
from collections.abc import Callable
from typing import Any

import av
from av.stream import Disposition
from filewright_worker import Refusal
from text_decoding import decode

# Codecs that the inspector's libraries know, but the oldest supported `ffmpeg` does not.
TOO_NEW = {"vvc", "apv", "prores_raw", "apple_apac"}
# WAV's first packets are searched for DTS. At this size, which is the oldest `ffmpeg`'s, that takes a quarter as long.
WAV_PACKETS = {"max_size": "4096"}

Request = dict[str, Any]


class IrregularTrack(Exception):
    """The track needs one of the repairs that the `ffmpeg` command makes."""


def open_file(request: Request, wav_packets: dict[str, str] = WAV_PACKETS) -> Any:
    options = {"format_whitelist": ",".join(request["demuxers"]), "protocol_whitelist": "file", **wav_packets}
    return av.open(request["file"], container_options=options, metadata_errors="surrogateescape")


def with_open_file(handle: Callable[[Request, Any], object]) -> Callable[[Request], object]:
    """Gives `handle` the request's open file too. The reply is None for a file that is damaged."""

    def with_file(request: Request) -> object:
        try:
            with open_file(request) as container:
                return handle(request, container)
        except av.FFmpegError:
            return None

    return with_file


def demuxer_of(container: Any) -> str:
    return str(container.format.name.split(",")[0])


def text_of(value: str) -> str:
    """Older containers name no encoding for their metadata. Bytes that are not UTF-8 arrive as surrogates."""
    if not re.search("[\udc80-\udcff]", value):
        return value
    data = value.encode(errors="surrogateescape")
    try:
        return decode(data, None)[0]
    except Refusal:
        # A garbled tag is no reason to refuse the recording.
        return data.decode(errors="replace")


def codec_of(stream: Any) -> str:
    return str(stream.codec_context.codec.canonical_name)


def is_readable(stream: Any) -> bool:
    if stream.codec_context is None or codec_of(stream) in TOO_NEW:
        return False
    if stream.type == "audio":
        return bool(stream.codec_context.sample_rate and stream.codec_context.channels)
    return True


def is_cover(stream: Any) -> bool:
    return bool(stream.disposition & Disposition.attached_pic)


def cover_streams(container: Any) -> list[Any]:
    return [
        each for each in container.streams.video if is_cover(each) and is_readable(each) and each.codec_context.width
    ]
