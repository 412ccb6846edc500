"""Predicts how Word wraps a paragraph, and keeps it from needing more lines than it had."""

import math
import re

from word.content import Text, WordParagraph
from word.fonts import COVERED, has_known_widths, width_of

WORDS = re.compile(r"[\n\t]| +|[\u2e80-\ud7ff\uff00-\uffef]|[^ \n\t\u2e80-\ud7ff\uff00-\uffef-]+-?|-")
# In per cent. The first that is enough is used.
NARROWINGS = (100, 99, 98, 96, 94, 92, 89, 86, 82, 78, 72, 65)
# How much wider than the printed font the user's font for another script may be.
UNKNOWN_FONT = 1.2


def _words(texts: list[Text]) -> list[tuple[str, float]]:
    """The pieces between which a line may break, with their widths."""
    words: list[tuple[str, float]] = []
    for text in texts:
        for at, word in enumerate(WORDS.findall(text.text)):
            width = width_of(word, text.look)
            if at == 0 and words and not word.isspace() and words[-1][0][-1] not in " \n\t-":
                words[-1] = (words[-1][0] + word, words[-1][1] + width)
            else:
                words.append((word, width))
    return words


def _count_lines(words: list[tuple[str, float]], paragraph: WordParagraph, room: float, factor: float) -> int:
    count, at = 1, 0 if paragraph.marker else paragraph.first_line
    for word, natural in words:
        width = natural * factor
        if word == "\n":
            count, at = count + 1, 0
        elif word == "\t":
            stop = next((tab for tab in paragraph.tabs if tab.position - paragraph.start > at), None)
            at = stop.position - paragraph.start if stop and stop.alignment == "left" else at + 2
        elif word[0] == " " or at + width <= room:
            at += width
        else:
            count += (at > 0) + math.ceil(width / room) - 1
            at = width % room
    return count


def fit_to_lines(paragraph: WordParagraph, room: float, printed_width: float, is_wrapped_alike: bool) -> None:
    """Narrows the letters until they fit the printed number of lines. `is_wrapped_alike`: ragged, with whole words."""
    texts, room = paragraph.texts, max(room - 0.6, 1)
    words = _words(texts)
    text = "".join(each.text for each in texts)
    if len("".join(COVERED.findall(text))) < 0.6 * len(text) and not re.search("[\u2e80-\ud7ff]", text):
        factor = UNKNOWN_FONT * printed_width / max(sum(width for _, width in words), 1)
        paragraph.spare_lines = max(0, _count_lines(words, paragraph, room, factor) - paragraph.line_count)
        return
    is_measured = all(has_known_widths(each.look) for each in texts)
    if is_wrapped_alike and not is_measured:
        return
    error = 1.001 if is_measured else 1.015
    for narrowing in NARROWINGS:
        count = _count_lines(words, paragraph, room, error * narrowing / 100)
        if count <= paragraph.line_count:
            break
    else:
        # The printed lines were not ordinary lines of text, so it is better to let the paragraph grow.
        narrowing, count = 100, _count_lines(words, paragraph, room, error)
    paragraph.line_count = count
    for each in texts if narrowing < 100 else []:
        each.look = each.look._replace(scale=each.look.scale * narrowing // 100)
