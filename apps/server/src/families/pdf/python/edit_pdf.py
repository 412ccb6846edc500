"""A warm program for work that writes PDFs."""

from collections.abc import Callable
from typing import Any

import pikepdf
import pymupdf
from assemble import assemble
from comic_pdf import bind_comic
from filewright_worker import serve
from likeness import difference
from ocr_steps import finish_ocr, prepare_ocr
from PIL import ImageCms
from shrink_pdf import shrink


def compare(request: dict[str, Any]) -> str | None:
    with pymupdf.open("original.pdf") as original, pymupdf.open(request["name"]) as result:
        return difference(original, result)


def declare_srgb(_: dict[str, Any]) -> bool:
    """Adds the output intent that PDF/A asks for. Tells whether Ghostscript found the rest to conform."""
    with pikepdf.open("file.pdf") as document:
        profile = document.make_stream(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
        profile.N = 3
        name = pikepdf.Name
        document.Root.OutputIntents = [
            pikepdf.Dictionary(
                Type=name.OutputIntent, S=name.GTS_PDFA1, OutputConditionIdentifier="sRGB", DestOutputProfile=profile
            )
        ]
        document.save("result.pdf", fix_metadata_version=False)
        return bool(document.open_metadata().pdfa_status)


TASKS: dict[str, Callable[[dict[str, Any]], object]] = {
    task.__name__: task for task in (assemble, bind_comic, compare, declare_srgb, finish_ocr, prepare_ocr, shrink)
}

serve(lambda request: TASKS[request["task"]](request))
