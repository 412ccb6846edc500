"""Makes each style from the format that most of its text has, so that only exceptions are formatted directly."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from word.content import Border, Look, WordParagraph
from word.elements import hex_of, root, twips, w

# Each property's name with its XML, in the order of Word's schema.
Properties = dict[str, str]

NAMES = {
    **{f"Heading{level}": f"heading {level}" for level in range(1, 10)},
    "ListParagraph": "List Paragraph",
    "Caption": "caption",
    "Header": "header",
    "Footer": "footer",
    "FootnoteText": "footnote text",
}
OWN_NAMES = {
    "TableText": "Table Text",
    "Code": "Source Code",
    "Figure": "Figure",
    "FigureLabel": "Figure Label",
    "Spacer": "Spacer",
}
# Word keeps three languages, for different scripts.
SCRIPT_OF_LANGUAGE = {
    **dict.fromkeys(("zh", "ja", "ko"), "eastAsia"),
    **dict.fromkeys(("ar", "bn", "fa", "he", "hi", "ta", "th", "ur"), "bidi"),
}
SCRIPTS = {1: "superscript", -1: "subscript", 0: "baseline"}


def switch(name: str, is_on: bool) -> str:
    return w(name, val=None if is_on else 0)


def shading(fill: int | None) -> str:
    return w("shd", val="clear", color="auto", fill="auto" if fill is None else hex_of(fill))


def borders_of(name: str, borders: dict[str, Border]) -> str:
    sides = [
        w(side, val="single", sz=max(round(8 * edge.width), 2), space=round(edge.space), color=hex_of(edge.color))
        for side in ("top", "left", "bottom", "right")
        if (edge := borders.get(side))
    ]
    return w(name, *sides) if sides else ""


@lru_cache(maxsize=1024)
def _run_properties(look: Look) -> Properties:
    """Word has separate properties for the font, size, weight and slant of Arabic, Hebrew, Indic and Thai text."""
    size = round(2 * look.size)
    return {
        "font": w("rFonts", ascii=look.font, hAnsi=look.font, cs=look.font),
        "bold": switch("b", look.bold) + switch("bCs", look.bold),
        "italic": switch("i", look.italic) + switch("iCs", look.italic),
        "strike": switch("strike", look.is_struck),
        "color": w("color", val=hex_of(look.color) if look.color or look.fill is not None else "auto"),
        "scale": w("w", val=look.scale),
        "size": w("sz", val=size) + w("szCs", val=size),
        "underline": w("u", val="single" if look.is_underlined else "none"),
        "fill": shading(look.fill),
        "script": w("vertAlign", val=SCRIPTS[look.script]),
    }


@lru_cache(maxsize=1024)
def run_format(look: Look, base: Look) -> str:
    usual = _run_properties(base)
    return "".join(xml for name, xml in _run_properties(look).items() if xml != usual[name])


def indents(paragraph: WordParagraph) -> str:
    first = twips(paragraph.first_line)
    sign = {"hanging": -first} if first < 0 else {"firstLine": first}
    return w("ind", left=twips(paragraph.start), right=twips(paragraph.end), **sign)


def paragraph_properties(paragraph: WordParagraph) -> Properties:
    rule = "exact" if paragraph.is_pitch_exact else "atLeast"
    # A picture sets the height of its line itself.
    line = 20 if paragraph.style == "Figure" else max(twips(paragraph.pitch), 20)
    return {
        "bidi": switch("bidi", paragraph.is_right_to_left),
        "spacing": w("spacing", before=twips(paragraph.before), after=twips(paragraph.after), line=line, lineRule=rule),
        "ind": indents(paragraph),
        "jc": w("jc", val=paragraph.alignment),
    }


class Styles:
    def __init__(self, paragraphs: Iterable[WordParagraph]) -> None:
        looks: defaultdict[str, Counter[Look]] = defaultdict(Counter)
        formats: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for paragraph in paragraphs:
            for text in paragraph.texts:
                plain = text.look._replace(is_underlined=False, is_struck=False, fill=None, script=0)
                looks[paragraph.style][plain] += len(text.text) * (text.look.fill is None)
            for name, xml in paragraph_properties(paragraph).items():
                formats[paragraph.style][name][xml] += 1 + (paragraph.line_count > 1)
        self._looks = {style: (+counts).most_common(1)[0][0] for style, counts in looks.items() if +counts}
        self._looks["Normal"] = self._looks.get("Normal", Look())._replace(bold=False, italic=False)
        self._looks |= {
            "Spacer": self._looks["Normal"]._replace(size=1),
            "Figure": self._looks["Normal"]._replace(size=1),
        }
        self._formats = {
            style: {name: counts.most_common(1)[0][0] for name, counts in properties.items()}
            for style, properties in formats.items()
        }
        normal = self._looks["Normal"]
        self._formats.setdefault("Normal", paragraph_properties(WordParagraph(pitch=normal.size, is_pitch_exact=False)))
        # The user may want headings that the PDF did not have.
        for level, factor in enumerate((1.5, 1.25, 1.1), 1):
            heading = WordParagraph(before=normal.size, pitch=normal.size, is_pitch_exact=False)
            if f"Heading{level}" not in self._formats:
                self._looks[f"Heading{level}"] = normal._replace(size=round(normal.size * factor), bold=True)
                self._formats[f"Heading{level}"] = paragraph_properties(heading)
        self._formats.setdefault("Spacer", paragraph_properties(WordParagraph()))

    def look_of(self, style: str) -> Look:
        return self._looks.get(style, self._looks["Normal"])

    def format_of(self, style: str) -> Properties:
        return self._formats[style]

    def _style(self, style: str) -> str:
        is_normal, is_heading = style == "Normal", style.startswith("Heading")
        properties = "".join(self._formats[style].values())
        if is_heading:
            properties = w("keepNext") + properties + w("outlineLvl", val=int(style[-1]) - 1)
        return w(
            "style",
            w("name", val=(NAMES | OWN_NAMES).get(style, style)),
            "" if is_normal else w("basedOn", val="Normal"),
            w("next", val="Normal") if is_heading else "",
            "" if style == "Spacer" else w("qFormat"),
            w("pPr", properties),
            w("rPr", run_format(self.look_of(style), self._looks["Normal"])),
            type="paragraph",
            default=1 if is_normal else None,
            customStyle=1 if style in OWN_NAMES else None,
            styleId=style,
        )

    def xml(self, language: str) -> str:
        normal = _run_properties(self._looks["Normal"])
        tongue = w("lang", **{SCRIPT_OF_LANGUAGE.get(language.split("-")[0], "val"): language}) if language else ""
        defaults = w("rPr", *(normal[name] for name in ("font", "color", "scale", "size")), tongue)
        # Moving a lone line to the next page would change the PDF's page breaks.
        widows = w("pPr", switch("widowControl", False))
        raised = w("rPr", w("vertAlign", val="superscript"))
        return root(
            "styles",
            w("docDefaults", w("rPrDefault", defaults), w("pPrDefault", widows)),
            *map(self._style, sorted(self._formats, key=lambda style: (style != "Normal", style))),
            w("style", w("name", val="footnote reference"), raised, type="character", styleId="FootnoteReference"),
            w("style", w("name", val="Normal Table"), type="table", default=1, styleId="TableNormal"),
        )
