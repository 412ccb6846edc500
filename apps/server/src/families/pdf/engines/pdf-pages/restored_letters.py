"""Ghostscript keeps a font's codes, but garbles the letters that they stand for: ligatures, and Word's Arabic."""

from collections import defaultdict
from contextlib import suppress

from letters.font_tables import read_letters, written_letters
from letters.trim_fonts import SUBSET_TAG, UNREADABLE
from pdf_objects import dictionaries_in, entry
from pikepdf import Dictionary, Name, Pdf, Stream

Letters = dict[int, bytes]


def _fonts_of(pdf: Pdf) -> dict[tuple[bytes, int], list[tuple[Dictionary, Letters]]]:
    """By their names without the tag of a subset, and the length of their codes."""
    fonts = defaultdict(list)
    for font in pdf.objects:
        name = entry(next(iter(dictionaries_in(font, "/DescendantFonts")), font), "/BaseFont")
        if isinstance(name, Name) and isinstance(table := entry(font, "/ToUnicode"), Stream):
            with suppress(*UNREADABLE):
                data = table.read_bytes()
                first_code = data.partition(b"begincodespacerange")[2].partition(b">")[0].strip(b"< \r\n\t")
                length = len(first_code) // 2 if entry(font, "/Subtype") == Name.Type0 else 1
                fonts[SUBSET_TAG.sub(b"/", name.unparse()), length].append((font, read_letters(data)))
    return fonts


def _agreement(original: Letters, written: Letters) -> int:
    """Plain letters are never garbled, so they tell subsets with one name apart. Negative if one differs."""
    plain = {code: text for code, text in original.items() if len(text) == 2 and text < b"\0\x7f"}
    same = [written[code] == text for code, text in plain.items() if code in written]
    return len(same) if all(same) else -1


def restore_letters(original: Pdf, pdf: Pdf) -> None:
    before = _fonts_of(original)
    for (name, length), fonts in _fonts_of(pdf).items():
        for font, written in fonts:
            scored = [(_agreement(letters, written), letters) for _, letters in before[name, length]]
            best = max((score for score, _ in scored), default=-1)
            matches = [letters for score, letters in scored if score == best >= 0]
            if length and matches and all(each == matches[0] for each in matches):
                font.ToUnicode = pdf.make_stream(written_letters(written | matches[0], length))
