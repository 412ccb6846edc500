"""Searches the files that are attached to a PDF."""

import io
import re
import tempfile
import zipfile
from collections.abc import Callable

from encoded_text import is_binary, stream_text, terms_in
from filewright_worker import Refusal, errors_mean_damage
from picture_text import PictureReader
from PIL import Image, ImageSequence
from terms import Term
from text_decoding import decode

MAX_BYTES = 20 * 2**20
MAX_DEPTH = 2
# Mail and RTF spell their words in codes, and any text can hold a whole file in Base64.
ENCODED = re.compile(r"^\{\\rtf|quoted-printable|(?:[A-Za-z0-9+/]{60}[A-Za-z0-9+/]*\s*){4}", re.IGNORECASE)


class Unsearchable(Exception):
    pass


class AttachmentSearch:
    """`search_pdf` takes the path of an attached PDF, and the search for that file's own attachments."""

    def __init__(
        self,
        terms: list[Term],
        pictures: PictureReader,
        search_pdf: Callable[[str, "AttachmentSearch"], set[Term]],
        depth: int = 0,
    ) -> None:
        self.terms, self.pictures, self.search_pdf, self.depth = terms, pictures, search_pdf, depth

    def _in_archive(self, data: bytes, inner: "AttachmentSearch") -> set[Term]:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > MAX_BYTES:
                raise Unsearchable
            found = terms_in("\n\n".join(archive.namelist()), self.terms)
            return found.union(*(inner.terms_in(archive.read(each)) for each in archive.infolist()))

    def _in_picture(self, picture: Image.Image) -> set[Term]:
        found = terms_in(str({**picture.info, **picture.getexif()}).replace("\\x00", ""), self.terms)
        for frame in ImageSequence.Iterator(picture):
            grey = Image.alpha_composite(Image.new("RGBA", frame.size, "white"), frame.convert("RGBA")).convert("L")
            text = "\n".join(line.text for line in self.pictures.lines_in(grey, -1, lambda point: point))
            found |= terms_in(text.lstrip("<"), self.terms)
        return found

    def terms_in(self, data: bytes) -> set[Term]:
        """Raises `Unsearchable` for a file of which we cannot tell."""
        if len(data) > MAX_BYTES or self.depth > MAX_DEPTH:
            raise Unsearchable
        inner = AttachmentSearch(self.terms, self.pictures, self.search_pdf, self.depth + 1)
        try:
            with errors_mean_damage("attached"):
                return self._in_file(data, inner)
        except Refusal as error:
            raise Unsearchable from error

    def _in_file(self, data: bytes, inner: "AttachmentSearch") -> set[Term]:
        if b"%PDF-" in data[:1024]:
            with tempfile.NamedTemporaryFile(dir=".", suffix=".pdf") as file:
                file.write(data)
                file.flush()
                return self.search_pdf(file.name, inner)
        if data.startswith(b"PK\x03\x04"):
            return self._in_archive(data, inner)
        if not is_binary(stream_text(data[:4096]).replace("\ufffd", "")):
            text, _ = decode(data, None)
            if not (found := terms_in(text, self.terms)) and ENCODED.search(text):
                raise Unsearchable
            return found
        with Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "GIF", "TIFF", "WEBP", "BMP"]) as picture:
            return self._in_picture(picture)
