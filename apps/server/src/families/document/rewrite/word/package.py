"""The parts of a DOCX and the relationships between them."""

import posixpath
import re
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree
from ooxml_namespaces import RELATIONSHIPS, SCHEMAS

from .markup import NAMESPACES, Element, tag

STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
CONTENT_TYPES = "[Content_Types].xml"
WORD_ROOT = re.compile(rb"""[^<]*(?:<\?[^>]*>\s*)*<w:\w+(?:\s+[\w:.-]+=(?:"[^"]*"|'[^']*'))+(?=\s*/?>)""")
PARSER = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True)


def with_usual_prefixes(root: Element) -> Element:
    """Pandoc and calibre identify elements by prefix, and Pandoc reads prefix declarations only from the root."""
    others = {prefix: name for prefix, name in root.nsmap.items() if name not in NAMESPACES.values()}
    usual = etree.Element(root.tag, root.attrib, others | NAMESPACES)
    usual.attrib.pop(tag("mc:Ignorable"), None)
    usual.extend(root)
    return usual


def parse(xml: bytes) -> Element:
    """Adds missing prefixes to the root's source text if it can, because moving a long table to a new root is slow."""
    if start := WORD_ROOT.match(xml):
        missing = (
            f' xmlns:{key}="{name}"' for key, name in NAMESPACES.items() if f"xmlns:{key}=".encode() not in start[0]
        )
        xml = start[0] + "".join(missing).encode() + xml[start.end() :]
    root = etree.fromstring(xml, PARSER)
    is_usual = {one for one in root.nsmap.items() if one[1] in NAMESPACES.values()} == NAMESPACES.items()
    return root if is_usual or not root.tag.startswith(tag("")) else with_usual_prefixes(root)


class Package:
    def __init__(self, file: Path | IO[bytes]) -> None:
        with ZipFile(file) as source:
            self.files = {name: source.read(name) for name in source.namelist()}
        for name, data in self.files.items():
            if name.endswith((".xml", ".rels")):
                self.files[name] = STRICT_NAMESPACE.sub(rf"{SCHEMAS}/\1/2006/".encode(), data)
        self.trees: dict[str, Element] = {}
        self.main = Part(self, "").related("officeDocument")[0]

    @staticmethod
    def unpacked_size(data: bytes) -> int:
        with ZipFile(BytesIO(data)) as package:
            return sum(part.file_size for part in package.infolist())

    def tree(self, name: str) -> Element:
        """Parses a part once. `save` writes any changes to the tree."""
        if name not in self.trees:
            self.trees[name] = parse(self.files[name])
        return self.trees[name]

    def content_type(self, name: str) -> str:
        entries = self.tree(CONTENT_TYPES)
        types = {entry.get("PartName") or entry.get("Extension").lower(): entry.get("ContentType") for entry in entries}
        return str(types.get(f"/{name}") or types.get(name.rpartition(".")[2].lower(), ""))

    def add(self, name: str, content_type: str, data: bytes) -> "Part":
        self.files[name] = data
        types = self.tree(CONTENT_TYPES)
        etree.SubElement(types, types.tag.replace("Types", "Override"), PartName=f"/{name}", ContentType=content_type)
        return Part(self, name)

    def root_of(self, kind: str) -> Element:
        """The root of the styles, numbering, footnotes or endnotes, which are added if the document has none."""
        if parts := self.main.related(kind):
            return parts[0].root
        name = f"{posixpath.dirname(self.main.name)}/{kind}.xml"
        content_type = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
        self.main.relate(kind, f"{kind}.xml")
        return self.add(name, content_type, etree.tostring(etree.Element(tag(kind)))).root

    def save(self, path: Path) -> None:
        with ZipFile(path, "w") as copy:
            for name, data in self.files.items():
                if name in self.trees:
                    data = etree.tostring(self.trees[name], encoding="UTF-8", xml_declaration=True)
                copy.writestr(name, data)


@dataclass
class Part:
    package: Package
    name: str

    @property
    def root(self) -> Element:
        return self.package.tree(self.name)

    @property
    def data(self) -> bytes:
        return self.package.files[self.name]

    @property
    def relationships(self) -> Element:
        folder, file = posixpath.split(self.name)
        name = posixpath.join(folder, "_rels", f"{file}.rels")
        self.package.files.setdefault(name, f'<Relationships xmlns="{RELATIONSHIPS}"/>'.encode())
        return self.package.tree(name)

    def relationship(self, id: str) -> Element | None:
        return next((relationship for relationship in self.relationships if relationship.get("Id") == id), None)

    def target(self, relationship: Element | None) -> "Part | None":
        """Returns None if the target is outside the package."""
        if relationship is None:
            return None
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.name), relationship.get("Target"))).lstrip("/")
        return next((Part(self.package, name) for name in (path, unquote(path)) if name in self.package.files), None)

    def related(self, *kinds: str) -> list["Part"]:
        wanted = (one for one in self.relationships if one.get("Type", "").rpartition("/")[2] in kinds)
        return [part for relationship in wanted if (part := self.target(relationship))]

    def relate(self, kind: str, target: str, is_external: bool = False) -> str:
        """Adds a relationship and returns its id."""
        id = f"added{len(self.relationships)}"
        mode = {"TargetMode": "External"} if is_external else {}
        attributes = {"Id": id, "Type": f"{NAMESPACES['r']}/{kind}", "Target": target, **mode}
        etree.SubElement(self.relationships, f"{{{RELATIONSHIPS}}}Relationship", attributes)
        return id
