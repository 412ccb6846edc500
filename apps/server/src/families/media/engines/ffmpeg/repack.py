"""Copies tracks into an MP4 or one of its relatives. This takes less time than `ffmpeg` needs to start."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

import av
from media_file import Request, demuxer_of, open_file, text_of
from tag_files import read_tags
from tags_ffmpeg import metadata_entries

# The most frames that H.264 may hold back.
MAX_REORDERED = 16


class IrregularTrack(Exception):
    """The track needs one of the repairs that `ffmpeg` makes."""


class TrackCopy:
    """Gives a track's packets their times in the new file."""

    def __init__(self, source: Any, output: Any, origin: Fraction) -> None:
        # An `avc3` track may change its parameters, and must keep that tag.
        if source.codec_context.codec_tag == "avc3":
            raise IrregularTrack
        self.stream = output.add_stream_from_template(source, opaque=True)
        self.stream.metadata.update({key: text_of(value) for key, value in source.metadata.items()})
        self.stream.disposition = source.disposition
        self.is_sound = source.type == "audio"
        self.time_base = Fraction(1, source.sample_rate) if self.is_sound else source.time_base
        self.stream.time_base = self.time_base
        self.scale = float(source.time_base / self.time_base)
        self.origin = round(origin / source.time_base)
        self.frame_size = source.codec_context.frame_size if self.is_sound else 0
        self.next_time: int | None = None
        self.last_time = -math.inf
        self.waiting: list[Any] = []
        self.count = 0

    def _time_sound(self, packet: Any) -> None:
        """Matroska rounds times to milliseconds, which would leave tiny gaps and overlaps between the packets."""
        time = round((packet.pts - self.origin) * self.scale)
        if self.next_time is not None and abs(time - self.next_time) < self.scale:
            time = self.next_time
        length = round((packet.duration or 0) * self.scale)
        packet.pts = packet.dts = time
        packet.duration = self.frame_size if abs(length - self.frame_size) < self.scale else length
        self.next_time = time + packet.duration

    def _time_frames(self) -> None:
        """Matroska stores no decoding times. FFmpeg works them out for all but the first frames."""
        time = self.waiting[-1].dts
        for packet in reversed(self.waiting[:-1]):
            time = packet.dts = time - (packet.duration or 1)
        for packet in self.waiting:
            packet.pts -= self.origin
            packet.dts -= self.origin

    def take(self, packet: Any) -> list[Any]:
        """Returns the packets that can now be written."""
        is_startable = self.count > 0 or packet.is_keyframe
        if packet.pts is None or packet.is_corrupt or not is_startable or len(self.waiting) > MAX_REORDERED:
            raise IrregularTrack
        self.count += 1
        packet.stream, packet.time_base = self.stream, self.time_base
        self.waiting.append(packet)
        if self.is_sound:
            self._time_sound(packet)
        elif packet.dts is None:
            return []
        else:
            self._time_frames()
        if packet.dts <= self.last_time:
            raise IrregularTrack
        ready, self.waiting, self.last_time = self.waiting, [], packet.dts
        return ready


@contextmanager
def logged_errors() -> Iterator[list[Any]]:
    """FFmpeg skips a damaged part of a file, and says so only in its log."""
    av.logging.set_skip_repeated(False)
    av.logging.set_level(av.logging.ERROR)
    try:
        with av.logging.Capture() as errors:
            yield errors
    finally:
        av.logging.set_level(None)


def _copy_tracks(request: Request, source: Any, output: Any) -> list[int]:
    """Returns the number of packets that each track has."""
    tags = read_tags(request["file"], source, demuxer_of(source))
    output.metadata.update(metadata_entries(source, tags, request["muxer"], request["keepsLocation"]))
    streams = [getattr(source.streams, kind)[ordinal] for kind, ordinal in request["tracks"]]
    origin = Fraction(source.start_time or 0, av.time_base)
    copies = {stream.index: TrackCopy(stream, output, origin) for stream in streams}
    for packet in source.demux(streams):
        if packet.size:
            output.mux(copies[packet.stream_index].take(packet))
    return [copy.count for copy in copies.values()]


def repack(request: Request) -> bool:
    """Writes `repacked`. Returns False if the source is damaged or irregular, or if the result lacks a packet."""
    muxer, options = request["muxer"], request["options"]
    try:
        with (
            logged_errors() as errors,
            open_file(request) as source,
            av.open("repacked", "w", muxer, container_options=options) as output,
        ):
            counts = _copy_tracks(request, source, output)
        # Only the index is wanted, so no frame is decoded.
        with av.open("repacked", format="mov", options={"skip_frame": "all"}) as result:
            return not errors and [stream.frames for stream in result.streams][: len(counts)] == counts
    except (av.FFmpegError, IndexError, IrregularTrack):
        return False
