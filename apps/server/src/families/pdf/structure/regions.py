"""Asks PyMuPDF's layout model what the regions of a page are."""

from functools import cache, partial
from typing import Any, NamedTuple

import pymupdf
from glyphs import Box

# The model that reads the text's positions and fonts. The one that also looks at a picture of the page ("imf+rf")
# needs half a second and 200 MB more.
FEATURES = "rf"
# The model's time grows faster than the number of lines. With more, a page would take over a second.
MAX_LINES = 450


class Region(NamedTuple):
    box: Box
    # "text", "title", "section-header", "list-item", "table", "picture", "caption", "formula", "footnote",
    # "page-header" or "page-footer".
    label: str


def _without_threads(options_class: Any) -> Any:
    options = options_class()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return options


@cache
def load_model() -> Any:
    """Call this before forking, so that the processes share the model. It has no threads, which a fork would lose."""
    from unittest.mock import patch

    import onnxruntime

    # The import loads the default model, unless it finds one in place.
    with patch.object(pymupdf, "_get_layout", list):
        from pymupdf.layout.onnx.BoxRFDGNN import BoxRFDGNN

    with patch.object(onnxruntime, "SessionOptions", partial(_without_threads, onnxruntime.SessionOptions)):
        model = BoxRFDGNN(feature_set_name=FEATURES)
    model.table_grid_extractor = None
    return model


def find_regions(page: pymupdf.Page) -> list[Region]:
    return [
        Region((x0, y0, x1, y1), label)
        for *box, label in load_model().predict(page)
        for x0, y0, x1, y1 in [map(float, box)]
    ]
