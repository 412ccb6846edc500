"""Copies H.264 and AAC tracks into an MP4 or one of its relatives."""

import math
from fractions import Fraction
from typing import Any

import av
from media_file import IrregularTrack, text_of

# The most frames that H.264 may hold back.
MAX_REORDERED = 16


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


def copy_tracks(streams: list[Any], source: Any, output: Any) -> list[int]:
    """Returns the number of packets that each track has."""
    origin = Fraction(source.start_time or 0, av.time_base)
    copies = {stream.index: TrackCopy(stream, output, origin) for stream in streams}
    for packet in source.demux(streams):
        if packet.size:
            output.mux(copies[packet.stream_index].take(packet))
    return [copy.count for copy in copies.values()]


def indexed_packets(path: str) -> list[int]:
    """The same numbers for a file that was written. They are in its index, so no frame is decoded."""
    with av.open(path, format="mov", options={"skip_frame": "all"}) as result:
        return [stream.frames for stream in result.streams if stream.type in ("video", "audio")]
