"""Re-encodes a PDF's pictures in place. Nothing else in the file is touched."""

import io
import math
import os
from collections import defaultdict, deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import pymupdf
from PIL import Image, ImageStat

SMALLEST_BYTES = 4096
# A smaller change in scale or in bytes would lose quality for little gain.
MAX_SCALE = 0.85
MAX_SIZE_RATIO = 0.9
THREADS = min(os.cpu_count() or 1, 4)
# Decoded pictures are kept for the next attempt, up to this many pixels.
MAX_KEPT_PIXELS = 60e6
# Most of a scan or a screenshot is paper: one light tone that varies with the lighting. Tones run to 255.
DARKEST_PAPER, PAPER_TONES, PAPER_SHARE = 110, 40, 0.6
COLOURS_OF_MODE = {"L": "/DeviceGray", "RGB": "/DeviceRGB"}
PLAIN_JPEG_KEYS = ("Filter", "ColorSpace", "Decode", "DecodeParms")


class Setting(NamedTuple):
    dpi: float
    quality: int


class Settings(NamedTuple):
    photos: Setting
    scans: Setting


class Source(NamedTuple):
    xref: int
    size: tuple[int, int]
    stored_bytes: int
    # The lowest resolution at which it is drawn.
    dpi: float


class Encoded(NamedTuple):
    source: Source
    data: bytes
    size: tuple[int, int]
    colours: str
    # Only where it was scaled down.
    dpi: float | None


def _can_recompress(document: pymupdf.Document, xref: int) -> bool:
    """Excludes black and white pictures, which are already small, and those whose mask depends on exact pixels."""
    mask_kind, mask = document.xref_get_key(xref, "SMask")
    has_matte = mask_kind == "xref" and document.xref_get_key(int(mask.split()[0]), "Matte")[0] != "null"
    is_bilevel = document.xref_get_key(xref, "BitsPerComponent")[1] == "1"
    is_stencil = document.xref_get_key(xref, "ImageMask")[1] == "true"
    has_own_alpha = document.xref_get_key(xref, "SMaskInData")[1] in ("1", "2")
    is_keyed = document.xref_get_key(xref, "Mask")[0] != "null"
    return not (has_matte or is_bilevel or is_stencil or has_own_alpha or is_keyed)


def _find_pictures(document: pymupdf.Document) -> list[Source]:
    # Finding a drawn picture's object would require decoding it, so pictures are matched by their size in pixels.
    dpis: dict[tuple[int, int], float] = defaultdict(lambda: math.inf)
    sizes: dict[int, tuple[int, int]] = {}
    for page in document:
        if not (listed := page.get_images()):
            continue
        sizes |= {xref: (width, height) for xref, _, width, height, *_ in listed}
        for drawn in page.get_image_info():
            size, (a, b, c, d, *_) = (drawn["width"], drawn["height"]), drawn["transform"]
            densities = (size[0] / (math.hypot(a, b) or 1), size[1] / (math.hypot(c, d) or 1))
            dpis[size] = min(dpis[size], 72 * min(densities))
    sources = [
        Source(xref, size, len(document.xref_stream_raw(xref) or b""), dpis.get(size, 0))
        for xref, size in sizes.items()
    ]
    return [
        source for source in sources if source.stored_bytes > SMALLEST_BYTES and _can_recompress(document, source.xref)
    ]


def _plain_jpeg(document: pymupdf.Document, xref: int) -> Image.Image | None:
    """Opens a JPEG whose colours the PDF does not change. It is decoded later, in another thread."""
    filters, colours, *others = (document.xref_get_key(xref, key)[1] for key in PLAIN_JPEG_KEYS)
    if filters.strip("[ ]") != "/DCTDecode" or set(others) != {"null"}:
        return None
    try:
        picture: Image.Image = Image.open(io.BytesIO(document.xref_stream_raw(xref)), formats=["JPEG"])
    except (OSError, Image.DecompressionBombError):
        return None
    return picture if COLOURS_OF_MODE.get(picture.mode) == colours else None


def _decode(document: pymupdf.Document, xref: int) -> Image.Image:
    pixels = pymupdf.Pixmap(document, xref)
    if pixels.alpha:
        pixels = pymupdf.Pixmap(pixels, 0)
    if pixels.colorspace.name not in ("DeviceRGB", "DeviceGray"):
        is_grey = pixels.n == 1 and "Gray" in pixels.colorspace.name
        pixels = pymupdf.Pixmap(pymupdf.csGRAY if is_grey else pymupdf.csRGB, pixels)
    return Image.frombytes("L" if pixels.n == 1 else "RGB", (pixels.width, pixels.height), pixels.samples_mv)


def _is_scan(picture: Image.Image) -> bool:
    sample = picture.resize((96, 96), Image.Resampling.NEAREST).convert("L")
    paper: int = ImageStat.Stat(sample).median[0]
    on_paper: int = sum(sample.histogram()[max(0, paper - PAPER_TONES) : paper + PAPER_TONES])
    return paper >= DARKEST_PAPER and on_paper > PAPER_SHARE * sample.width * sample.height


def _scale(source: Source, dpi: float) -> float:
    # Photos are often placed at a nominal 72 dpi, on a page a metre wide that is viewed as if it were A4.
    scale = min(dpi / source.dpi if source.dpi else 1, dpi * 24 / math.sqrt(2 * math.prod(source.size)))
    return scale if scale < MAX_SCALE else 1


def _scaled_size(source: Source, scale: float) -> tuple[int, int]:
    return max(1, round(source.size[0] * scale)), max(1, round(source.size[1] * scale))


def _encode(picture: Image.Image, source: Source, settings: Settings) -> Encoded | None:
    """Returns None if the picture would not get clearly smaller."""
    # A JPEG that is not decoded yet can be decoded at a half or a quarter of its size, which is much quicker.
    picture.draft(None, _scaled_size(source, _scale(source, settings.scans.dpi)))
    try:
        picture.load()
    except OSError:
        return None
    dpi, quality = settings.scans if _is_scan(picture) else settings.photos
    scale = _scale(source, dpi)
    picture = picture.resize(_scaled_size(source, scale), Image.Resampling.BICUBIC, reducing_gap=2)
    lowered = (source.dpi * scale or dpi) if scale < 1 else None
    picture.save(data := io.BytesIO(), "JPEG", quality=quality, optimize=True, comment=b"")
    if data.tell() > MAX_SIZE_RATIO * source.stored_bytes:
        return None
    return Encoded(source, data.getvalue(), picture.size, COLOURS_OF_MODE[picture.mode], lowered)


class Pictures:
    """The pictures of one document. Settings can be tried on them without writing the document."""

    def __init__(self, document: pymupdf.Document, keeps_decoded: bool) -> None:
        self._document = document
        self._decoded: dict[int, Image.Image] = {}
        self._room = MAX_KEPT_PIXELS if keeps_decoded else 0
        self.sources = _find_pictures(document)

    def _picture(self, xref: int) -> Image.Image:
        if xref in self._decoded:
            return self._decoded[xref]
        if jpeg := _plain_jpeg(self._document, xref):
            return jpeg
        picture = _decode(self._document, xref)
        pymupdf.TOOLS.store_shrink(100)
        if picture.width * picture.height <= self._room:
            self._room -= picture.width * picture.height
            self._decoded[xref] = picture
        return picture

    def encode(self, settings: Settings) -> Iterator[Encoded | None]:
        """MuPDF works in this thread, on few pictures at once."""
        pending: deque[Future[Encoded | None]] = deque()
        with ThreadPoolExecutor(THREADS) as pool:
            for done, source in enumerate(self.sources, 1):
                pending.append(pool.submit(_encode, self._picture(source.xref), source, settings))
                while len(pending) > (THREADS if done < len(self.sources) else 0):
                    yield pending.popleft().result()

    def size_with(self, encoded: list[Encoded]) -> int:
        saved = sum(each.source.stored_bytes - len(each.data) for each in encoded)
        return sum(source.stored_bytes for source in self.sources) - saved

    def store(self, encoded: list[Encoded]) -> None:
        for source, data, (width, height), colours, _ in encoded:
            self._document.update_stream(source.xref, data, compress=False)
            entries = {
                "Filter": "/DCTDecode",
                "ColorSpace": colours,
                "BitsPerComponent": 8,
                "Width": width,
                "Height": height,
            }
            for key, value in (entries | {"Decode": "null", "DecodeParms": "null"}).items():
                self._document.xref_set_key(source.xref, key, str(value))
