"""Inserts the files that a document imports with altChunk, as Word does when it opens the document."""

import email
import email.policy
import posixpath
import re
from collections.abc import Iterator
from email.message import Message
from io import BytesIO

from text_decoding import decode

from .html_chunks import NOT_IN_XML, HtmlReader
from .markup import VAL, Element, attribute, child, every, integer, make, make_run, remove, replace, tag
from .package import Package, Part

MAX_DEPTH = 3
CHARSET = re.compile(rb"""<meta[^>]*charset=["']?([\w-]+)""", re.I)


class ChunkImporter:
    def __init__(self, max_bytes: int) -> None:
        self.bytes_left = max_bytes
        # Whether a chunk, or something in one, had to be left out.
        self.has_losses = False
        self.guessed_encoding: str | None = None

    def decoded(self, data: bytes, declared: str = "") -> str:
        text, guess = decode(data, None, declared)
        self.guessed_encoding = self.guessed_encoding or guess
        return text

    def import_all(self, part: Part, depth: int = 0) -> None:
        for chunk in every(part.root, "altChunk"):
            source = part.target(part.relationship(attribute(chunk, "r:id")))
            blocks = self.read(source, part, depth) if source and depth < MAX_DEPTH else None
            self.has_losses |= blocks is None
            replace(chunk, blocks or [])

    def read(self, source: Part, host: Part, depth: int) -> list[Element] | None:
        kind, data = source.package.content_type(source.name), source.data
        self.bytes_left -= Package.unpacked_size(data) if data.startswith(b"PK") else len(data)
        if self.bytes_left < 0:
            return None
        if data.startswith(b"PK"):
            imported = Package(BytesIO(data))
            self.import_all(imported.main, depth + 1)
            return self.merge(imported, host)
        if kind == "text/plain":
            return [make("p", make_run(NOT_IN_XML.sub("", line))) for line in self.decoded(data).splitlines()]
        charset, attached = "", {}
        if kind in ("message/rfc822", "multipart/related"):
            message = email.message_from_bytes(data, policy=email.policy.default)
            page, attached = message.get_body(("html",)), dict(attached_files(message))
            content = page.get_payload(decode=True) if page else None
            if not page or not isinstance(content, bytes):
                return None
            data, charset = content, page.get_content_charset("")
        elif "html" not in kind:
            return None
        reader = HtmlReader(host, attached)
        if not charset and (declared := CHARSET.search(data)):
            charset = declared[1].decode()
        blocks = reader.read(self.decoded(data, charset))
        self.has_losses |= reader.lacks_pictures
        return blocks

    def merge(self, imported: Package, host: Part) -> list[Element]:
        """Copies what the imported document refers to into the host under new ids, and returns its body."""
        package = host.package
        styles = package.root_of("styles")
        known = {attribute(style, "styleId") for style in styles}
        new_styles = [
            one for one in every(imported.root_of("styles"), "style") if attribute(one, "styleId") not in known
        ]
        for style in new_styles:
            style.attrib.pop(tag("default"), None)
        notes = imported.main.related("footnotes", "endnotes")
        merge_numbering(imported, package, [imported.main.root, *new_styles, *(part.root for part in notes)])
        styles.extend(new_styles)
        for part in notes:
            kind = part.root.tag.rpartition("}")[2]
            own = package.root_of(kind)
            self.copy_relationships(part, package.main.related(kind)[0])
            offset = 2 + max((integer(attribute(note, "id")) for note in own), default=0)
            for element in [*part.root, *every(imported.main.root, f"{kind[:-1]}Reference")]:
                shift(element, tag("id"), offset)
            own.extend(note for note in list(part.root) if attribute(note, "type") in ("", "normal"))
        remove(*every(imported.main.root, "sectPr commentReference commentRangeStart commentRangeEnd"))
        self.copy_relationships(imported.main, host)
        body = child(imported.main.root, "body")
        return [] if body is None else list(body)

    def copy_relationships(self, source: Part, host: Part) -> None:
        for element, name in list(references(source.root)):
            relationship = source.relationship(element.get(name))
            kind = "" if relationship is None else relationship.get("Type").rpartition("/")[2]
            if relationship is not None and kind == "hyperlink":
                element.set(name, host.relate(kind, relationship.get("Target"), is_external=True))
            elif kind in ("image", "diagramData") and (file := source.target(relationship)):
                target = f"media/added{len(host.package.files)}-{posixpath.basename(file.name)}"
                path = posixpath.join(posixpath.dirname(host.name), target)
                host.package.add(path, source.package.content_type(file.name), file.data)
                element.set(name, host.relate(kind, target))
            else:
                element.set(name, "")
                self.has_losses = True


def attached_files(archive: Message) -> Iterator[tuple[str, bytes]]:
    """The files of a web archive, under each address by which its page may refer to them."""
    for part in archive.walk():
        if isinstance(content := part.get_payload(decode=True), bytes):
            location = str(part.get("Content-Location", "")).strip()
            # Word's own archives refer to a picture by its last folder and its name.
            for address in (
                location,
                "/".join(location.split("/")[-2:]),
                f"cid:{part.get('Content-ID', '').strip('<>')}",
            ):
                yield address, content


def references(root: Element) -> Iterator[tuple[Element, str]]:
    return ((element, name) for element in root.iter() for name in element.attrib if name.startswith(tag("r:")))


def shift(element: Element, name: str, offset: int) -> None:
    element.set(name, str(integer(element.get(name, "")) + offset))


def merge_numbering(imported: Package, host: Package, users: list[Element]) -> None:
    own, added = host.root_of("numbering"), imported.root_of("numbering")
    offset = 1 + max((integer(id) for definition in own for id in definition.attrib.values()), default=0)
    for name, id in (("abstractNum", tag("abstractNumId")), ("num", tag("numId")), ("abstractNumId", VAL)):
        for element in every(added, name):
            shift(element, id, offset)
    for reference in (reference for user in users for reference in every(user, "numId")):
        if reference.get(VAL) != "0":
            shift(reference, VAL, offset)
    own.extend(every(added, "abstractNum num"))
