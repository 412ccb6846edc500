"""Replaces the markup with which mail programs imitate lists, paragraphs and smileys."""

import re
from typing import Any

Element = Any

WINGDINGS = {"J": "🙂", "K": "😐", "L": "🙁", "à": "→", "è": "→", "ü": "✓", "§": "▪", "Ø": "➢"}
LIST_LEVEL = re.compile(r"mso-list:\s*l\d+\s+level(\d)")
LIST_MARK = ".//span[contains(translate(@style, ' ', ''), 'mso-list:Ignore')]"


def replace_wingdings(body: Element) -> None:
    """Without that font, Outlook's smiley is a J."""
    for span in body.xpath(".//span[contains(@style, 'Wingdings')]"):
        for part in span.iter("span"):
            part.text = WINGDINGS.get(part.text, part.text)


def make_lists(body: Element) -> None:
    """Outlook writes each item as a paragraph that begins with its bullet. Numbers stay as they were written."""
    open_lists: list[Element] = []
    for item in body.xpath(".//p[contains(@style, 'mso-list')]"):
        level, marks = LIST_LEVEL.search(item.get("style")), item.xpath(LIST_MARK)
        if (
            not level
            or not marks
            or len(marks[0].text_content().strip()) != 1
            or marks[0].text_content().strip().isdigit()
        ):
            continue
        marks[0].drop_tree()
        if not open_lists or item.getprevious() is not open_lists[0] or (open_lists[0].tail or "").strip():
            open_lists = [item.makeelement("ul")]
            item.addprevious(open_lists[0])
        del open_lists[max(int(level[1]), 1) :]
        if int(level[1]) > len(open_lists) and len(open_lists[-1]):
            open_lists.append(item.makeelement("ul"))
            open_lists[-2][-1].append(open_lists[-1])
        item.tag = "li"
        item.attrib.pop("style")
        open_lists[0].tail, item.tail = item.tail, None
        open_lists[-1].append(item)


def make_paragraphs(body: Element) -> None:
    """Two line breaks in a row end a paragraph."""
    for second in body.xpath(".//br[not(ancestor::table or ancestor::pre or ancestor::a)]"):
        first = second.getprevious()
        if (
            first is not None
            and first.tag in ("br", "div")
            and not (len(first) or first.text or (first.tail or "").strip())
        ):
            first.tag = second.tag = "div"
