"""Decides what each match and area takes from its page, and removes that with MuPDF."""

import io
import math
from dataclasses import dataclass, field
from itertools import pairwise

import pymupdf
from content_filter import read_glyphs, remove_shapes
from glyph_removal import GlyphRemover
from line_search import Piece
from marks import (
    Box,
    Mark,
    Quad,
    box_around,
    contains,
    corners_of,
    covered_share,
    is_garbled,
    is_under,
    is_unknown,
    quad_around,
)
from path_cutting import cut_paths
from PIL import Image
from pymupdf import mupdf
from terms import fold

# A shape that is covered less than this is a rule, a background or a part of a larger drawing.
COVERED = 0.6
# A clip takes along all that it shows.
COVERED_CLIP = 0.98
# A much larger glyph behind a word belongs to a watermark, and a box may cover a part of it.
WATERMARK_SIZE = 1.5
# In ems.
MAX_LETTER_GAP = 2
JPEG_QUALITY = 85
# In pixels.
MAX_SWATCH = 16
LOSSY = ("DCTDecode", "JPXDecode")
DEVICE_COLOURS = {1: "DeviceGray", 3: "DeviceRGB", 4: "DeviceCMYK"}
# In points.
MAX_SHIFT = 0.3


@dataclass
class Erasure:
    """What one page loses."""

    glyphs: set[int] = field(default_factory=set)
    # Pictures are blanked in these, and shapes are removed.
    cleared: list[Quad] = field(default_factory=list)
    painted: list[Quad] = field(default_factory=list)
    areas: list[Box] = field(default_factory=list)
    # Where OCR found a word.
    recognised: list[Quad] = field(default_factory=list)

    def add_from(self, page: "Erasure", to_own: pymupdf.Matrix, is_mask: bool) -> None:
        """For a mask or pattern on `page`. Real text leaves a pattern whole, since other pages may share it."""

        def own(quad: Quad) -> Box:
            return box_around([tuple(pymupdf.Point(corner) * to_own) for corner in quad])

        areas = [corners_of(area) for area in page.areas]
        self.areas += map(own, areas)
        self.cleared += (corners_of(own(quad)) for quad in (page.cleared if is_mask else areas + page.recognised))

    def add_area(self, area: Box) -> None:
        self.areas.append(area)
        self.cleared.append(corners_of(area))
        self.painted.append(corners_of(area))

    def add_pieces(self, pieces: list[Piece], glyphs: list[Mark]) -> None:
        self.glyphs |= {mark.order for piece in pieces for mark in piece.marks}
        centres = [glyph.centre for glyph in glyphs] if pieces else []
        trusts_letters = not is_garbled(glyphs)
        for piece in pieces:
            left, low, right, high = piece.box
            inside = [
                glyph
                for glyph, (x, y) in zip(glyphs, centres, strict=True)
                if left <= x <= right and low <= y <= high and contains(piece.quad, (x, y))
            ]
            self.glyphs |= {glyph.order for glyph in inside if _belongs_to(glyph, piece, trusts_letters)}
            # A box around a watermark, or around hidden text, would cover the words that lie over it.
            is_crowded = any(
                glyph.order not in self.glyphs and glyph.size < WATERMARK_SIZE * piece.line.size for glyph in inside
            )
            if piece.line.is_recognised or not is_crowded:
                self.cleared.append(piece.quad)
            if piece.line.is_recognised:
                self.recognised.append(piece.quad)
            if not is_crowded:
                self.painted.append(piece.quad)
        # A box for each letter of a spaced word would show how wide each letter was.
        for one, other in pairwise(pieces):
            if one.line.next is other.line and one.end == len(one.line.marks) and other.first == 0:
                size = one.line.size
                if (
                    abs(one.line.baseline - other.line.baseline) < size / 2
                    and 0 < other.line.start - one.line.end < MAX_LETTER_GAP * size
                ):
                    self.painted.append(quad_around(one.marks + other.marks))


def _belongs_to(glyph: Mark, piece: Piece, trusts_letters: bool) -> bool:
    """Whether a glyph in a match's box is a part of it: an accent, a shadow, or the text behind a scan."""
    letters = fold([glyph.text]).letters
    if not glyph.is_visible or is_unknown(glyph):
        return True
    if not letters:
        return glyph.size > piece.line.size / 2
    if all(mark.order < 0 for mark in piece.marks):
        # ActualText and OCR give no glyphs. Those of their own size and direction are the ones that they read.
        first = piece.marks[0]
        is_alike = glyph.dx * first.dx + glyph.dy * first.dy > 0.9 and 0.5 < glyph.size / (piece.line.size or 1) < 2
        return is_alike and (not (piece.line.is_recognised and trusts_letters) or letters in piece.line.folded.letters)
    return any(
        mark.text == glyph.text and abs(mark.x - glyph.x) + abs(mark.y - glyph.y) < 0.3 * mark.size
        for mark in piece.marks
    )


def _blank_pictures(page: pymupdf.Page, quads: list[Quad]) -> None:
    own = mupdf.pdf_page_from_fz_page(page.this)
    for quad in quads:
        annotation = mupdf.pdf_annot_obj(mupdf.pdf_create_annot_raw(own, mupdf.PDF_ANNOT_REDACT))
        mupdf.pdf_dict_put_rect(annotation, mupdf.PDF_ENUM_NAME_Rect, mupdf.FzRect(*box_around(quad)))
    options = mupdf.PdfRedactOptions()
    options.black_boxes, options.text, options.line_art = 0, mupdf.PDF_REDACT_TEXT_NONE, mupdf.PDF_REDACT_LINE_ART_NONE
    options.image_method = mupdf.PDF_REDACT_IMAGE_PIXELS
    mupdf.pdf_redact_page(own.doc(), own, options)


def _store_as_before(document: pymupdf.Document, xref: int, bits: int, colours: str, compression: str) -> None:
    """MuPDF stores a changed picture without loss, with 8 bits and a profile, which makes a scan many times larger."""
    pixels = pymupdf.Pixmap(document, xref)
    if pixels.alpha or not pixels.colorspace:
        return
    if DEVICE_COLOURS.get(pixels.n) == colours:
        document.xref_set_key(xref, "ColorSpace", f"/{colours}")
    if pixels.n not in (1, 3):
        return
    picture = Image.frombytes("L" if pixels.n == 1 else "RGB", (pixels.width, pixels.height), pixels.samples)
    if compression in LOSSY:
        picture.save(data := io.BytesIO(), "JPEG", quality=JPEG_QUALITY, optimize=True)
        document.update_stream(xref, data.getvalue(), compress=False)
        document.xref_set_key(xref, "Filter", "/DCTDecode")
    elif bits == 1 and pixels.n == 1 and not any(picture.histogram()[1:255]):
        document.update_stream(xref, picture.convert("1").tobytes())
        document.xref_set_key(xref, "BitsPerComponent", "1")


def _clear_shapes(page: pymupdf.Page, quads: list[Quad], areas: list[Box]) -> bool:
    """Returns whether a clip was removed, and with it any text that it hid."""
    boxes, clips = [box_around(quad) for quad in quads], []
    # An area cuts the shapes that it covers in part.
    needed = dict.fromkeys(boxes, COVERED) | dict.fromkeys(areas, COVERED_CLIP)

    def is_removed(shape: Box, is_clip: bool) -> bool:
        is_covered = any(covered_share(shape, box) >= (COVERED_CLIP if is_clip else needed[box]) for box in boxes)
        if is_covered and is_clip:
            clips.append(shape)
        return is_covered

    remove_shapes(page, is_removed)
    return bool(clips)


def _enlarge_to_mask(document: pymupdf.Document, xref: int, mask: int) -> None:
    """A drawing in one colour is often a few pixels behind a detailed mask. Blanking one would blank far too much."""
    pixels, shape = pymupdf.Pixmap(document, xref), pymupdf.Pixmap(document, mask)
    if pixels.alpha or pixels.n not in (1, 3) or shape.width * shape.height <= pixels.width * pixels.height:
        return
    picture = Image.frombytes("L" if pixels.n == 1 else "RGB", (pixels.width, pixels.height), pixels.samples)
    document.update_stream(xref, picture.resize((shape.width, shape.height), Image.Resampling.NEAREST).tobytes())
    entries = {"Width": shape.width, "Height": shape.height, "BitsPerComponent": 8, "Decode": "null"}
    for key, value in (entries | {"ColorSpace": f"/{DEVICE_COLOURS[pixels.n]}"}).items():
        document.xref_set_key(xref, key, str(value))


def _clear_pictures(page: pymupdf.Page, quads: list[Quad]) -> None:
    document = page.parent
    for xref, mask, width, height, *_ in page.get_images():
        if mask and max(width, height) <= MAX_SWATCH:
            _enlarge_to_mask(document, xref, mask)
    # A changed picture is known only by its size. Of two with the same size, the one without loss counts.
    pictures = sorted(page.get_images(), key=lambda each: each[8] not in LOSSY)
    before = {(width, height): (bits, colours, kind) for _, _, width, height, bits, colours, _, _, kind in pictures}
    first_new = document.xref_length()
    _blank_pictures(page, quads)
    for xref, _, width, height, *_ in page.get_images():
        if xref >= first_new and (width, height) in before:
            _store_as_before(document, xref, *before[width, height])


def _is_in_place(glyph: Mark, original: Mark) -> bool:
    return glyph.text == original.text and math.dist((glyph.x, glyph.y), (original.x, original.y)) <= MAX_SHIFT


def erase(page: pymupdf.Page, erasure: Erasure) -> bool:
    """Returns whether exactly the other glyphs are left, each where it was."""
    glyphs = read_glyphs(page)
    removed = erasure.glyphs | {glyph.order for area in erasure.areas for glyph in glyphs if is_under(glyph, area)}
    remover = GlyphRemover(page, removed)
    remover.remove()

    def mend_gaps() -> None:
        if remover.has_scaled_text:
            GlyphRemover(page, set()).remove()

    lost_clip = False
    if quads := list(dict.fromkeys(erasure.cleared)):
        lost_clip = _clear_shapes(page, quads, erasure.areas)
        mend_gaps()
        if erasure.areas:
            cut_paths(page, erasure.areas)
        _clear_pictures(page, quads)
        mend_gaps()
    expected = [glyph for glyph in glyphs if glyph.order not in removed]
    left, originals = read_glyphs(page, is_dry_run=True), iter(expected)
    is_complete = lost_clip or len(left) == len(expected)
    return is_complete and all(any(_is_in_place(glyph, original) for original in originals) for glyph in left)
