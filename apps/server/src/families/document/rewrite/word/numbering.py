"""Counts numbered paragraphs as Word does, and gives each its label."""

import re
from dataclasses import dataclass, field

from symbol_characters import from_font

from .field_codes import FieldCode
from .markup import Element, P, R, T, ancestor, attribute, child, integer, is_on, make, make_run, tag, value
from .number_formats import format_number
from .styles import Styles

LEVELS = 9
LIST_FIELDS = ("LISTNUM", "AUTONUM", "AUTONUMLGL", "AUTONUMOUT")
# A list field's run stores its code in this attribute until it is counted.
LIST_CODE = "listCode"
# The number formats that every engine supports, by their first number.
COMMON_FORMATS = {"1": "decimal", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
BUILT_IN_LISTS = {
    "numberdefault": ["1)", "a)", "i)", "(1)", "(a)", "(i)", "1.", "a.", "i."],
    "outlinedefault": ["I.", "A.", "1.", "a)", "(1)", "(a)", "(i)", "(a)", "(i)"],
    "legaldefault": ["1." * (depth + 1) for depth in range(LEVELS)],
    "autonum": ["1."] * LEVELS,
}
LISTS_OF_FIELDS = {"AUTONUM": "autonum", "AUTONUMLGL": "legaldefault", "AUTONUMOUT": "outlinedefault"}


@dataclass
class ListDefinition:
    """A w:num. Lists with the same `family` share their counters."""

    family: str
    levels: dict[int, Element]
    restarts: dict[int, int] = field(default_factory=dict)
    id: str = ""

    def start(self, depth: int) -> int:
        return self.restarts.get(depth, integer(value(self.levels.get(depth), "start")))


@dataclass
class Item:
    level: Element
    depth: int
    number: int
    label: str
    definition: ListDefinition
    # The numbers of this item and of the levels above it, by depth.
    numbers: dict[int, int]


def format_of(level: Element | None) -> str:
    format = child(level, "numFmt")
    return attribute(format, "format") or attribute(format, "val") or "decimal"


def list_field_run(code: FieldCode, model: Element) -> Element:
    run = make_run("", model)
    run.set(LIST_CODE, code.text)
    return run


def built_in_list(name: str) -> ListDefinition:
    levels = {}
    for depth, sample in enumerate(BUILT_IN_LISTS[name]):
        sign = sample.strip("().")[0]
        parents = "".join(f"%{above + 1}." for above in range(depth))
        text = f"{parents}%{depth + 1}." if name == "legaldefault" else sample.replace(sign, f"%{depth + 1}")
        parts = make("start", val=1), make("numFmt", val=COMMON_FORMATS[sign]), make("lvlText", val=text)
        levels[depth] = make("lvl", *parts)
    return ListDefinition(name, levels)


class Numbering:
    def __init__(self, root: Element, styles: Styles) -> None:
        self.styles = styles
        self.language = (value(styles.defaults, "lang") or "en")[:2].lower()
        self.abstracts = {attribute(one, "abstractNumId"): one for one in root.iterchildren(tag("abstractNum"))}
        self.instances = {attribute(one, "numId"): one for one in root.iterchildren(tag("num"))}
        self.lists = {id: self.read_list(instance) for id, instance in self.instances.items() if id != "0"}
        self.named = {name: built_in_list(name) for name in BUILT_IN_LISTS}
        for definition in self.lists.values():
            self.named.setdefault(value(self.abstracts.get(definition.family), "name").lower(), definition)

    def read_list(self, instance: Element) -> ListDefinition:
        family = value(instance, "abstractNumId")
        if link := value(self.abstracts.get(family), "numStyleLink"):
            linked = self.instances.get(value(self.styles.by_id.get(link), "pPr", "numPr", "numId"))
            defining = (id for id, abstract in self.abstracts.items() if value(abstract, "styleLink") == link)
            family = next(defining, value(linked, "abstractNumId"))
        levels = self.abstracts[family].iterchildren(tag("lvl")) if family in self.abstracts else []
        definition = ListDefinition(family, {integer(attribute(level, "ilvl")): level for level in levels})
        definition.id = attribute(instance, "numId")
        for override in instance.iterchildren(tag("lvlOverride")):
            depth = integer(attribute(override, "ilvl"))
            if (level := child(override, "lvl")) is not None:
                definition.levels[depth] = level
            if start := value(override, "startOverride"):
                definition.restarts[depth] = integer(start)
        return definition

    def place_of(self, paragraph: Element) -> tuple[ListDefinition, int] | None:
        """A paragraph's list and its depth in that list."""
        style = self.styles.id_of(paragraph)
        own = child(paragraph, "pPr", "numPr")
        definition = self.lists.get(value(own, "numId") or value(self.styles.inherited(style, "pPr", "numPr", "numId")))
        if definition is None:
            return None
        depth = value(own, "ilvl")
        if not depth:
            linked = {value(level, "pStyle"): str(depth) for depth, level in definition.levels.items()}
            for one in self.styles.ancestry(style):
                depth = depth or linked.get(attribute(one, "styleId")) or value(one, "pPr", "numPr", "ilvl")
        return (definition, integer(depth)) if integer(depth) in definition.levels else None

    def count(self, root: Element) -> dict[Element, Item]:
        """Hidden paragraphs count too, because Word adds them to skip numbers."""
        counter = ListCounter(self.language)
        items = {}
        for element in root.iter(P, R):
            if element.tag == P:
                if place := self.place_of(element):
                    items[element] = counter.advance(*place)
            elif (code := element.get(LIST_CODE)) is not None:
                element.find(T).text = self.count_field(FieldCode(code), ancestor(element, "p"), counter)
        return items

    def count_field(self, code: FieldCode, paragraph: Element, counter: "ListCounter") -> str:
        if code.name in LISTS_OF_FIELDS:
            definition, depth = self.named[LISTS_OF_FIELDS[code.name]], max(self.styles.heading_level(paragraph) - 1, 0)
        elif code.argument:
            definition, depth = self.named.get(code.argument.lower(), self.named["numberdefault"]), 0
        elif place := self.place_of(paragraph):
            definition, depth = place[0], place[1] + 1
        else:
            definition, depth = counter.latest or self.named["numberdefault"], 0
        depth = integer(code.switches.get("l", ""), depth + 1) - 1
        if depth not in definition.levels:
            return ""
        start = code.switches.get("s", "")
        label = counter.advance(definition, depth, int(start) if start.isdecimal() else None).label
        return label.rstrip(".") if "e" in code.switches else label


class ListCounter:
    def __init__(self, language: str) -> None:
        self.language = language
        self.numbers: dict[str, dict[int, int]] = {}
        self.begun: set[tuple[int, int]] = set()
        self.latest: ListDefinition | None = None

    def advance(self, definition: ListDefinition, depth: int, number: int | None = None) -> Item:
        numbers = self.numbers.setdefault(definition.family, {})
        if depth in definition.restarts and (id(definition), depth) not in self.begun:
            self.begun.add((id(definition), depth))
            numbers.pop(depth, None)
        if number is None:
            number = numbers[depth] + 1 if depth in numbers else definition.start(depth)
        numbers[depth] = number
        for other, level in definition.levels.items():
            if other < depth:
                numbers.setdefault(other, definition.start(other))
            # A level restarts after any higher level, unless lvlRestart names the lowest level that restarts it.
            elif other > depth and depth < integer(value(level, "lvlRestart"), other):
                numbers.pop(other, None)
        self.latest = definition
        label = self.label(definition, depth, numbers)
        return Item(definition.levels[depth], depth, number, label, definition, dict(numbers))

    def label(self, definition: ListDefinition, depth: int, numbers: dict[int, int]) -> str:
        level = definition.levels[depth]
        template = value(level, "lvlText")
        if is_on(child(level, "rPr", "vanish")):
            return ""
        if format_of(level) == "bullet":
            return from_font(template, attribute(child(level, "rPr", "rFonts"), "ascii"))

        def written(placeholder: re.Match[str]) -> str:
            shown = int(placeholder[1]) - 1
            format = format_of(definition.levels.get(shown))
            if is_on(child(level, "isLgl")) and format not in ("decimalZero", "none"):
                format = "decimal"
            return format_number(numbers[shown], format, self.language) if shown <= depth and shown in numbers else ""

        return re.sub(r"%([1-9])", written, template)
