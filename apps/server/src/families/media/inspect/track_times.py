"""Finds where each stream really ends, since a stated duration is often a guess."""

import contextlib
from typing import Any, NamedTuple

import av
from media_file import Request, open_file

# The second, longer search is for a track that ends before the others.
TAIL_SECONDS = (1, 120)
AGREEMENT_SECONDS = 0.2
# Where an Ogg file ends before its last packet starts, that packet gets a negative length, wrapped to 32 bits.
WRAPPED_LENGTHS = range(2**32 - 2**16, 2**32)


class LastPacket(NamedTuple):
    """In seconds, on the file's own clock."""

    end: float
    length: float


def _read_to_end(container: Any, indexes: list[int]) -> dict[int, LastPacket]:
    """Leaves out a stream that has no packets, or whose last one is encrypted."""
    latest: dict[int, tuple[int, int]] = {}
    last_read = {}
    with contextlib.suppress(av.FFmpegError, IndexError):
        for packet in container.demux([container.streams[index] for index in indexes]):
            if packet.size and not packet.is_discard:
                last_read[packet.stream_index] = packet
                known = latest.get(packet.stream_index, (0, 0))
                time = next(time for time in (packet.pts, packet.dts, sum(known)) if time is not None)
                length = packet.duration or 0
                latest[packet.stream_index] = max(known, (time, 0 if length in WRAPPED_LENGTHS else length))
    latest = {index: last for index, last in latest.items() if not last_read[index].has_sidedata("encryption_info")}
    ticks = {index: float(container.streams[index].time_base) for index in latest}
    return {index: LastPacket(sum(last) * ticks[index], last[1] * ticks[index]) for index, last in latest.items()}


def last_packets(request: Request, container: Any, indexes: list[int]) -> dict[int, LastPacket]:
    """Reads the packets near the declared end first. If they do not confirm it, every packet is read."""
    stated = ((container.start_time or 0) + (container.duration or 0)) / av.time_base
    with contextlib.suppress(av.FFmpegError):
        for seconds in TAIL_SECONDS:
            if (container.duration or 0) > 2 * seconds * av.time_base:
                container.seek(round((stated - seconds) * av.time_base))
                found = _read_to_end(container, indexes)
                if len(found) == len(indexes) and abs(max(found.values()).end - stated) < AGREEMENT_SECONDS:
                    return found
    with open_file(request) as again:
        return _read_to_end(again, indexes)
