"""Writes a PDF as a web page."""

from collections.abc import Iterator
from html import escape

from each_page import Request
from flow import flow_of, is_tight
from grouping import group_while
from model import Block, Cell, Document, Figure, Footnote, Marker, Paragraph, Table
from read_document import read_document
from text_file import around, data_address, label_runs, rows_of_cells, save_text, styled_parts
from text_lines import Run, raw_text

STYLE = (
    "body{max-width:48rem;margin:2rem auto;padding:0 1rem;font-family:system-ui,sans-serif;line-height:1.5}"
    "img{max-width:100%}table{border-collapse:collapse;margin:1rem 0}td,th{border:1px solid #bbb;padding:.2rem .5rem}"
    "pre{overflow-x:auto}"
)
LIST_TYPES = {"lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I", "decimal": "1"}


def _run(run: Run) -> str:
    text = escape(run.text.strip(), quote=False)
    if run.footnote:
        text = f'<a id="ref-{run.footnote}" href="#note-{run.footnote}" role="doc-noteref">{text}</a>'
    tags = {
        "code": run.is_code,
        "sup": run.script > 0,
        "sub": run.script < 0,
        "del": run.is_struck,
        "em": run.italic,
        "strong": run.bold,
    }
    for tag in (tag for tag, applies in tags.items() if applies and text):
        text = f"<{tag}>{text}</{tag}>"
    return around(run.text, text)


def _inline(runs: list[Run], *, is_bold: bool = False) -> str:
    parts = ((link, "".join(map(_run, alike))) for link, alike in styled_parts(runs, is_bold=is_bold))
    return "".join(
        around(markup, f'<a href="{escape(link)}">{markup.strip()}</a>') if link else markup for link, markup in parts
    ).strip()


def _with_marker(paragraph: Paragraph, *, is_bold: bool = False) -> str:
    marker = f"{escape(paragraph.marker.text)} " if paragraph.marker else ""
    return marker + _inline(paragraph.runs, is_bold=is_bold)


def _cell(cell: Cell, is_header: bool) -> str:
    tag = "th" if is_header else "td"
    spans = "".join(
        f' {name}="{span}"' for name, span in (("colspan", cell.column_span), ("rowspan", cell.row_span)) if span > 1
    )
    text = "<br>".join(_with_marker(each, is_bold=is_header) for each in cell.paragraphs)
    return f'<{tag} dir="auto"{spans}>{text}</{tag}>'


def _table(table: Table) -> str:
    rows = [
        f"<tr>{''.join(_cell(cell, at < table.header_rows) for cell in row)}</tr>"
        for at, row in enumerate(rows_of_cells(table))
    ]
    # A cell cannot reach from the head into the body.
    if table.header_rows and not any(cell.row < table.header_rows < cell.row + cell.row_span for cell in table.cells):
        rows = ["<thead>", *rows[: table.header_rows], "</thead>", *rows[table.header_rows :]]
    return "\n".join(['<table dir="rtl">' if table.is_right_to_left else "<table>", *rows, "</table>"])


def _figure(figure: Figure, caption: Paragraph | None) -> str:
    width = round((figure.box[2] - figure.box[0]) * 96 / 72)
    picture = (
        f'<img alt="{escape(figure.description)}" width="{width}" src="{data_address(figure.path)}">'
        if figure.path
        else ""
    )
    labels = f'\n<p dir="auto"><small>{_inline(label_runs(figure))}</small></p>' if figure.paragraphs else ""
    if not caption:
        return f"<p>{picture}</p>{labels}"
    return f'<figure>{picture}<figcaption dir="auto">{_inline(caption.runs)}</figcaption></figure>{labels}'


def _belongs(group: list[Block], block: Block) -> bool:
    """A caption goes with the figure above it, and the lines of an address share a paragraph."""
    is_caption = isinstance(block, Paragraph) and block.role == "caption"
    return (is_caption and isinstance(group[-1], Figure)) or is_tight(group[-1], block)


def _element(group: list[Block]) -> str:
    first, paragraphs = group[0], [block for block in group if isinstance(block, Paragraph)]
    if isinstance(first, Table):
        return _table(first)
    if isinstance(first, Figure):
        return _figure(first, next(iter(paragraphs), None))
    if first.role == "code":
        return f"<pre><code>{escape(raw_text(first.runs), quote=False)}</code></pre>"
    tag = f"h{first.level}" if first.role == "heading" else "p"
    return f'<{tag} dir="auto">{"<br>".join(_inline(each.runs, is_bold=tag != "p") for each in paragraphs)}</{tag}>'


def _list_tag(marker: Marker) -> str:
    return "ul" if marker.style == "bullet" else "ol"


def _close_lists(markers: list[Marker], depth: int) -> Iterator[str]:
    while len(markers) > depth:
        yield f"</li>\n</{_list_tag(markers.pop())}>"


def _item(paragraph: Paragraph, marker: Marker, markers: list[Marker]) -> Iterator[str]:
    """`markers` are those of the items that are open, one for each depth."""
    depth = min(paragraph.level, len(markers) + 1)
    previous = markers[depth - 1] if depth <= len(markers) else None
    follows = previous and previous.style == marker.style and marker.number in (0, previous.number + 1)
    yield from _close_lists(markers, depth if follows else depth - 1)
    if follows:
        yield "</li>"
    else:
        numbering = f' type="{LIST_TYPES[marker.style]}" start="{marker.number}"' if marker.style != "bullet" else ""
        direction = ' dir="rtl"' if paragraph.is_right_to_left else ""
        yield f"\n<{_list_tag(marker)}{numbering}{direction}>"
    markers[depth - 1 :] = [marker]
    yield f'\n<li dir="auto">{_inline(paragraph.runs)}'


def _note(note: Footnote) -> str:
    label = note.label.partition("-")[0].replace("note", "*")
    text = "<br>".join(map(_with_marker, note.paragraphs))
    return f'\n<p id="note-{note.label}" dir="auto"><sup><a href="#ref-{note.label}">{label}</a></sup> {text}</p>'


def _parts(document: Document, title: str) -> Iterator[str]:
    language = f' lang="{escape(document.language)}"' if document.language else ""
    yield f'<!doctype html>\n<html{language}>\n<head>\n<meta charset="utf-8">'
    yield '\n<meta name="viewport" content="width=device-width">'
    yield f"\n<title>{escape(title)}</title>\n<style>{STYLE}</style>\n</head>\n<body>"
    flow, markers = flow_of(document), list[Marker]()
    for group in group_while((block for page in flow for block in page.blocks), _belongs):
        first = group[0]
        if isinstance(first, Paragraph) and first.marker:
            yield from _item(first, first.marker, markers)
        else:
            yield from _close_lists(
                markers, first.level if isinstance(first, Paragraph) and first.role != "heading" else 0
            )
            yield f"\n{_element(group)}"
    yield from _close_lists(markers, 0)
    if notes := [note for page in flow for note in page.footnotes]:
        yield from ["\n<hr>", *map(_note, notes)]
    for page in document.pages:
        yield from (f'\n<aside dir="auto">[{page.number}] {escape(text)}</aside>' for text in page.comments)
    yield "\n</body>\n</html>"


def write_html(request: Request) -> list[str]:
    return save_text(_parts(read_document(request, with_pictures=True), request["title"]))
