"""Copies the labels that a viewer shows for pages, such as "iv" or "A-2"."""

from bisect import bisect_right
from typing import NamedTuple

from pdf_objects import entry, tree_entries
from pikepdf import Array, Dictionary, Name, Pdf, String
from source_pdf import Source


class Label(NamedTuple):
    number: int
    style: str | None = "/D"
    prefix: str = ""


def _labels_of(source: Source) -> list[Label] | None:
    """Returns None if the labels only count the pages from 1."""
    entries = tree_entries(entry(source.root, "/PageLabels"), "/Nums")
    rules = {start: rule for start, rule in entries if isinstance(start, int) and isinstance(rule, Dictionary)}
    if not rules:
        return None
    rules.setdefault(0, Dictionary(S=Name.D))
    starts = sorted(rules)
    labels = []
    for index in range(len(source.pages)):
        start = starts[bisect_right(starts, index) - 1]
        first, style = entry(rules[start], "/St"), entry(rules[start], "/S")
        number = (first if isinstance(first, int) else 1) + index - start
        prefix = str(rules[start].P) if "/P" in rules[start] else ""
        labels.append(Label(number, str(style) if isinstance(style, Name) else None, prefix))
    return labels if any(label != Label(number) for number, label in enumerate(labels, 1)) else None


def label_pages(result: Pdf, pages: list[tuple[Source, int]]) -> None:
    """A page without a label shows its page number in the result."""
    carried = [labels[page] if (labels := source.index(_labels_of)) else None for source, page in pages]
    if not any(carried):
        return
    rules, expected = Array(), None
    for index, label in enumerate(carried):
        label = label or Label(index + 1)
        if label != expected:
            rule = Dictionary(St=label.number, P=String(label.prefix))
            if label.style:
                rule.S = Name(label.style)
            rules.extend([index, rule])
        expected = label._replace(number=label.number + 1)
    result.Root.PageLabels = Dictionary(Nums=rules)
