"""The warm worker that reduces the pictures of a Word, PowerPoint or Excel file. It reads `input`, writes `output`."""

import shutil
import warnings
import zlib
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import olefile
from filewright_worker import errors_mean_damage, progress, serve
from msoffcrypto.format.ooxml import OOXMLFile
from office_photos import remove_photo_metadata
from PIL import Image
from reduce_picture import Reduced, reduce_picture
from shown_sizes import ANY_SIZE, Inches, shown_sizes

warnings.simplefilter("error", Image.DecompressionBombWarning)

# The formats that may hold a location. Their names in a package often have the wrong extension.
SIGNATURES: dict[str, tuple[int, bytes | tuple[bytes, ...]]] = {
    "jpeg": (0, b"\xff\xd8\xff"),
    "png": (0, b"\x89PNG"),
    "tiff": (0, (b"II*\0", b"MM\0*")),
    "webp": (8, b"WEBP"),
    "heic": (4, (b"ftyphei", b"ftypmif1", b"ftypavif")),
}
SIGNATURE_PARTS = ("_xmlsignatures/", "META-INF/documentsignatures.xml", "META-INF/signatures.xml")
# A smaller change in bytes would lose quality for little gain.
MAX_SIZE_RATIO = 0.9
SAMPLE_BYTES = 2**16


def list_photos(package: ZipFile, _: dict[str, Any]) -> dict[str, object]:
    """Writes each photo to a file that is named by its place in the package."""
    photos = []
    for index, entry in enumerate(package.infolist()):
        with package.open(entry) as part:
            head = part.read(16)
        for format, (offset, signature) in SIGNATURES.items():
            if head.startswith(signature, offset):
                Path(str(index)).write_bytes(package.read(entry))
                photos.append({"name": str(index), "format": format})
    return {"photos": photos, "is_signed": any(name.startswith(SIGNATURE_PARTS) for name in package.namelist())}


def _reduced(data: bytes, shown: Inches, dpi: float, quality: int) -> Reduced | None:
    try:
        return reduce_picture(data, shown, dpi, quality)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, Image.DecompressionBombWarning):
        # Drawings, and pictures that are damaged or too large, stay as they are.
        return None


def _is_packed(data: bytes) -> bool:
    """Deflating a video or a large photo takes long and gains nothing."""
    sample = data[len(data) // 2 : len(data) // 2 + SAMPLE_BYTES] if len(data) > 16 * SAMPLE_BYTES else None
    return bool(sample and len(zlib.compress(sample, 1)) >= len(sample))


def _packed_size(data: bytes) -> int:
    return len(data if _is_packed(data) else zlib.compress(data, 1))


def repack(package: ZipFile, request: dict[str, Any]) -> dict[str, object]:
    """A file that is named as by `list_photos` replaces its photo. Without `dpi`, no picture is reduced."""
    sizes = shown_sizes(package) if request.get("dpi") else {}
    is_scaled = False
    with ZipFile("output", "w") as result:
        for index, entry in enumerate(package.infolist()):
            data = Path(str(index)).read_bytes() if Path(str(index)).exists() else package.read(entry)
            must_encode = str(index) in request["must_encode"]
            if entry.filename in sizes or must_encode:
                shown = sizes.get(entry.filename, ANY_SIZE)
                reduced = _reduced(data, shown, request.get("dpi", 1), request.get("quality", 95))
                if reduced and (must_encode or _packed_size(reduced.data) <= MAX_SIZE_RATIO * _packed_size(data)):
                    data, is_scaled = reduced.data, is_scaled or reduced.is_scaled
            # OpenDocument files and EPUBs are recognised by the plain bytes of this part.
            method = ZIP_STORED if _is_packed(data) or entry.filename == "mimetype" else ZIP_DEFLATED
            result.writestr(ZipInfo(entry.filename, entry.date_time), data, method)
            progress(index / len(package.infolist()))
    if password := request.get("password"):
        with Path("output").rename("plain").open("rb") as plain, open("output", "wb") as protected:
            OOXMLFile(plain).encrypt(password, protected)
    return {"is_scaled": is_scaled}


def clean_photos() -> dict[str, object]:
    """For an office file that is no package."""
    remove_photo_metadata(Path(shutil.copyfile("input", "output")))
    is_signed = False
    if olefile.isOleFile("input"):
        with olefile.OleFileIO("input") as file:
            is_signed = file.exists("_signatures") or file.exists("_xmlsignatures")
    return {"is_changed": Path("input").read_bytes() != Path("output").read_bytes(), "is_signed": is_signed}


TASKS = {"list_photos": list_photos, "repack": repack}


def handle(request: dict[str, Any]) -> dict[str, object]:
    Image.MAX_IMAGE_PIXELS = int(request["megapixels"] * 1e6)
    with errors_mean_damage(request["format"].upper()):
        if request["task"] == "clean_photos":
            return clean_photos()
        with ZipFile("input") as package:
            return TASKS[request["task"]](package, request)


serve(handle)
