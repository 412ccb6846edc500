"""Takes removed letters out of the fonts.

Many programs number a font's letters in the order of their first use, so the font of a heading spells that heading.
"""

from itertools import count
from typing import Any

from font_program import glyphs_of_codes, rebuilt
from font_use import change_codes, code_length, codes_shown
from pdf_objects import entry, items_of
from pikepdf import Array, Dictionary, Name, Pdf, Stream, String, parse_content_stream

# Word spacing applies to this code, whichever letter it draws.
SPACE = 32
CMAP_START = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def"""
CMAP_END = "endcmap CMapName currentdict /CMap defineresource pop end end"
CMAP_BLOCK = 100


def _number(code: Any) -> int:
    return int.from_bytes(bytes(code), "big")


def _letters(font: Dictionary, codes: set[int]) -> dict[int, bytes]:
    """In UTF-16."""
    letters: dict[int, bytes] = {}
    cmap = entry(font, "/ToUnicode")
    for operands, operator in parse_content_stream(cmap) if isinstance(cmap, Stream) else []:
        items = list(operands)
        if str(operator) == "endbfchar":
            pairs = zip(items[::2], items[1::2], strict=False)
            letters |= {_number(code): bytes(text) for code, text in pairs if isinstance(text, String)}
        elif str(operator) == "endbfrange":
            for low, high, text in zip(items[::3], items[1::3], items[2::3], strict=False):
                span = range(_number(low), _number(high) + 1)
                if isinstance(text, Array):
                    letters |= dict(zip(span, map(bytes, text), strict=False))
                elif length := len(bytes(text)):
                    for code in filter(span.__contains__, codes):
                        letters[code] = ((_number(text) + code - span.start) % 256**length).to_bytes(length, "big")
    return {code: text for code, text in letters.items() if code in codes}


def _write_letters(pdf: Pdf, font: Dictionary, letters: dict[int, bytes]) -> None:
    digits = 2 * code_length(font)
    pairs = [f"<{code:0{digits}x}> <{text.hex()}>" for code, text in sorted(letters.items())]
    lines = [CMAP_START, f"1 begincodespacerange <{'0' * digits}> <{'f' * digits}> endcodespacerange"]
    for block in (pairs[at : at + CMAP_BLOCK] for at in range(0, len(pairs), CMAP_BLOCK)):
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    font.ToUnicode = pdf.make_stream("\n".join([*lines, CMAP_END]).encode())


def _keep_widths(face: Dictionary, new_codes: dict[int, int]) -> None:
    widths: dict[int, Any] = {}
    if "/Widths" in face:
        widths = dict(enumerate(items_of(face.Widths), int(entry(face, "/FirstChar") or 0)))
    items = items_of(entry(face, "/W"))
    while len(items) > 1:
        if isinstance(items[1], Array):
            widths.update(enumerate(items[1], int(items[0])))
            del items[:2]
        else:
            widths |= {code: width for width in items[2:3] for code in new_codes if items[0] <= code <= items[1]}
            del items[:3]
    kept = {new: widths[old] for old, new in new_codes.items() if old in widths}
    if "/Widths" in face:
        face.FirstChar, face.LastChar = first, last = (
            min(new_codes.values(), default=0),
            max(new_codes.values(), default=0),
        )
        missing = entry(face, "/FontDescriptor", "/MissingWidth") or 0
        face.Widths = [kept.get(code, missing) for code in range(first, last + 1)]
    elif "/W" in face:
        face.W = [each for code in sorted(kept) for each in (code, [kept[code]])]


def _keep_names(font: Dictionary, codes: set[int]) -> None:
    """A Type 3 font also loses the drawings of the other glyphs."""
    if not (differences := items_of(entry(font, "/Encoding", "/Differences"))):
        return
    names, code = {}, 0
    for item in differences:
        if isinstance(item, Name):
            names[code], code = item, code + 1
        else:
            code = int(item)
    kept = {code: name for code, name in sorted(names.items()) if code in codes}
    font.Encoding = Dictionary(dict(font.Encoding.items()))
    font.Encoding.Differences = [each for pair in kept.items() for each in pair]
    if isinstance(drawings := entry(font, "/CharProcs"), Dictionary):
        removed = set(map(str, names.values())) - set(map(str, kept.values()))
        font.CharProcs = Dictionary({name: each for name, each in drawings.items() if name not in removed})


def _renumber(pdf: Pdf, font: Dictionary, face: Dictionary, codes: list[int]) -> dict[int, int] | None:
    """Gives a TrueType font only the glyphs of `codes`, in that order. Returns the new codes, or None if it cannot."""
    program, is_simple = entry(face, "/FontDescriptor", "/FontFile2"), code_length(font) == 1
    if not isinstance(program, Stream) or entry(font, "/Encoding") != (None if is_simple else "/Identity-H"):
        return None
    free = (code for code in count(0 if is_simple and len(codes) > 254 else 1) if code != SPACE or not is_simple)
    new_codes = {code: code if is_simple and code == SPACE else next(free) for code in codes}
    try:
        data, glyphs = program.read_bytes(), codes
        if is_simple:
            glyphs = glyphs_of_codes(data, codes)
        elif isinstance(table := entry(face, "/CIDToGIDMap"), Stream):
            numbers = table.read_bytes()
            glyphs = [_number(numbers[2 * code : 2 * code + 2]) for code in codes]
        data, new_glyphs = rebuilt(data, dict(zip(new_codes.values(), glyphs, strict=True)), is_simple)
    # fontTools raises many kinds of errors for a damaged font, which viewers may still draw.
    except Exception:
        return None
    face.FontDescriptor = descriptor = pdf.make_indirect(Dictionary(dict(face.FontDescriptor.items())))
    descriptor.FontFile2 = pdf.make_stream(data, Length1=len(data))
    if not is_simple:
        total = len(codes) + 1
        face.CIDToGIDMap = pdf.make_stream(
            b"".join(new_glyphs.get(code, 0).to_bytes(2, "big") for code in range(total))
        )
        if "/CIDSet" in descriptor:
            descriptor.CIDSet = pdf.make_stream(b"\xff" * (total // 8) + bytes([0xFF00 >> total % 8 & 0xFF]))
    return new_codes


def clean_fonts(original: Pdf, pdf: Pdf) -> None:
    """Changes only the fonts that lost a letter. The objects of both files have the same numbers."""
    (before, _), (after, open_ended) = codes_shown(original), codes_shown(pdf)
    renumbered = {}
    for identity, earlier in before.items():
        codes = after.get(identity, set())
        if earlier <= codes or identity in open_ended or identity == (0, 0):
            continue
        face = font = pdf.get_object(identity)
        if code_length(font) == 2:
            faces = items_of(entry(font, "/DescendantFonts"))
            if not faces or entry(font, "/Encoding") not in (Name("/Identity-H"), Name("/Identity-V")):
                continue
            # Another font may share it.
            face = pdf.make_indirect(Dictionary(dict(faces[0].items())))
            font.DescendantFonts = [face]
        letters = _letters(font, codes)
        # Without a table of letters, readers guess them from the codes.
        if codes - {0} <= letters.keys():
            order = sorted(codes, key=lambda code: letters.get(code, b""))
            if (new_codes := _renumber(pdf, font, face, order)) is not None:
                renumbered[identity] = new_codes
        new_codes = renumbered.get(identity, {code: code for code in codes})
        if isinstance(entry(font, "/ToUnicode"), Stream):
            _write_letters(pdf, font, {new_codes[code]: text for code, text in letters.items()})
        _keep_widths(face, new_codes)
        _keep_names(font, codes)
    if renumbered:
        change_codes(pdf, renumbered)
