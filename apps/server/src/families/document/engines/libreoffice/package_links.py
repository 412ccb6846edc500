"""Follows the relationships between the parts of an Office Open XML package."""

import posixpath
from xml.etree import ElementTree
from zipfile import ZipFile


def linked_parts(package: ZipFile, part: str) -> dict[str, str]:
    """The parts that this one refers to, by the id of the relationship."""
    folder, name = posixpath.split(part)
    if (listing := posixpath.join(folder, "_rels", f"{name}.rels")) not in package.NameToInfo:
        return {}
    try:
        links = ElementTree.fromstring(package.read(listing))
    except ElementTree.ParseError:
        # LibreOffice may still be able to open the file.
        return {}
    targets = {
        one.get("Id", ""): posixpath.normpath(posixpath.join("/", folder, one.get("Target", "")))[1:] for one in links
    }
    return {id: target for id, target in targets.items() if target in package.NameToInfo}
