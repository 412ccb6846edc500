"""Removes what Word neither shows nor prints."""

from .markup import (
    Element,
    P,
    attribute,
    child,
    contents,
    every,
    is_on,
    next_paragraph,
    properties,
    remove,
    remove_paragraph_mark,
    shows_something,
    tag,
)
from .styles import Styles


def remove_hidden(root: Element, styles: Styles) -> None:
    remove(*(row for row in every(root, "tr") if is_on(child(row, "trPr", "hidden"))))
    if not styles.mentions(root, "vanish"):
        return
    remove(*filter(styles.is_hidden, every(root, "r m:r")))
    unmarked = {paragraph for paragraph in root.iter(P) if styles.is_hidden(properties(paragraph))}
    for row in every(root, "tr"):
        if unmarked.issuperset(row.iter(P)) and not shows_something(row):
            remove(row)
    for paragraph in reversed(every(root, "p")):
        if paragraph in unmarked:
            join_with_next(paragraph, styles)
    # An engine that works out styles in its own way must not hide what is left.
    remove(*every(root, "vanish"))


def join_with_next(paragraph: Element, styles: Styles) -> None:
    following = next_paragraph(paragraph)
    if not shows_something(paragraph):
        remove_paragraph_mark(paragraph)
    # A heading that runs into its first sentence stays a heading of its own words.
    elif following is not None and not styles.heading_level(paragraph):
        paragraph.extend(contents(following))
        remove(following)


def remove_unused_notes(notes: Element, body: Element) -> None:
    """A note goes with its reference, when that is hidden or deleted."""
    used = {attribute(reference, "id") for reference in body.iter(notes.tag.removesuffix("s") + "Reference")}
    for note in list(notes):
        if note.get(tag("type"), "normal") == "normal" and attribute(note, "id") not in used:
            remove(note)
