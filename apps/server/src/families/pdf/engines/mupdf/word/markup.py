"""Writes paragraphs, runs, tables and footnotes as WordprocessingML."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import count, groupby
from urllib.parse import quote

from line_breaks import SOFT_HYPHEN
from model import Shape
from text_lines import LINK

from word.comments import with_comment
from word.content import (
    COLUMN_BREAK,
    PAGE_BREAK,
    Drawing,
    Item,
    Look,
    Picture,
    Text,
    WordCell,
    WordParagraph,
    WordTable,
    edge_paragraph,
)
from word.drawings import label_xml, picture_xml, shape_xml, text_box_xml
from word.elements import quoted, root, text_of, twips, w
from word.lists import Lists
from word.package import MAIN, Package
from word.pages import SEPARATOR
from word.styles import Styles, borders_of, paragraph_properties, run_format, shading

CONTROLS = {"\t": w("tab"), "\n": w("br"), PAGE_BREAK: w("br", type="page"), COLUMN_BREAK: w("br", type="column")}
CONTROL = re.compile(f"([{''.join(CONTROLS)}])")
# Word orders a run that is marked right-to-left by its own rules, so Latin words and numbers get runs of their own.
LEFT_TO_RIGHT = re.compile(r"([0-9A-Za-zÀ-ԯ](?:[^\u0590-\u08ff()\[\]\t\n]*[0-9A-Za-zÀ-ԯ])?)")
RIGHT_TO_LEFT = re.compile(r"([\u0590-\u08ff](?:[^A-Za-zÀ-ԯ\t\n]*[\u0590-\u08ff])?)")
REFERENCE = w("rStyle", val="FootnoteReference")


def _by_direction(text: str, is_in_right_to_left: bool) -> list[tuple[str, bool]]:
    parts = (LEFT_TO_RIGHT if is_in_right_to_left else RIGHT_TO_LEFT).split(text)
    return [(part, is_in_right_to_left != bool(at % 2)) for at, part in enumerate(parts) if part]


def _characters(text: str) -> str:
    def element(part: str) -> str:
        has_spaces = part != part.strip() or "  " in part
        return f"""<w:t{' xml:space="preserve"' * has_spaces}>{text_of(part.replace(SOFT_HYPHEN, "-"))}</w:t>"""

    return "".join(CONTROLS.get(part) or element(part) for part in CONTROL.split(text) if part)


def _run(properties: str, content: str) -> str:
    return w("r", w("rPr", properties) if properties else "", content)


def _page_field(properties: str, shown: str) -> str:
    begin, separate, end = (w("fldChar", fldCharType=kind) for kind in ("begin", "separate", "end"))
    parts = (begin, w("instrText", "PAGE"), separate, _characters(shown), end)
    return "".join(_run(properties, part) for part in parts)


def _merged(content: Iterable[Text | Drawing]) -> list[Text | Drawing]:
    def key_of(each: Text | Drawing) -> object:
        is_plain = isinstance(each, Text) and not (each.is_page_number or each.footnote)
        return (each.look, each.link) if isinstance(each, Text) and is_plain else id(each)

    groups = ([*alike] for _, alike in groupby(content, key_of))
    return [
        replace(first, text="".join(x.text for x in (first, *rest) if isinstance(x, Text)))
        if isinstance(first, Text)
        else first
        for first, *rest in groups
    ]


def _link_of(each: Text | Drawing) -> str | None:
    """A footnote's reference leads to its note already."""
    return each.link if isinstance(each, Text) and not each.footnote else None


class Markup:
    def __init__(
        self, package: Package, styles: Styles, first_footnote: int, inner_links: set[str], comments: list[str]
    ) -> None:
        self._package, self._styles, self._inner_links = package, styles, inner_links
        self._bookmarks: set[str] = set()
        # The number of each comment that has no place yet.
        self._comments = {name: number for number, name in enumerate(comments)}
        self.lists = Lists()
        self._drawing_numbers = count(1)
        self._footnotes: list[str] = []
        self.first_footnote = self._next_footnote = first_footnote

    def items(self, items: list[Item], part: str) -> str:
        return "".join(self.item(each, part) for each in items)

    def item(self, item: Item, part: str, *, is_last: bool = False) -> str:
        """The document's last paragraph takes the comments that found no text on their page."""
        if isinstance(item, WordTable):
            return self._table(item, part)
        return self._paragraph(item, part, is_last=is_last)

    def _drawing(self, drawing: Drawing, part: str) -> str:
        number = next(self._drawing_numbers)
        if isinstance(drawing, Picture):
            labels = (label_xml(each, drawing.figure.box, self.items(each.content, part)) for each in drawing.labels)
            relation = self._package.relate_picture(part, drawing.figure.path or "")
            return picture_xml(drawing, number, relation, "".join(labels))
        if isinstance(drawing, Shape):
            return shape_xml(drawing, number)
        edge_paragraph(drawing.content, -1)
        return text_box_xml(drawing, number, self.items(drawing.content, part))

    def _footnote(self, text: Text, paragraphs: list[WordParagraph], properties: str) -> str:
        """Word counts the footnotes itself as long as that gives the printed label."""
        label, number = text.label or "", len(self._footnotes) + 1
        is_counted = label == str(self._next_footnote)
        self._next_footnote += is_counted
        mark = _run(REFERENCE, w("footnoteRef") if is_counted else _characters(label)) + _run("", _characters(" "))
        content = (self._paragraph(each, "footnotes", "" if at else mark) for at, each in enumerate(paragraphs))
        self._footnotes.append(w("footnote", *content, id=number))
        reference = w("footnoteReference", customMarkFollows=None if is_counted else 1, id=number)
        return _run(REFERENCE + properties, reference + ("" if is_counted else _characters(label)))

    def _text(self, text: Text, base: Look, is_right_to_left: bool, part: str) -> str:
        if text.footnote:
            level = run_format(text.look._replace(script=0), base)
            space = text.text[len(text.text.rstrip()) :]
            return self._footnote(text, text.footnote, level) + (_run(level, _characters(space)) if space else "")
        properties = run_format(text.look, base)
        if text.is_page_number and part != MAIN:
            return _page_field(properties, text.text)
        parts = _by_direction(text.text, is_right_to_left)
        return "".join(_run(properties + w("rtl") * is_from_right, _characters(each)) for each, is_from_right in parts)

    def _runs(self, paragraph: WordParagraph, part: str) -> str:
        base, xml = self._styles.look_of(paragraph.style), ""
        for link, alike in groupby(_merged(paragraph.content), _link_of):
            runs = "".join(
                self._text(each, base, paragraph.is_right_to_left, part)
                if isinstance(each, Text)
                else w("r", self._drawing(each, part))
                for each in alike
            )
            if link and LINK.match(link):
                # Word refuses a whole file for one address that is not a valid URI.
                relation = self._package.relate(part, "hyperlink", quote(link, safe="%/:?#@!$&'()*+,;=~"))
                runs = f"<w:hyperlink r:id={quoted(relation)}>{runs}</w:hyperlink>"
            elif link and link in self._inner_links:
                runs = w("hyperlink", runs, anchor=link[1:])
            xml += runs
        return xml

    def _new_bookmarks(self, texts: list[Text]) -> str:
        """The pieces of a text that was split all have its bookmarks."""
        xml = ""
        for name in (
            name
            for text in texts
            for name in text.bookmarks
            if f"#{name}" in self._inner_links and name not in self._bookmarks
        ):
            self._bookmarks.add(name)
            number = len(self._bookmarks)
            xml += f'<w:bookmarkStart w:id="{number}" w:name={quoted(name)}/>{w("bookmarkEnd", id=number)}'
        return xml

    def _with_comments(self, runs: str, names: list[str]) -> str:
        for name in names:
            if (number := self._comments.pop(name, None)) is not None:
                runs = with_comment(runs, number)
        return runs

    def _paragraph(self, paragraph: WordParagraph, part: str, lead: str = "", *, is_last: bool = False) -> str:
        own, usual = paragraph_properties(paragraph), self._styles.format_of(paragraph.style)
        base, texts, numbering = self._styles.look_of(paragraph.style), paragraph.texts, ""
        # The paragraph's mark sets the look of its number, and the least height of its last line.
        plain = (texts[0].look if texts else base)._replace(is_underlined=False, is_struck=False, script=0)
        if paragraph.marker:
            marker, depth = paragraph.marker
            is_heading = paragraph.style.startswith("Heading")
            list_id, level = self.lists.add_item(marker, depth, is_heading, own["ind"])
            numbering = w("numPr", w("ilvl", val=depth), w("numId", val=list_id))
            usual = usual | {"ind": level.indents if level.indents == usual["ind"] else ""}
            plain = plain._replace(bold=all(text.look.bold for text in texts), italic=base.italic)
        tabs = [w("tab", val=tab.alignment, leader=tab.leader, pos=twips(tab.position)) for tab in paragraph.tabs]
        mark = run_format(plain, base)
        properties = (
            "" if paragraph.style == "Normal" else w("pStyle", val=paragraph.style),
            w("pageBreakBefore") if paragraph.starts_page else "",
            numbering,
            borders_of("pBdr", paragraph.borders),
            "" if paragraph.fill is None else shading(paragraph.fill),
            w("tabs", *tabs) if tabs else "",
            *(xml for name, xml in own.items() if xml != usual[name]),
            w("rPr", mark) if mark else "",
            paragraph.section,
        )
        names = list(self._comments) if is_last else [name for text in texts for name in text.bookmarks]
        content = self._new_bookmarks(texts), lead, self._with_comments(self._runs(paragraph, part), names)
        return w("p", w("pPr", *properties) if any(properties) else "", *content)

    def _cell(self, cell: WordCell, width: float, part: str) -> str:
        properties = w(
            "tcPr",
            w("tcW", w=twips(width), type="dxa"),
            w("gridSpan", val=cell.column_span) if cell.column_span > 1 else "",
            w("vMerge", val=cell.merge) if cell.merge else "",
            borders_of("tcBorders", cell.borders),
            "" if cell.fill is None else shading(cell.fill),
            w("textDirection", val=cell.direction) if cell.direction else "",
            w("vAlign", val="center") if cell.is_centred else "",
        )
        return w("tc", properties, self.items(cell.content, part))

    def _table(self, table: WordTable, part: str) -> str:
        rows = []
        for row in table.rows:
            cells, column = [], 0
            for cell in row.cells:
                cells.append(self._cell(cell, sum(table.widths[column : column + cell.column_span]), part))
                column += cell.column_span
            height = w("trHeight", val=max(twips(row.height - row.rule), 0), hRule="atLeast")
            rows.append(w("tr", w("trPr", height, w("tblHeader") if row.is_header else ""), *cells))
        properties = w(
            "tblPr",
            w("bidiVisual") if table.is_right_to_left else "",
            w("tblW", w=twips(sum(table.widths)), type="dxa"),
            w("tblInd", w=twips(table.start), type="dxa"),
            w("tblLayout", type="fixed"),
            w("tblCellMar", *(w(side, w=twips(table.padding), type="dxa") for side in ("left", "right"))),
        )
        return w("tbl", properties, w("tblGrid", *(w("gridCol", w=twips(each)) for each in table.widths)), *rows)

    def footnotes_xml(self) -> str:
        """Empty if there are no footnotes."""
        spacing = w("spacing", before=0, after=0, line=twips(SEPARATOR), lineRule="exact")
        properties = w("pPr", w("pStyle", val="Spacer"), spacing)
        separators = (
            w("footnote", w("p", properties, w("r", w(kind))), type=kind, id=number)
            for number, kind in ((-1, "separator"), (0, "continuationSeparator"))
        )
        return root("footnotes", *separators, *self._footnotes) if self._footnotes else ""
