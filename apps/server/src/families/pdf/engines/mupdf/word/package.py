"""The ZIP file of a Word document: its parts, their types and the relations between them."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_STORED, ZipFile

from ooxml_namespaces import SCHEMAS

from word.elements import DECLARATION, NAMESPACES, quoted, text_of

TYPE_OF_EXTENSION = {
    "rels": "application/vnd.openxmlformats-package.relationships+xml",
    "xml": "application/xml",
    "png": "image/png",
    "jpeg": "image/jpeg",
    "jpg": "image/jpeg",
}
MAIN = "document"


class Package:
    """Pictures stay on disk and the text is written in pieces, so a long document needs little memory."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._types: dict[str, str] = {}
        self._relations: defaultdict[str, dict[tuple[str, str], str]] = defaultdict(dict)
        self._pictures: dict[str, str] = {}

    def relate(self, part: str, kind: str, target: str) -> str:
        relations = self._relations[part]
        return relations.setdefault((kind, target), f"rId{len(relations) + 1}")

    def relate_picture(self, part: str, path: str) -> str:
        name = f"media/{hashlib.sha256(Path(path).read_bytes()).hexdigest()[:20]}{Path(path).suffix}"
        self._pictures[name] = path
        return self.relate(part, "image", name)

    def add(self, name: str, kind: str, pieces: Iterable[str]) -> str:
        """Returns the id by which the main part refers to this one."""
        with self._archive.open(f"word/{name}.xml", "w") as part:
            for piece in pieces:
                part.write(piece.encode())
        self._types[f"/word/{name}.xml"] = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
        return "" if name == MAIN else self.relate(MAIN, kind, f"{name}.xml")

    def _write_relations(self, path: str, relations: Iterable[tuple[str, str, str]]) -> None:
        listed = "".join(
            f'<Relationship Id="{name}" Type="{kind}" Target={quoted(target)}'
            + (' TargetMode="External"/>' if kind.endswith("hyperlink") else "/>")
            for name, kind, target in relations
        )
        xml = f'{DECLARATION}<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{listed}</Relationships>'
        self._archive.writestr(path, xml)

    def finish(self, title: str, language: str) -> None:
        for name, path in self._pictures.items():
            self._archive.write(path, f"word/{name}", ZIP_STORED)
        for part, relations in self._relations.items():
            listed = ((name, f"{NAMESPACES['r']}/{kind}", target) for (kind, target), name in relations.items())
            self._write_relations(f"word/_rels/{part}.xml.rels", listed)
        core = f"{SCHEMAS}/package/2006/relationships/metadata/core-properties"
        main = f"{NAMESPACES['r']}/officeDocument"
        self._write_relations("_rels/.rels", [("rId1", main, f"word/{MAIN}.xml"), ("rId2", core, "docProps/core.xml")])
        self._archive.writestr(
            "docProps/core.xml",
            f'{DECLARATION}<cp:coreProperties xmlns:cp="{SCHEMAS}/package/2006/metadata/core-properties"'
            f' xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{text_of(title[:255])}</dc:title>'
            f"{f'<dc:language>{language}</dc:language>' if language else ''}</cp:coreProperties>",
        )
        self._types["/docProps/core.xml"] = "application/vnd.openxmlformats-package.core-properties+xml"
        types = [f'<Default Extension="{name}" ContentType="{kind}"/>' for name, kind in TYPE_OF_EXTENSION.items()]
        types += [f'<Override PartName="{name}" ContentType="{kind}"/>' for name, kind in self._types.items()]
        xml = f'{DECLARATION}<Types xmlns="{SCHEMAS}/package/2006/content-types">{"".join(types)}</Types>'
        self._archive.writestr("[Content_Types].xml", xml)
