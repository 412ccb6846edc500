"""A warm program that compresses a PDF, or completes a PDF/A file."""

from typing import Any

import pikepdf
from filewright_worker import serve
from pdf_objects import dictionaries_in, entry
from PIL import ImageCms
from shrink_pdf import shrink, without_location

# Flags of an annotation.
PRINTED, NOT_SHOWN = 4, 1 | 2 | 32


def mark_for_printing(_: dict[str, Any]) -> bool:
    """PDF/A allows only annotations that print, and Ghostscript drops the others. Returns whether there is a note."""
    with pikepdf.open("file.pdf") as document:
        annotations = [each for page in document.pages for each in dictionaries_in(page.obj, "/Annots")]
        for annotation in annotations:
            flags = int(entry(annotation, "/F") or 0)
            if not flags & NOT_SHOWN:
                annotation.F = flags | PRINTED
        document.save("result.pdf", fix_metadata_version=False)
        return any(entry(each, "/Subtype") == pikepdf.Name.Text for each in annotations)


def declare_srgb(_: dict[str, Any]) -> bool:
    """Adds the output intent that PDF/A requires. Returns whether Ghostscript marked the file as PDF/A."""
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


TASKS = {
    "shrink": shrink,
    "without_location": without_location,
    "mark_for_printing": mark_for_printing,
    "declare_srgb": declare_srgb,
}

serve(lambda request: TASKS[request["task"]](request))
