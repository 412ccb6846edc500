"""Keeps lengths that were meant to be equal the same throughout a document, so that styles can hold them."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from model import Paragraph

from word.content import Look, Text, WordParagraph
from word.fonts import COVERED, FAMILIES, Fonts
from word.rows import Row, pitch_of, rows_of

# With an exact line height, Word puts the baseline this far down the line.
BASELINE = 0.8


class Habits:
    def __init__(self, paragraphs: Iterable[Paragraph], fonts: Fonts) -> None:
        pitches: defaultdict[float, Counter[float]] = defaultdict(Counter)
        for paragraph in paragraphs:
            if len(paragraph.lines) > 1 and paragraph.runs and (pitch := pitch_of(rows_of(paragraph))):
                size = fonts.look_of(max(paragraph.runs, key=lambda run: len(run.text))).size
                pitches[size][round(pitch, 1)] += len(paragraph.lines)
        self._pitch_of_size = {size: counts.most_common(1)[0][0] for size, counts in pitches.items()}
        self._used: defaultdict[tuple[str, str], list[float]] = defaultdict(lambda: [0.0])

    def _usual(self, style: str, name: str, length: float, slack: float) -> float:
        used = self._used[style, name]
        near = next((each for each in used if abs(each - length) <= slack), None)
        if near is None:
            used.append(near := round(2 * length) / 2)
        return near

    def space_before(self, paragraph: WordParagraph, gap: float) -> float:
        return self._usual(paragraph.style, "before", max(gap, 0), 1.1)

    def tidy_indents(self, paragraph: WordParagraph) -> None:
        # Where the text of a one-line item starts is only an estimate, so it follows the items before it.
        if paragraph.marker and paragraph.line_count == 1 and not paragraph.tabs:
            place, slack = paragraph.start + paragraph.first_line, paragraph.pitch / 2
            paragraph.start = self._usual(
                f"{paragraph.marker[0].style} at {place:.0f}", "start", paragraph.start, slack
            )
            paragraph.first_line = place - paragraph.start
        paragraph.start = self._usual(paragraph.style, "start", paragraph.start, 0.6)
        paragraph.first_line = self._usual(paragraph.style, "first line", paragraph.first_line, 0.6)

    def set_pitch(self, paragraph: WordParagraph, rows: list[Row], ceiling: float, is_in_cell: bool = False) -> float:
        """Returns the top of the paragraph's first line. A single line is made low enough to stay below `ceiling`."""
        texts = [text for text in paragraph.texts if text.text.strip()] or [Text("", Look())]
        largest = max((text.look for text in texts), key=lambda look: look.size)
        size, family, baseline = largest.size, FAMILIES[largest.font], rows[0].baseline
        natural, usual, pitch = size * family.line_height, self._pitch_of_size.get(size), pitch_of(rows)
        if pitch:
            pitch = usual if usual and abs(usual - pitch) * len(rows) < 1 else round(pitch, 1)
        elif usual and not is_in_cell and size < usual < 1.7 * size and baseline - BASELINE * usual > ceiling - 1:
            pitch = usual
        else:
            pitch = round(max(min(natural, (baseline - ceiling + 0.7) / BASELINE), size), 1)
        # A least height lets a line grow when the user enlarges the text, but also when another font is taller.
        is_plain = all(text.look.font == largest.font and COVERED.fullmatch(text.text) for text in texts)
        top = baseline - pitch + family.descent * size
        is_exact = not is_plain or pitch < natural - 0.06 or top < ceiling - 1.5
        paragraph.pitch, paragraph.is_pitch_exact = min(pitch, 1584), is_exact
        return baseline - BASELINE * pitch if is_exact else top
