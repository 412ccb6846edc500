"""Opens the files of a request, and saves and checks the PDFs that are built from their pages."""

import io
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict
from typing import Any
from zlib import crc32

from build_pdf import Choice, Losses, build_pdf, rotate_page
from check_pages import Original, check_pages
from file_key import FileKey, key_of
from filewright_worker import Refusal, progress
from letters.packed_widths import pack_widths, unpack_widths
from letters.trim_fonts import FontFiles, trim_fonts
from pdf_file import damaged_pdf, open_pdf
from pikepdf import Array, Dictionary, Name, ObjectStreamMode, Pdf
from rewrite import open_to_rewrite, save_rewritten
from source_pdf import Source

FIRST_VERSION_WITH_OBJECT_STREAMS = "1.5"


def _empty_copy(path: str, password: str | None) -> bytes:
    """A PDF without pages that has the file's protection. That cannot be set anew without the owner's password."""
    with open_to_rewrite(path, password) as pdf:
        pages = pdf.make_indirect(Dictionary(Type=Name.Pages, Kids=Array(), Count=0))
        for key in set(pdf.Root.keys()) - {"/Type"}:
            del pdf.Root[key]
        pdf.Root.Pages, pdf.trailer.Info = pages, pdf.make_indirect(Dictionary())
        pdf.save(data := io.BytesIO(), encryption=True, object_stream_mode=ObjectStreamMode.disable)
    return data.getvalue()


class Assembler(ExitStack):
    """`files` describes `0.pdf`, `1.pdf` and so on. The results get the protection of the file `protected_like`."""

    def __init__(self, files: list[dict[str, Any]], protected_like: int | None) -> None:
        super().__init__()
        self._files, self._protected_like = files, protected_like
        self._empty: bytes | None = None
        self.password = None if protected_like is None else files[protected_like].get("password")
        self.sources: list[Source] = []
        self._originals: dict[Source, Original] = {}
        self._font_files = FontFiles()
        self._has_packed_widths = False
        self._key: FileKey | None = None
        # For a result whose fonts were cut down: the checksum of each page that got new codes, by its index.
        self._recoded: dict[tuple[Choice, ...], dict[int, int]] = {}

    def __enter__(self) -> "Assembler":
        with ExitStack() as stack:
            for index, file in enumerate(self._files):
                path, password = f"{index}.pdf", file.get("password")
                with self._naming_file(index):
                    document = stack.enter_context(open_pdf(path, password))
                    source = Source(stack.enter_context(open_to_rewrite(path, password)), file.get("title"))
                    # Where two readers disagree about the pages, one of them has lost some.
                    if len(source.pages) != document.page_count:
                        raise damaged_pdf()
                self.sources.append(source)
                self._originals[source] = Original(document)
            self.push(stack.pop_all())
        return self

    @contextmanager
    def _naming_file(self, index: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            params = refusal.reply.get("params")
            if isinstance(params, dict) and len(self._files) > 1:
                params["file"] = index
            raise

    def _new_pdf(self) -> Pdf:
        if self._protected_like is None:
            return Pdf.new()
        self._empty = self._empty or _empty_copy(f"{self._protected_like}.pdf", self.password)
        empty = io.BytesIO(self._empty)
        return self._key.open(empty) if self._key else open_to_rewrite(empty, self.password)

    def expect_many_results(self) -> None:
        self._has_packed_widths = any([pack_widths(source.pdf) for source in self.sources])
        if self._protected_like is not None:
            self._key = key_of(self.sources[self._protected_like].pdf)

    def read(self, choices: list[Choice]) -> None:
        """Refuses pages that are damaged."""
        for index, source in enumerate(self.sources):
            with self._naming_file(index):
                self._originals[source].read([choice.page for choice in choices if choice.source is source])

    def build(self, choices: list[Choice], path: str) -> tuple[Losses, int]:
        """Also returns the size of the result."""
        version = max(source.pdf.pdf_version for source in {choice.source for choice in choices})
        streams = (
            ObjectStreamMode.generate if version >= FIRST_VERSION_WITH_OBJECT_STREAMS else ObjectStreamMode.disable
        )
        with self._new_pdf() as result:
            losses = build_pdf(result, choices)
            kept = Counter(source for source, _ in {choice[:2] for choice in choices})
            if any(count < len(source.pages) for source, count in kept.items()):
                self._trim_fonts(result, choices)
            if self._has_packed_widths:
                unpack_widths(result)
            save_rewritten(result, path, min_version=version, object_stream_mode=streams)
        return losses, os.path.getsize(path)

    def _trim_fonts(self, result: Pdf, choices: list[Choice]) -> None:
        """Pages share their fonts, which would keep the letters of those that are left out."""
        if (contents := trim_fonts(result, self._font_files)) is not None:
            pages = enumerate(page.obj.objgen for page in result.pages)
            self._recoded[tuple(choices)] = {at: crc32(contents[page]) for at, page in pages if page in contents}

    def check(self, choices: list[Choice], path: str, password: str | None, draws: bool = False) -> None:
        expected = [(self._originals[source], page, rotate) for source, page, rotate in choices]
        # A result that is drawn shows that the password works. The others have the same lock.
        if self._key and not draws and self._key.decrypt(path, "decrypted.pdf"):
            path = "decrypted.pdf"
        check_pages(path, password, expected, draws, self._recoded.get(tuple(choices)))


def whole(source: Source) -> list[Choice]:
    return [Choice(source, page) for page in range(len(source.pages))]


def assemble(request: dict[str, Any]) -> dict[str, object]:
    protected_like = request.get("protectedLike")
    with Assembler(request["files"], protected_like) as assembler:
        sources = assembler.sources
        choices = [Choice(sources[each["file"]], each["page"] - 1, each.get("rotate", 0)) for each in request["pages"]]
        assembler.read(choices)
        progress(0.2)
        is_whole = len(sources) == 1 and [choice._replace(rotate=0) for choice in choices] == whole(sources[0])
        if is_whole:
            for source, page, rotate in choices:
                rotate_page(source.pages[page], rotate)
            save_rewritten(sources[0].pdf, "result.pdf", protected_like is not None)
        losses = Losses() if is_whole else assembler.build(choices, "result.pdf")[0]
        progress(0.8)
        assembler.check(choices, "result.pdf", assembler.password, draws=not is_whole)
        return asdict(losses)
