"""Finds the text of a PDF that a flowing document may lack: running headers, page numbers and list markers."""

import math
import re
from collections import Counter

import pypdfium2

# A fraction of the page's height.
MARGIN = 0.17
WORD = re.compile(r"\d+|[^\W\d]+")
PAGE_NUMBER = re.compile(r"\d{1,5}|[ivx]{1,6}|[IVX]{1,6}")
# A page's number and the count of pages.
MAX_NUMBERS = 2
USUAL_OFFSET = 50
# As in "Page 1 of 1".
SHORT_LINE = 20
LONGEST_WATERMARK = 60
# The number of an item, a line or a footnote. Word's second bullet is the letter "o".
MARKER = re.compile(r"^ *(?:\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6})[.)]|\d{1,3}|o)(?=\s)", re.MULTILINE)


def _margins(page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage) -> list[str]:
    """The lines along the top and the bottom, or along the sides where the text is turned."""
    left, bottom, right, top = page.get_bbox()
    angle = pypdfium2.raw.FPDFText_GetCharAngle(text, text.count_chars() // 2)
    if angle > 0 and abs(math.sin(angle)) > 0.9:
        width = MARGIN * (right - left)
        bands = [(left, bottom, left + width, top), (right - width, bottom, right, top)]
    else:
        height = MARGIN * (top - bottom)
        bands = [(left, top - height, right, top), (left, bottom, right, bottom + height)]
    return [line for band in bands for line in text.get_text_bounded(*band).splitlines()]


def _page_numbers(words: list[str], page: int) -> list[str]:
    """Those at either end of a line, as in "3 of 12", and any that is near the page's place in the file."""
    is_count = len(words) > 1 and words[-1].isdecimal()
    ends = words[:1] + words[-3 if is_count else -1 :]
    numbers = [word for word in words if PAGE_NUMBER.fullmatch(word)]
    likely = [word for word in numbers if word.isdecimal() and abs(int(word) - page) < USUAL_OFFSET]
    return [word for word in numbers if word in ends] + (likely if len(likely) <= MAX_NUMBERS else [])


class PageFurniture:
    def __init__(self) -> None:
        self._margins: list[tuple[int, list[str]]] = []
        self._markers: list[str] = []
        self._short_lines: Counter[str] = Counter()

    def add_page(self, number: int, page: pypdfium2.PdfPage, text: pypdfium2.PdfTextPage, whole: str) -> None:
        self._margins.append((number, _margins(page, text)))
        self._markers += MARKER.findall(whole)
        self._short_lines.update({line.strip() for line in whole.splitlines() if len(line) < LONGEST_WATERMARK})

    def text(self) -> str:
        pages = Counter(word for _, lines in self._margins for word in set(WORD.findall(" ".join(lines))))
        found = list(self._markers)
        for number, lines in self._margins:
            for line in lines:
                words = WORD.findall(line)
                numbers = _page_numbers(words, number)
                is_label = numbers and len(line) <= SHORT_LINE
                found += [word for word in words if pages[word] > 1 or word in numbers or (is_label and word.isalpha())]
        # A watermark is needed only once.
        found += [line for line, count in self._short_lines.items() for _ in range(count - 1)]
        return " ".join(found)
