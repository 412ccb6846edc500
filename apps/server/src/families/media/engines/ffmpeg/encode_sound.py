"""Encodes a mono or stereo track with its own channels and sample rate."""

from fractions import Fraction
from typing import Any

from filewright_worker import progress
from media_file import IrregularTrack

# A track that names no channels has the usual ones.
LAYOUTS = {"mono": "mono", "1 channels": "mono", "stereo": "stereo", "2 channels": "stereo"}
# FFmpeg's resampler fills a longer gap with silence.
MAX_GAP_SECONDS = 0.1
PROGRESS_SECONDS = 20
# FFmpeg's FF_QP2LAMBDA, by which it scales a quality.
QUALITY_SCALE = 118


def _add_encoder(output: Any, source: Any, flags: dict[str, Any]) -> Any:
    if source.layout.name not in LAYOUTS:
        raise IrregularTrack
    options: dict[str, str] = {name: str(flags[name]) for name in ("b", "bits_per_raw_sample") if name in flags}
    if "q" in flags:
        options |= {"flags": "+qscale", "global_quality": str(flags["q"] * QUALITY_SCALE)}
    shape = {"layout": LAYOUTS[source.layout.name], "format": flags.get("sample_fmt", "fltp")}
    return output.add_stream(flags["c"], source.sample_rate, options, **shape)


def encode_sound(stream: Any, source: Any, output: Any, flags: dict[str, Any], seconds: float) -> None:
    encoder = _add_encoder(output, stream, flags)
    shape = (stream.sample_rate, stream.layout.name, stream.format.name)
    start, samples, reported = None, 0, 0.0
    for frame in source.decode(stream):
        if frame.time is None or (frame.sample_rate, frame.layout.name, frame.format.name) != shape:
            raise IrregularTrack
        start = frame.time if start is None else start
        done = samples / frame.sample_rate
        if abs(frame.time - start - done) > MAX_GAP_SECONDS:
            raise IrregularTrack
        frame.pts, frame.time_base = samples, Fraction(1, frame.sample_rate)
        samples += frame.samples
        output.mux(encoder.encode(frame))
        if done > reported + PROGRESS_SECONDS:
            progress(min(done / seconds, 0.99))
            reported = done
    if samples == 0:
        raise IrregularTrack
    output.mux(encoder.encode(None))
