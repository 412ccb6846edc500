"""Describes single streams, in the shape of `facts.ts`."""

from typing import Any

from av.stream import Disposition
from media_file import codec_of, text_of

HDR_TRANSFERS = {16: "smpte2084", 18: "arib-std-b67"}
# By the numbers of H.273, under the names that FFmpeg's filters take.
MATRICES = {1: "bt709", 4: "fcc", 5: "bt470bg", 6: "smpte170m", 7: "smpte240m", 9: "bt2020nc"}
WIDE_GAMUTS = {9: "bt2020", 11: "smpte431", 12: "smpte432"}
SUBTITLE_ROLES = ("default", "forced", "hearing_impaired")
DOLBY_VISION = ("DOVI_RPU_BUFFER", "DOVI_METADATA")


def _needs_dolby_vision(frame: Any) -> bool:
    """Profiles 5 and 10.0 store Dolby's own colour space. The others have an ordinary picture, and name its matrix."""
    if frame.colorspace in MATRICES or frame.format.name != "yuv420p10le":
        return False
    return any(kind.name in DOLBY_VISION for kind in frame.side_data)


def video_facts(stream: Any, frame: Any) -> dict[str, Any]:
    shape = float(stream.sample_aspect_ratio or 1)
    width, height = max(1, round(frame.width * shape)), frame.height
    if round(frame.rotation) % 180 == 90:
        width, height = height, width
    # If the frame rate varies, FFmpeg's guess may be only the rate of the timestamps' clock.
    rates = [(stream.guessed_rate, 61), (stream.average_rate, 241)]
    has_alpha = not frame.format.has_palette and any(part.is_alpha for part in frame.format.components)
    return {
        "width": width,
        "height": height,
        "isTurned": round(frame.rotation) != 0,
        "isAnamorphic": shape != 1,
        "pixelFormat": frame.format.name,
        "frameRate": next((float(rate) for rate, limit in rates if rate and rate < limit), 30),
        "hdr": HDR_TRANSFERS.get(frame.color_trc),
        "needsDolbyVision": _needs_dolby_vision(frame),
        "matrix": MATRICES.get(frame.colorspace),
        "wideGamut": WIDE_GAMUTS.get(frame.color_primaries),
        "bits": max(part.bits for part in frame.format.components),
        "isInterlaced": frame.interlaced_frame,
        "isTransparent": has_alpha or any(tag.lower() == "alpha_mode" for tag in stream.metadata),
        "isRgb": frame.format.is_rgb or frame.format.has_palette,
        "isReordered": bool(stream.codec_context.has_b_frames),
    }


def _has_32_bits(codec: str, path: str) -> bool:
    """FFmpeg decodes 24 and 32 bits to the same format."""
    if codec != "wavpack":
        return codec.startswith("pcm_") and "32" in codec
    with open(path, "rb") as file:
        head = file.read(28)
    flags = int.from_bytes(head[24:], "little")
    bytes_per_sample, unused_bits = (flags & 3) + 1, flags >> 13 & 31
    return head.startswith(b"wvpk") and 8 * bytes_per_sample - unused_bits > 24


def _sample_type(codec: str, decoded: str, path: str) -> str:
    if decoded.startswith("s32") and _has_32_bits(codec, path):
        return "s32"
    return {"s32": "s24", "s64": "f64", "flt": "f32", "dbl": "f64"}.get(decoded.removesuffix("p"), "s16")


def audio_facts(stream: Any, path: str) -> dict[str, Any]:
    context, codec = stream.codec_context, codec_of(stream)
    # Of DTS, only Master Audio is lossless.
    is_lossless = " MA" in (stream.profile or "") if codec == "dts" else context.codec.lossless
    sample_type = _sample_type(codec, context.format.name, path) if is_lossless and context.format else "s16"
    return {
        "channels": context.channels,
        "sampleRate": context.sample_rate,
        "isLossless": is_lossless,
        "sampleType": "s24" if codec.startswith("dsd") else sample_type,
        "isDefault": bool(stream.disposition & Disposition.default),
    }


def subtitle_facts(stream: Any) -> dict[str, Any]:
    language = stream.language if stream.language != "und" else None
    is_text = stream.codec_context.codec.text_sub and codec_of(stream) != "eia_608"
    return {
        "isText": is_text,
        "language": language and text_of(language)[:12],
        "title": text_of(stream.metadata.get("title", ""))[:200],
        "roles": [role for role in SUBTITLE_ROLES if stream.disposition & Disposition[role]],
    }
