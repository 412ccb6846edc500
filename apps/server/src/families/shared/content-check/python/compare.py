"""Finds the source's text that a result lacks, and the source's hidden text that it shows."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import groupby
from typing import TypedDict

from reading import Content
from words import ARABIC, CLUSTERED, EXACT_SPELLING, PDF_SPELLING, WORD, Spelling

QUOTE_LENGTH = 60
# The readers of these formats cannot detect raised digits, nor always where a number ends.
LOOSE_NUMBERS = {"pdf", "doc", "dot", "ppt", "pps", "pot"}
MAX_PIECES_OF_A_NUMBER = 6
CLUSTER_TOLERANCE, ARABIC_TOLERANCE = 0.5, 0.1
NEW_ERROR = re.compile(r"#NAME\?|Err:5\d\d")
ANY_ERROR = re.compile(r"#NAME\?|Err:5\d\d|#(?:REF|VALUE|NUM|NULL|SPILL|DIV/0)!|#N/A")


class Finding(TypedDict):
    count: int
    words: str
    place: str


class Comparison(TypedDict, total=False):
    lost: Finding
    # The source's count of words, given with a loss.
    total: int
    revealed: Finding
    errors: Finding


class Text:
    def __init__(self, passages: list[str], spelling: Spelling) -> None:
        self.whole = "\n".join(passages)
        self.spelling = spelling

    @cached_property
    def words(self) -> Counter[str]:
        return Counter(self.whole.split())

    @cached_property
    def tokens(self) -> list[str]:
        return self.spelling.tokens(self.whole)

    @cached_property
    def unspaced(self) -> str:
        return "".join(self.tokens)

    def count_tokens(self, words: Counter[str]) -> Counter[str]:
        return Counter(self.spelling.tokens(" ".join(words.elements())))


def extra_runs(tokens: list[str], surplus: Counter[str]) -> list[list[str]]:
    """The runs of tokens that only the result has: where it split a word, or joined two."""
    return [list(run) for is_extra, run in groupby(tokens, key=lambda token: token in surplus) if is_extra]


def split_numbers(runs: list[list[str]]) -> Counter[str]:
    return Counter(
        "".join(run[start:end])
        for run in runs
        for start in range(len(run))
        if run[start].isdigit()
        for end in range(start + 2, min(start + MAX_PIECES_OF_A_NUMBER, len(run)) + 1)
    )


def tolerate(missing: Counter[str], source: Text, scripts: re.Pattern[str], share: float) -> Counter[str]:
    """PDFs often store wrong characters for letters that look right. This ignores up to a fraction of each script."""

    def script(letter: str) -> str:
        return unicodedata.name(letter, "?").split()[0]

    letters = [token for token in missing if scripts.match(token)]
    if not letters:
        return missing
    had = Counter(map(script, scripts.findall(source.unspaced)))
    lacks = Counter(script(letter) for letter in letters for _ in range(missing[letter]))
    return missing - Counter({one: missing[one] for one in letters if lacks[script(one)] < share * had[script(one)]})


def missing_tokens(source: Text, result: Text, has_exact_numbers: bool) -> Counter[str]:
    # Most words are spelt alike on both sides, and need no further check.
    only_source = source.count_tokens(source.words - result.words)
    if not only_source:
        return only_source
    only_result = result.count_tokens(result.words - source.words)
    missing, surplus = only_source - only_result, only_result - only_source
    if not missing or not surplus:
        return missing
    runs = extra_runs(result.tokens, surplus)
    extra = " ".join(map("".join, runs))
    rejoined = split_numbers(runs)
    for token in list(missing):
        # Digits that ran together are another number: 10⁶ is not 106.
        is_exact = has_exact_numbers and token.isdigit()
        missing[token] -= rejoined[token] if is_exact else extra.count(token)
        if missing[token] > 0 and not is_exact and result.unspaced.count(token) >= source.unspaced.count(token):
            del missing[token]
    return +missing


def uses_of_missing(
    content: Content, missing: Counter[str], spelling: Spelling
) -> Iterator[tuple[int, int, str, list[str]]]:
    """Yields each use of a missing token: its passage, its word, the token, and the token joined to each neighbour."""
    for index, passage in enumerate(content["passages"]):
        if not any(token in missing for token in spelling.tokens(passage)):
            continue
        tokens = [(at, token) for at, word in enumerate(WORD.findall(passage)) for token in spelling.tokens(word)]
        padded = ["", *(token for _, token in tokens), ""]
        for position, (at, token) in enumerate(tokens):
            if token in missing:
                before, after = padded[position], padded[position + 2]
                yield index, at, token, [pair for pair in (before + token, token + after) if pair != token] or [token]


def quote(words: str) -> str:
    text = re.sub("[\x00-\x1f\ud800-\udfff\ufffe]", "", " ".join(words.split()))
    return text if len(text) <= QUOTE_LENGTH else f"{text[: QUOTE_LENGTH - 1]}…"


def lost_words(
    source: Content, result: Content, missing: Counter[str], before: Text, after: Text
) -> set[tuple[int, int]]:
    """Each as the index of its passage, and its own index there."""
    pairs = {*after.tokens, *map(str.__add__, after.tokens, after.tokens[1:])}
    uses = [
        (sum(pair in pairs for pair in context) / len(context), index, at, token)
        for index, at, token, context in uses_of_missing(source, missing, before.spelling)
    ]
    if source["format"] == "pdf":
        # Text that a PDF repeats, such as a running header or a shadow, may correctly appear only once.
        uses = [use for use in uses if use[0] == 0]
    # A cell that became a date or an amount is present, but in a spelling that we cannot work out.
    typed = dict.fromkeys(index for _, index, _, _ in uses if re.search(r"\d", source["passages"][index]))
    if result["unread_cells"] >= len(typed) or (result["unread_cells"] and source["format"] == "pdf"):
        uses = [use for use in uses if use[1] not in typed]

    # A use of a token is most likely the lost one if its neighbours are missing too.
    lost, left = set(), missing.copy()
    for _, index, at, token in sorted(uses):
        if left[token] > 0:
            left[token] -= 1
            lost.add((index, at))
    return lost


def describe_lost(source: Content, lost: set[tuple[int, int]]) -> Finding:
    index, first = min(lost)
    last = max(at for passage, at in lost if passage == index and at < first + 10)
    passage = source["passages"][index]
    words = list(WORD.finditer(passage))
    quoted = quote(passage[words[first].start() : words[last].end()])
    return Finding(count=len(lost), words=quoted, place=source["places"][index])


def find_revealed(source: Content, before: Text, after: Text) -> Finding | None:
    unspaced = before.spelling.unspaced
    found = []
    for place, lead, text in source["hidden"]:
        hidden, shown = unspaced(text)[:32], unspaced(lead)[-8:]
        # Anything short could be there by chance, so it must come after the same text as in the source.
        probe = hidden if len(hidden) >= 16 else shown + hidden
        is_shown = hidden and len(probe) >= 6 and probe in after.unspaced
        if is_shown and probe not in before.unspaced and hidden not in unspaced(source["optional"]):
            found.append((place, text))
    return Finding(count=len(found), words=quote(found[0][1]), place=found[0][0]) if found else None


def find_errors(source: Content, before: Text, result: Content) -> Finding | None:
    # A formula that was never calculated may correctly give an error, but not the one for an unknown name.
    error = NEW_ERROR if source["has_unsaved_values"] else ANY_ERROR
    had = Counter(error.findall(f"{before.whole} {source['optional']}"))
    known = set(source["error_places"])
    shown = [
        (place, text)
        for place, passage in zip(result["places"], result["passages"], strict=True)
        if "#" in passage or "Err:" in passage
        for text in error.findall(passage)
    ]
    gained = Counter(text for _, text in shown) - had
    first = next(((place, text) for place, text in shown if text in gained and place not in known), None)
    return Finding(count=gained.total(), words=first[1], place=first[0]) if first else None


def compare(
    source: Content,
    result: Content,
    is_workbook: bool,
    reread: Callable[[Content], Content],
    unseen_on: Callable[[set[str]], str],
) -> Comparison:
    """`reread` reads a PDF again with another program. `unseen_on` gives the source's covered text at some places."""
    formats = {source["format"], result["format"]}
    spelling = PDF_SPELLING if "pdf" in formats else EXACT_SPELLING
    before, after = Text(source["passages"], spelling), Text(result["passages"], spelling)
    missing = missing_tokens(before, after, has_exact_numbers=not formats & LOOSE_NUMBERS)
    if source["format"] == "pdf":
        missing -= Counter(spelling.tokens(source["optional"]))
    if "pdf" in formats:
        missing = tolerate(missing, before, CLUSTERED, CLUSTER_TOLERANCE)
    if result["format"] == "pdf":
        missing = tolerate(missing, before, ARABIC, ARABIC_TOLERANCE)
    if missing and "pdf" in formats:
        # Each PDF reader has its own faults, so text counts as lost only if two readers miss it.
        first, second = (
            Text((reread(one) if one["format"] == "pdf" else one)["passages"], PDF_SPELLING) for one in (source, result)
        )
        missing &= missing_tokens(first, second, has_exact_numbers=False)
    comparison = Comparison()
    lost = lost_words(source, result, missing, before, after) if missing else set()
    if lost and source["format"] == "pdf":
        missing -= Counter(spelling.tokens(unseen_on({source["places"][index] for index, _ in lost})))
        lost = lost_words(source, result, missing, before, after)
    if lost:
        comparison["lost"] = describe_lost(source, lost)
        comparison["total"] = len(WORD.findall(before.whole))
    if revealed := find_revealed(source, before, after):
        comparison["revealed"] = revealed
    if is_workbook and (errors := find_errors(source, before, result)):
        comparison["errors"] = errors
    return comparison
