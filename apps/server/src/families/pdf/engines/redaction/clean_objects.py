"""Takes the terms out of everything but the pages' content, and records where they were."""

import re
from typing import Any

from annotations import remove_annotations
from attachments import AttachmentSearch, Unsearchable
from content_streams import drawing_streams
from encoded_text import TECHNICAL_KEYS, TEXT_STREAMS, cleaned_text, is_binary, stream_text, terms_in
from marked_content import clean_stream
from page_content import dictionary_of
from pdf_objects import ObjectId, dictionaries_in, entry, items_of, remove_keys, tree_entries
from pikepdf import Array, Dictionary, Name, Object, Pdf, PdfError, Stream, String
from places import Place, place_of_annotation
from terms import Term

# Pictures of pages, and editors' own copies of them. They cannot be searched, and no viewer needs them.
HIDDEN_COPIES = ("/Thumb", "/PieceInfo", "/Alternates", "/SpiderInfo")
XMP_THUMBNAILS = re.compile(r"<(\w+:(?:Thumbnails|PageInfo))\b.*?</\1>", re.DOTALL)
KIND_OF_KEY = {
    "/URI": "links",
    "/JS": "scripts",
    "/JavaScript": "scripts",
    "/AcroForm": "fields",
    "/Outlines": "bookmarks",
    "/Dests": "destinations",
    "/PageLabels": "labels",
    "/StructTreeRoot": "tags",
    "/Info": "metadata",
    "/Metadata": "metadata",
    "/EmbeddedFiles": "attachments",
    "/AF": "attachments",
}
# Other objects refer to these by their text, so two of them must not become the same.
IDENTIFIERS = ("/Names", "/D", "/Dest", "/ID", "/NM", "/T", "/Fields")
# The names that an author chose. All others are PDF's own words.
CHOSEN_NAMES, CHOSEN_KEYS = ("/D", "/Dest", "/AS", "/V", "/DV"), ("/Dests", "/Info", "/N", "/D", "/R")
STANDARD_NAMES = re.compile("/(Off|Title|Author|Subject|Keywords|Creator|Producer|CreationDate|ModDate|Trapped)")
DATES = ("/CreationDate", "/ModDate", "/M")
# EXIF and XMP, IPTC, and comments.
JPEG_NOTES, JPEG_SCAN = (0xE1, 0xED, 0xFE), 0xDA


class ObjectCleaner:
    def __init__(self, pdf: Pdf, terms: list[Term], attachments: AttachmentSearch | None) -> None:
        self.pdf, self.terms, self.attachments = pdf, terms, attachments
        self.found: dict[tuple[Place, Term], None] = {}
        self.removed_files = self.unsearchable_files = 0
        self.identifiers: dict[str, str] = {}
        self.seen: set[ObjectId] = set()

    def _has_terms(self, text: str, place: Place) -> bool:
        found = terms_in(text, self.terms)
        self.found |= {(place, term): None for term in sorted(found, key=lambda term: term.index)}
        return bool(found)

    def _identifier(self, text: str) -> str:
        if text not in self.identifiers:
            cleaned = cleaned_text(text, self.terms)
            while cleaned in self.identifiers.values():
                cleaned += "*"
            self.identifiers[text] = cleaned
        return self.identifiers[text]

    def _name(self, name: str, place: Place) -> str:
        is_changed = not STANDARD_NAMES.fullmatch(name) and self._has_terms(name[1:], place)
        return f"/{self._identifier(name[1:])}" if is_changed else name

    def _replacement(self, key: str, value: Any, place: Place) -> Any:
        """None if the value stays."""
        if isinstance(value, String) and key not in TECHNICAL_KEYS:
            text = bytes(value).decode("utf-8", "replace") if key == "/URI" else text_of(value)
            if not is_binary(text) and self._has_terms(text, place):
                return String(self._identifier(text) if key in IDENTIFIERS else cleaned_text(text, self.terms))
        elif isinstance(value, Name) and (
            key in CHOSEN_NAMES or place.kind == "metadata" and key not in ("/Type", "/Subtype", "/Filter")
        ):
            return Name(name) if (name := self._name(str(value), place)) != str(value) else None
        elif isinstance(value, Stream) and key in TEXT_STREAMS:
            text = stream_text(value.read_bytes())
            cleaned = XMP_THUMBNAILS.sub("", text)
            if self._has_terms(cleaned, place) or cleaned != text:
                # Only XML may be in UTF-8.
                value.write(
                    cleaned_text(cleaned, self.terms).encode()
                    if key in ("/Metadata", "/XFA")
                    else bytes(String(cleaned_text(cleaned, self.terms)))
                )
        return None

    def _clean_jpeg(self, picture: Stream) -> None:
        data, position, kept = picture.read_raw_bytes(), 2, [b"\xff\xd8"]
        while data[position : position + 1] == b"\xff" and data[position + 1 : position + 2] not in (
            b"",
            bytes([JPEG_SCAN]),
        ):
            end = position + 2 + int.from_bytes(data[position + 2 : position + 4], "big")
            text = " ".join(
                re.findall(
                    r"[^\x00-\x1f\ufffd]{6,}",
                    stream_text(re.sub(rb"(?<=[ -~])\0(?=[ -~]\0)", b"", data[position + 4 : end])),
                )
            )
            if data[position + 1] not in JPEG_NOTES or not self._has_terms(text.lstrip("<"), Place("metadata")):
                kept.append(data[position:end])
            position = end
        if sum(map(len, kept)) < position:
            picture.write(
                b"".join(kept) + data[position:],
                filter=Name.DCTDecode,
                decode_parms=entry(picture.stream_dict, "/DecodeParms"),
            )

    def _is_removed_file(self, file: Any, place: Place) -> bool:
        """Empties an attachment that holds a term, or may hold one."""
        streams = entry(file, "/EF")
        if not self.attachments or not isinstance(streams, Dictionary):
            return isinstance(file, Dictionary) and not file.keys()
        try:
            contents = {
                each.objgen: each
                for _, each in streams.items()
                if isinstance(each, Stream) and each.objgen not in self.seen
            }
            found = set().union(*(self.attachments.terms_in(each.read_bytes()) for each in contents.values()))
            self.found |= {(place._replace(kind="attachments"), term): None for term in found}
            self.removed_files += bool(found)
            if not found:
                self.seen |= contents.keys()
                return False
        except (Unsearchable, PdfError):
            self.unsearchable_files += 1
        remove_keys(file, *file.keys())
        return True

    def _clean_tree(self, root: Any, place: Place) -> None:
        """A name tree must stay sorted."""
        entries = list(tree_entries(root, "/Names"))
        kept = [(name, value) for name, value in entries if not self._is_removed_file(value, place)]
        renamed = [(self._replacement("/Names", name, place), name, value) for name, value in kept]
        if len(kept) < len(entries) or any(new is not None for new, _, _ in renamed):
            pairs = sorted(
                ((name if new is None else new, value) for new, name, value in renamed), key=lambda pair: bytes(pair[0])
            )
            remove_keys(root, "/Kids", "/Limits")
            root.Names = [each for pair in pairs for each in pair]

    def _clean_dictionary(self, holder: Dictionary, own_key: str, place: Place) -> list[tuple[str, Any, Place]]:
        remove_keys(holder, *HIDDEN_COPIES)
        self._is_removed_file(holder, place)
        children = []
        for key, value in list(holder.items()):
            inner = place._replace(kind=KIND_OF_KEY[key]) if key in KIND_OF_KEY else place
            if key == "/AF":
                holder.AF = value = Array([each for each in items_of(value) if not self._is_removed_file(each, inner)])
            address = entry(value, "/URI")
            # A changed address would lead somewhere else.
            if (
                isinstance(address, String)
                and self._replacement("/URI", address, place._replace(kind="links")) is not None
            ):
                del holder[key]
                continue
            if (replacement := self._replacement(key, value, inner)) is not None:
                holder[key] = replacement
                remove_keys(holder, *([key] if key in DATES else []))
            elif own_key or key not in ("/Encrypt", "/ID"):
                children.append((key, value, inner))
            is_chosen = own_key in CHOSEN_KEYS and (
                own_key in ("/Dests", "/Info") and key not in ("/Names", "/Kids") or isinstance(value, Stream)
            )
            if is_chosen and key in holder and (name := self._name(key, place)) != key:
                holder[name] = holder[key]
                del holder[key]
        return children

    def _walk(self, root: Any, place: Place, others: set[ObjectId]) -> None:
        """`others` are left for a walk of their own, which knows their place."""
        waiting = [("", root, place)]
        while waiting:
            key, value, place = waiting.pop()
            if not isinstance(value, Object):
                continue
            if value.is_indirect:
                if value.objgen in self.seen or (key and value.objgen in others):
                    continue
                self.seen.add(value.objgen)
            if isinstance(value, Array):
                items = list(value)
                # A palette is a string of bytes.
                for index, item in enumerate(items[:3] if items and items[0] == Name.Indexed else items):
                    is_keyword = isinstance(item, Name) or (key == "/XFA" and isinstance(item, String))
                    if not is_keyword and (replacement := self._replacement(key, item, place)) is not None:
                        value[index] = replacement
                    elif isinstance(item, Object):
                        waiting.append((key, item, place))
            elif isinstance(holder := dictionary_of(value), Dictionary):
                if isinstance(value, Stream) and items_of(entry(holder, "/Filter")) == [Name.DCTDecode]:
                    self._clean_jpeg(value)
                waiting += self._clean_dictionary(holder, key, place)

    def clean(self) -> None:
        pdf = self.pdf
        for holder, _, index in drawing_streams(pdf) if self.terms else []:
            if entry(dictionary_of(holder), "/Subtype") != Name.Image:
                self.found |= {(Place("tags", index), term): None for term in clean_stream(pdf, holder, self.terms)}
        trees = entry(pdf.Root, "/Names")
        for key, tree in list(trees.items()) if isinstance(trees, Dictionary) else []:
            self._clean_tree(tree, Place(KIND_OF_KEY.get(key, "other")))
        self._clean_tree(entry(pdf.Root, "/StructTreeRoot", "/IDTree"), Place("tags"))
        roots = []
        for index, page in enumerate(each.obj for each in pdf.pages):
            remove_annotations(pdf, page, lambda each: self._is_removed_file(entry(each, "/FS"), Place("attachments")))
            roots += [(each, place_of_annotation(each, index)) for each in dictionaries_in(page, "/Annots")]
        roots += [(page.obj, Place("other", index)) for index, page in enumerate(pdf.pages)]
        own = {root.objgen for root, _ in roots}
        for root, place in [*roots, (pdf.trailer, Place("other"))]:
            self._walk(root, place, own)


def text_of(string: String) -> str:
    """Many writers put UTF-8 where PDF has an encoding of its own."""
    try:
        return bytes(string).decode("utf-8-sig")
    except UnicodeError:
        return str(string)
