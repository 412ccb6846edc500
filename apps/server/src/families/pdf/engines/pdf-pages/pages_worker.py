"""A warm program that compresses a PDF, or completes a PDF/A file."""

from typing import Any

import pikepdf
from filewright_worker import serve
from PIL import ImageCms
from shrink_pdf import shrink, without_location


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


TASKS = {"shrink": shrink, "without_location": without_location, "declare_srgb": declare_srgb}

serve(lambda request: TASKS[request["task"]](request))
