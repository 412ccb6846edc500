"""Makes a Writer document say what it shows, for targets that have no revisions or hidden text."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uno
from text_walk import portions, writer_paragraphs

FIELD = "com.sun.star.text.textfield."


@contextmanager
def untracked(document: Any) -> Iterator[None]:
    """Keeps our edits out of the tracked changes, even where the author has locked tracking on."""
    key, is_recording = document.RedlineProtectionKey, document.RecordChanges
    if key.value:
        document.RedlineProtectionKey = uno.ByteSequence(b"")
    if is_recording:
        document.RecordChanges = False
    yield
    if is_recording:
        document.RecordChanges = True
    if key.value:
        document.RedlineProtectionKey = key


def accept_changes(document: Any, services: Any) -> None:
    if not document.Redlines.hasElements():
        return
    dispatcher = services.createInstance("com.sun.star.frame.DispatchHelper")
    dispatcher.executeDispatch(document.CurrentController.Frame, ".uno:AcceptAllTrackedChanges", "", 0, ())


def remove_unshown(document: Any) -> None:
    """HTML would hold hidden text and comments in its source, where anyone can read them."""
    for field in list(document.TextFields):
        is_hidden = field.supportsService(f"{FIELD}HiddenText") and field.IsHidden
        if is_hidden or field.supportsService(f"{FIELD}Annotation"):
            field.dispose()
    hidden = [
        portion
        for paragraph in writer_paragraphs(document)
        for portion in portions(paragraph)
        if portion.CharHidden and portion.TextPortionType in ("Text", "TextField", "Footnote")
    ]
    for portion in reversed(hidden):
        portion.String = ""


def spell_out_ruby(document: Any) -> None:
    """The HTML filter drops the reading aids above East Asian text, so they follow it in brackets."""
    aids = []
    for paragraph in writer_paragraphs(document):
        aid = ""
        for portion in portions(paragraph):
            if portion.TextPortionType != "Ruby":
                continue
            if portion.IsStart:
                aid = portion.RubyText
            elif aid:
                aids.append((portion.End, aid))
    for end, aid in reversed(aids):
        end.String = f"({aid})"


def mark_as_hidden(document: Any) -> None:
    """Word's formats have no hidden sections and no fields that hide a paragraph, but they have hidden text."""
    for section in document.TextSections:
        if not section.IsVisible and not (section.Condition and section.IsCurrentlyVisible):
            section.Anchor.CharHidden = True
    for field in list(document.TextFields):
        if field.supportsService(f"{FIELD}HiddenText") and field.IsHidden:
            field.dispose()
        elif field.supportsService(f"{FIELD}HiddenParagraph") and field.IsHidden:
            paragraph = field.Anchor.Text.createTextCursorByRange(field.Anchor)
            paragraph.gotoStartOfParagraph(False)
            paragraph.gotoEndOfParagraph(True)
            paragraph.CharHidden = True
