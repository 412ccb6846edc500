"""HEIC and AVIF may name their colours by the code points of ITU-T H.273 instead of a profile."""

import math
import struct
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageFilter

PQ, HLG = 16, 18
# From linear BT.2020 and Display P3 to linear sRGB.
TO_SRGB = {
    9: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    12: ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0983)),
}
UNCHANGED = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))
PAPER_WHITE_NITS = 203
HLG_PAPER_WHITE = 0.265
KNEE = 0.7


class Signal(NamedTuple):
    primaries: int = 1
    transfer: int = 13


def signal_of(picture: Image.Image, path: str) -> Signal:
    if picture.info.get("icc_profile"):
        return Signal()
    if codes := picture.info.get("nclx_profile"):
        return Signal(codes["color_primaries"], codes["transfer_characteristics"])
    if picture.format != "AVIF":
        return Signal()
    with open(path, "rb") as file:  # Pillow does not expose this box.
        box = file.read(65_536).partition(b"colrnclx")[2]
    return Signal(*struct.unpack_from(">HH", box)) if box else Signal()


def is_hdr(signal: Signal) -> bool:
    return signal.transfer in (PQ, HLG)


def needs_conversion(signal: Signal) -> bool:
    return is_hdr(signal) or signal.primaries in TO_SRGB


def light_of(value: float, transfer: int) -> float:
    """Linear light, where 1 is the white of paper."""
    if transfer == PQ:
        root = math.pow(value, 1 / 78.84375)
        nits = 10_000 * math.pow(max(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125)
        return nits / PAPER_WHITE_NITS
    if transfer == HLG:
        scene = value**2 / 3 if value <= 0.5 else (math.exp((value - 0.55991073) / 0.17883277) + 0.28466892) / 12
        return scene / HLG_PAPER_WHITE
    return value / 12.92 if value <= 0.04045 else math.pow((value + 0.055) / 1.055, 2.4)


def srgb_of(light: float) -> float:
    return light * 12.92 if light <= 0.0031308 else 1.055 * math.pow(light, 1 / 2.4) - 0.055


@cache
def table_for(signal: Signal) -> ImageFilter.Color3DLUT:
    def convert(*colour: float) -> tuple[float, ...]:
        light = [light_of(value, signal.transfer) for value in colour]
        rows = TO_SRGB.get(signal.primaries, UNCHANGED)
        light = [max(0.0, sum(weight * part for weight, part in zip(row, light, strict=True))) for row in rows]
        # Highlights roll off towards white, and keep their hue.
        if is_hdr(signal) and (peak := max(light)) > KNEE:
            shown = KNEE + (1 - KNEE) * math.tanh((peak - KNEE) / (1 - KNEE) / 2)
            light = [part * shown / peak for part in light]
        return tuple(srgb_of(min(part, 1.0)) for part in light)

    return ImageFilter.Color3DLUT.generate(33, convert)


def to_srgb(picture: Image.Image, signal: Signal) -> Image.Image:
    if picture.mode not in ("RGB", "RGBA") or not needs_conversion(signal):
        return picture
    return picture.filter(table_for(signal))
