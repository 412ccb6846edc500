"""PDF to Word: reads the document's structure, lays it out, and writes the package."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from zipfile import ZIP_DEFLATED, ZipFile

from each_page import INPUT, Request
from inner_links import place_bookmarks
from model import Document
from pdf_file import open_pdf
from read_document import read_document

from word.body import WordSection, lay_out
from word.comments import Comment, comments_xml, place_comments
from word.content import Item, Picture, TextBox, WordParagraph, edge_paragraph, footnotes_in, paragraphs_in
from word.elements import opening, root, twips, w
from word.fonts import Fonts
from word.geometry import blocks_on, paragraphs_of
from word.markup import Markup
from word.package import MAIN, Package
from word.page_setup import PageSetup
from word.page_sizes import normalise_pages
from word.running_text import footer_bottom, header_top
from word.styles import Styles

OUTPUT = "document.docx"
LANGUAGE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*")
# Word 2013 and later. Older modes lay out tables and breaks differently.
COMPATIBILITY = w("compatSetting", name="compatibilityMode", uri="http://schemas.microsoft.com/office/word", val=15)


def _all_paragraphs(items: Iterable[Item]) -> Iterator[WordParagraph]:
    for paragraph in paragraphs_in(items):
        yield paragraph
        yield from footnotes_in([paragraph])
        labels = (label for each in paragraph.content if isinstance(each, Picture) for label in each.labels)
        for box in (*paragraph.content, *labels):
            yield from _all_paragraphs(box.content) if isinstance(box, TextBox) else ()


def _items_of(sections: list[WordSection]) -> Iterator[Item]:
    for section in sections:
        yield from section.items
        for running in section.running.values() if section.starts_group else ():
            yield from running.header + running.footer


def _columns(section: WordSection) -> str:
    frames = section.columns
    if len(frames) == 1:
        return ""
    gaps = [max(one.left - other.right, other.left - one.right, 0) for one, other in pairwise(frames)]
    widths = [frame.width for frame in frames]
    if max(widths) - min(widths) < 0.6 and max(gaps) - min(gaps) < 0.6:
        return w("cols", num=len(frames), space=twips(min(gaps)))
    each = (w("col", w=twips(width), space=twips(gap)) for width, gap in zip(widths, [*gaps, 0], strict=True))
    return w("cols", *each, num=len(frames), equalWidth=0)


class _Writer:
    def __init__(self, package: Package, markup: Markup, setup: PageSetup) -> None:
        self._package, self._markup, self._setup = package, markup, setup
        self._part_count = 0
        # A section without a header of some kind inherits the one before it.
        self._inherited: set[tuple[str, str]] = set()

    def references(self, section: WordSection) -> str:
        """Writes the headers and footers that a section starts, and returns its references to them."""
        xml = ""
        for kind, running in section.running.items() if section.starts_group else ():
            for name, tag, items in (("header", "hdr", running.header), ("footer", "ftr", running.footer)):
                if any(getattr(each, name) for each in section.running.values()) or (name, kind) in self._inherited:
                    self._part_count += 1
                    part = f"{name}{self._part_count}"
                    content = self._markup.items(items or [WordParagraph(style="Spacer")], part)
                    relation = self._package.add(part, name, [root(tag, content)])
                    xml += f'<w:{name}Reference w:type="{kind}" r:id="{relation}"/>'
                    self._inherited.add((name, kind))
        return xml

    def _properties(self, section: WordSection, references: str) -> str:
        group, page = section.group, section.group.pages[0]
        left, right = self._setup.margins_of(page)
        margins = {
            "top": group.top,
            "right": page.width - right,
            "bottom": page.height - group.bottom,
            "left": left,
            "header": header_top(group),
            "footer": page.height - footer_bottom(group),
            "gutter": 0,
        }
        start = group.number if section.starts_group and group.is_restarted else None
        first = self._markup.first_footnote
        return w(
            "sectPr",
            references,
            w("footnotePr", w("numStart", val=first)) if first != 1 else "",
            w("type", val="nextPage" if section.starts_page else "continuous"),
            w(
                "pgSz",
                w=twips(page.width),
                h=twips(page.height),
                orient="landscape" if page.width > page.height else None,
            ),
            w("pgMar", **{name: twips(length) for name, length in margins.items()}),
            w("pgNumType", fmt=group.number_format, start=start),
            _columns(section),
            w("titlePg") if section.starts_group and "first" in group.models else "",
            w("bidi") if section.columns[0].left > section.columns[-1].left else "",
        )

    def body(self, sections: list[WordSection], references: list[str]) -> Iterator[str]:
        yield f"{opening(MAIN)}<w:body>"
        for section, own in zip(sections, references, strict=True):
            last = edge_paragraph(section.items, -1)
            if section is not sections[-1]:
                last.section = self._properties(section, own)
            for item in section.items:
                yield self._markup.item(item, MAIN, is_last=item is last and section is sections[-1])
        yield f"{self._properties(sections[-1], references[-1])}</w:body></w:{MAIN}>"


def _settings(setup: PageSetup, has_footnotes: bool) -> str:
    return root(
        "settings",
        w("mirrorMargins") * setup.has_mirrored_margins,
        w("evenAndOddHeaders") * setup.has_even_headers,
        w("footnotePr", w("footnote", id=-1), w("footnote", id=0)) * has_footnotes,
        w("compat", COMPATIBILITY),
    )


def save_document(document: Document, comments: dict[str, Comment], path: str) -> None:
    pages = normalise_pages(document.pages)
    fonts = Fonts(paragraph for page in pages for paragraph in paragraphs_of(blocks_on(page)))
    setup = PageSetup(pages)
    links = (run.link for page in pages for each in paragraphs_of(blocks_on(page)) for run in each.runs)
    inner_links = place_bookmarks(pages, links)
    sections = lay_out(pages, setup, fonts)
    styles = Styles(_all_paragraphs(_items_of(sections)))
    language = document.language if LANGUAGE.fullmatch(document.language) else ""
    labels = (text.label or "" for each in paragraphs_in(_items_of(sections)) for text in each.texts if text.footnote)
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        package = Package(archive)
        first_footnote = next((int(label) for label in labels if label.isdecimal()), 1)
        markup = Markup(package, styles, first_footnote, inner_links, list(comments))
        writer = _Writer(package, markup, setup)
        package.add(MAIN, "document.main", writer.body(sections, [writer.references(each) for each in sections]))
        if footnotes := markup.footnotes_xml():
            package.add("footnotes", "footnotes", [footnotes])
        if comments:
            package.add("comments", "comments", [comments_xml(comments)])
        package.add("numbering", "numbering", [markup.lists.xml()])
        package.add("styles", "styles", [styles.xml(language)])
        package.add("settings", "settings", [_settings(setup, bool(footnotes))])
        package.finish(document.title, language)


def write_word(request: Request) -> list[str]:
    document = read_document(request, with_pictures=True, with_artwork=True)
    document.title = document.title or request["title"]
    with open_pdf(INPUT, request.get("password")) as pdf:
        comments = place_comments(pdf, document.pages)
    save_document(document, comments, OUTPUT)
    return [OUTPUT]
