"""Splits lines into words with positions. One line may run across several cells."""

import re
from dataclasses import dataclass, replace

import pymupdf
from line_breaks import SOFT_HYPHEN
from page_text import clean, read_blocks
from spans import TextLine, bounds
from text_lines import Line, Run, raw_text

LEADER = r"(?:[.·․_] ?){4,}|(?:… ?){2,}\.*"
TYPED_RULE = r"[-=─━═—]{4,}"
TOKEN = re.compile(rf"(?P<leader>{LEADER})(?<! )|(?P<rule>{TYPED_RULE})|(?:(?!{LEADER})[^\s|│])+|[|│]")
# The shares of the font size that letters take above and below the baseline.
ASCENT, DESCENT = 0.72, 0.18

# The left edge, the right edge and the baseline of a character.
Place = tuple[float, float, float]


@dataclass(slots=True, eq=False)
class Word:
    line: Line
    # Its place in the line's raw text.
    start: int
    end: int
    text: str
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool = False
    # The place of its line in the order of drawing.
    order: int = 0
    # A row of dots or dashes, which is drawing and not text.
    is_filler: bool = False

    @property
    def is_upright(self) -> bool:
        return self.line.direction[0] > 0.9

    @property
    def top(self) -> float:
        return self.baseline - ASCENT * self.size if self.is_upright else float(self.line.box.y0)

    @property
    def bottom(self) -> float:
        return self.baseline + DESCENT * self.size if self.is_upright else float(self.line.box.y1)


def is_broken_figure(before: Word, word: Word) -> bool:
    """Some PDFs have a space after the decimal point, or one without width between digits."""
    gap = (word.left - before.right) / word.size
    if not -0.1 < gap < 0.35 or not before.text[-2:].strip(".,").isdigit():
        return False
    if re.fullmatch(r"[-−–$]?[\d,]+\. \d{1,2}", f"{before.text} {word.text}"):
        return True
    return abs(gap) < 0.08 and not word.line.is_hidden and bool(re.fullmatch(r"[\d.,]+\W*", word.text))


def _is_ink(character: str) -> bool:
    return not character.isspace() and character != SOFT_HYPHEN


def _places(line: Line, text: str, source: TextLine | None) -> dict[int, Place]:
    """By index in the text. If the page's characters do not match the text, it is spread evenly."""
    inked = [at for at, character in enumerate(text) if _is_ink(character)]
    places = [
        (each["bbox"][0], each["bbox"][2], line.origin[1] if "script" in span else each["origin"][1])
        for span in (source["spans"] if source else [])
        for each in span["chars"]
        for character in clean(each["c"])
        if _is_ink(character)
    ]
    if len(places) == len(inked):
        return dict(zip(inked, places, strict=True))
    left, width = line.box.x0, line.box.width / len(text)
    return {at: (left + at * width, left + (at + 1) * width, line.origin[1]) for at in inked}


def _words_of(line: Line, source: TextLine | None) -> list[Word]:
    text = raw_text(line.runs)
    if line.direction[0] <= 0.9:
        return [Word(line, 0, len(text), text.strip(), line.box.x0, line.box.x1, line.box.y1, line.size)]
    places, runs = _places(line, text, source), [run for run in line.runs for _ in run.text]
    # OCR stretches each word to its printed width, which changes its size. It also reads rules as bars.
    size = max(line.size, 0.9 * line.box.height) if line.is_hidden else 0
    has_bars = line.is_hidden or "│" in text or (text.count("|") > 2 and text.strip()[0] == "|")
    words = []
    for token in TOKEN.finditer(text):
        if inked := [places[at] for at in range(*token.span()) if at in places]:
            lefts, rights, baselines = zip(*inked, strict=True)
            run = runs[token.start()]
            # A footnote mark does not make a figure into text.
            bare = "".join(text[at] for at in range(*token.span()) if runs[at].script <= 0)
            word = Word(
                line, *token.span(), bare, min(lefts), max(rights), baselines[0], size or max(run.size, 1), run.bold
            )
            word.is_filler = bool(token.lastgroup) or (has_bars and not token[0].strip("|│[]_"))
            words.append(word)
    return words


class PageWords:
    """Reads the characters once, and splits only the lines that are asked for."""

    def __init__(self, page: pymupdf.Page, lines: list[Line]) -> None:
        self._order = {id(line): at for at, line in enumerate(lines)}
        blocks = read_blocks(page, with_characters=True)
        self._sources = {tuple(map(round, line["bbox"])): line for block in blocks for line in block["lines"]}
        self._words: dict[int, list[Word]] = {}

    def of(self, lines: list[Line]) -> list[Word]:
        for line in lines:
            if id(line) not in self._words:
                self._words[id(line)] = _words_of(line, self._sources.get(tuple(map(round, line.box))))
                for word in self._words[id(line)]:
                    word.order = self._order[id(line)]
        return [word for line in lines for word in self._words[id(line)]]


def runs_between(runs: list[Run], start: int, end: int) -> list[Run]:
    parts, at = [], 0
    for run in runs:
        if text := run.text[max(start - at, 0) : max(end - at, 0)]:
            parts.append(replace(run, text=text))
        at += len(run.text)
    return parts


def line_of(words: list[Word]) -> Line:
    """The part of a line that holds these consecutive words of it."""
    line = words[0].line
    runs = runs_between(line.runs, words[0].start, words[-1].end)
    if not words[0].is_upright:
        return replace(line, runs=runs)
    box = bounds([(word.left, line.box.y0, word.right, line.box.y1) for word in words])
    return replace(line, runs=runs, box=pymupdf.Rect(box), origin=(box[0], words[0].baseline))
