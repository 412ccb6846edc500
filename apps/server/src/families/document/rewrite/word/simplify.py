"""Rewrites a DOCX to the text that Word shows, for targets that have no pages."""

from .changes import accept_changes
from .field_values import FieldValues
from .fields import FieldFlattener, expand_simple_fields
from .hidden import remove_hidden, remove_unused_notes
from .list_writer import ListWriter
from .markup import every, remove
from .numbering import Numbering
from .package import Package
from .pictures import crop_pictures, remove_picture_metadata
from .profile import Profile
from .runs import (
    flatten_ruby,
    inline_crowded_equations,
    mark_raised_text,
    replace_special_characters,
    resolve_formatting,
    split_crowded_runs,
)
from .shapes import move_shape_text, remove_hidden_shapes
from .styles import Styles
from .symbols import translate_symbols
from .tables import normalize_tables
from .wrappers import choose_alternatives, unwrap, unwrap_directions


def unlink_local_files(package: Package) -> None:
    """calibre would read a picture with a `file:` address from the disk."""
    for name in [name for name in package.files if name.endswith(".rels")]:
        for relationship in package.tree(name):
            is_hyperlink = relationship.get("Type", "").endswith("/hyperlink")
            if relationship.get("Target", "").startswith("file:") and not is_hyperlink:
                relationship.set("Target", "missing")


def simplify_docx(package: Package, profile: Profile) -> None:
    notes = package.main.related("footnotes", "endnotes")
    headers = package.main.related("header", "footer") if profile.keeps_headers else []
    stories = [package.main, *notes, *headers]
    definitions = package.root_of("styles"), package.root_of("numbering")
    for root in definitions:
        choose_alternatives(root)
    styles = Styles(definitions[0])
    numbering = Numbering(definitions[1], styles)
    values, lists = FieldValues(package, styles, numbering), ListWriter(styles, profile)

    for part in stories:
        root = part.root
        choose_alternatives(root)
        unwrap(root, package)
        accept_changes(root)
        expand_simple_fields(root)
        split_crowded_runs(root)
        translate_symbols(root, styles)
        replace_special_characters(root)
        FieldFlattener(
            part, values, lambda code, _: code.name in profile.kept_fields, profile.links_references
        ).flatten(root)
    for part in stories:
        root = part.root
        if part in notes:
            remove_unused_notes(root, package.main.root)
        # Count after changes and fields, whose removed paragraphs do not count, and before removing hidden paragraphs,
        # which do count.
        items = numbering.count(root)
        remove_hidden(root, styles)
        remove_hidden_shapes(root)
        unwrap_directions(root)
        flatten_ruby(root)
        mark_raised_text(root, styles)
        if not profile.keeps_layout:
            resolve_formatting(root, styles)
            inline_crowded_equations(root)
        # WordArt in a header is a watermark, and not part of the text.
        if part not in headers:
            move_shape_text(part, profile)
        # LibreOffice's engine crops the pictures of every format itself.
        if not profile.renders_shapes:
            crop_pictures(part)
        normalize_tables(root, profile)
        lists.write(root, items)

    lists.replace_definitions(definitions[1])
    remove(*every(styles.root, "vanish"))
    unlink_local_files(package)
    remove_picture_metadata(package)
