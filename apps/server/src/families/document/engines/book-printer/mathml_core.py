"""Rewrites MathML as MathML Core, which is all that Chromium has. It would drop brackets, bars and bold type."""

import unicodedata

from dom import Element, add_style, make, name_of, text_of

MATHML = "http://www.w3.org/1998/Math/MathML"
TOKENS = ("mi", "mn", "mo", "mtext")
RULE = "0.06em solid"
SPACES = ("veryverythin", "verythin", "thin", "medium", "thick", "verythick", "veryverythick")
NAMED_LENGTHS = {
    f"{prefix}{name}mathspace": f"{sign * step / 18:.3f}em"
    for step, name in enumerate(SPACES, 1)
    for prefix, sign in (("", 1), ("negative", -1))
}
# Lines across a box of 2 by 2.
STROKES = {
    "updiagonalstrike": "M0 2L2 0",
    "updiagonalarrow": "M0 2L2 0",
    "downdiagonalstrike": "M0 0L2 2",
    "horizontalstrike": "M0 1H2",
    "verticalstrike": "M1 0V2",
}
DRAWING = (
    "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2' preserveAspectRatio='none'>"
    "<path d='{}' stroke='black' vector-effect='non-scaling-stroke'/></svg>"
)
BORDERS = {side: f"border-{side}: {RULE}" for side in ("left", "right", "top", "bottom")} | {
    "box": f"border: {RULE}",
    "roundedbox": f"border: {RULE}; border-radius: 0.3em",
    "circle": f"border: {RULE}; border-radius: 50%",
    "longdiv": f"border-top: {RULE}; border-left: {RULE}",
    "actuarial": f"border-top: {RULE}; border-right: {RULE}",
    "madruwb": f"border-bottom: {RULE}; border-right: {RULE}",
}


def _styled_letter(letter: str, variant: str) -> str:
    style = variant.upper().replace("BOLD-SANS-SERIF", "SANS-SERIF-BOLD").replace("-BOLD", " BOLD")
    style = style.replace("BOLD-", "BOLD ").replace("-ITALIC", " ITALIC")
    name = unicodedata.name(letter, "").removeprefix("LATIN ").removeprefix("GREEK ").replace("LETTER ", "")
    # Letters such as ℝ and ℭ were in Unicode before the others, and have names of another pattern.
    for candidate in (f"MATHEMATICAL {style} {name}", f"{style.replace('FRAKTUR', 'BLACK-LETTER')} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return letter


def _apply_variant(token: Element) -> None:
    variant = token.xpath("string(ancestor-or-self::*[@mathvariant][1]/@mathvariant)")
    if variant and token.text:
        token.text = "".join(_styled_letter(letter, variant) for letter in token.text)
        token.set("mathvariant", "normal" if variant != "italic" else variant)


def _write_fences(fenced: Element) -> None:
    terms, separators = list(fenced), "".join(fenced.get("separators", ",").split())
    for index, term in enumerate(terms[1:] if separators else []):
        term.addprevious(make(fenced, "mo", separators[min(index, len(separators) - 1)]))
    fenced.insert(0, make(fenced, "mo", fenced.get("open", "(")))
    fenced.append(make(fenced, "mo", fenced.get("close", ")")))
    fenced.tag = f"{{{MATHML}}}mrow"


def _draw_enclosure(enclosed: Element) -> None:
    notations = enclosed.get("notation", "longdiv").split()
    strokes = "".join(STROKES.get(one, "") for one in notations)
    borders = [BORDERS[one] for one in notations if one in BORDERS]
    add_style(enclosed, "; ".join([*borders, "padding: 0.15em"]))
    if strokes:
        add_style(enclosed, f'background: url("{DRAWING.format(strokes)}") 0 0 / 100% 100% no-repeat')
    enclosed.tag = f"{{{MATHML}}}{'msqrt' if 'radical' in notations else 'mrow'}"


def _style_table(table: Element) -> None:
    def nth(name: str, index: int, *owners: Element) -> str:
        """The nearest owner decides. The last word of its list repeats."""
        words = next((owner.get(name).split() for owner in owners if owner.get(name, "").strip()), ["none"])
        return str(words[min(index, len(words) - 1)])

    for row_index, row in enumerate(table):
        if name_of(row) == "mlabeledtr" and len(row):
            row.tag = f"{{{MATHML}}}mtr"
            add_style(row[0], "padding-left: 2em")
            row.append(row[0])
        for index, cell in enumerate(row):
            if (side := nth("columnalign", index, cell, row, table)) in ("left", "right"):
                add_style(cell, f"text-align: -webkit-{side}")
            if index and (line := nth("columnlines", index - 1, table)) != "none":
                add_style(cell, f"border-left: 0.06em {line}")
            if row_index and (line := nth("rowlines", row_index - 1, table)) != "none":
                add_style(cell, f"border-top: 0.06em {line}")
    if table.get("frame") in ("solid", "dashed"):
        add_style(table, f"border: 0.06em {table.get('frame')}")


def to_mathml_core(math: Element) -> None:
    rewrites = {"mfenced": _write_fences, "menclose": _draw_enclosure, "mtable": _style_table}
    # Inner elements come first, so that a token still sees the `mathvariant` of those around it.
    for element in reversed(list(math.iter(f"{{{MATHML}}}*"))):
        element.attrib.update({name: NAMED_LENGTHS[value] for name, value in element.items() if value in NAMED_LENGTHS})
        if name_of(element) in TOKENS:
            _apply_variant(element)
            if name_of(element) == "mo" and text_of(element) == "-":
                element.text = "\N{MINUS SIGN}"
        elif rewrite := rewrites.get(name_of(element)):
            rewrite(element)
