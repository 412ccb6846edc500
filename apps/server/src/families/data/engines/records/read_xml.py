"""Reads XML as maps, lists and texts. An attribute's key begins with `@`, and the text beside attributes is `#text`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape
from html.entities import html5
from typing import IO
from xml.parsers import expat

from filewright_worker import Refusal
from values import MAX_DEPTH, LongList, Value, map_of, no_content, syntax_error, too_deep
from write_xml import ORIGINAL_NAME, TEXT, xml_name

MAX_ENTITY_CHARACTERS = 200
CHUNK = 2**16
# They describe the file, not its data.
TECHNICAL_ATTRIBUTES = ("xmlns", "xsi:", "xml:space")

Attributes = dict[str, str]


@dataclass
class Kind:
    """What holds for all the elements at one path, so that every record gets the same form."""

    children: dict[str, "Kind"] = field(default_factory=dict)
    repeats: bool = False
    # Text and elements are mixed in it, as in a paragraph.
    is_prose: bool = False
    last_parent: object = None


@dataclass(slots=True)
class Open:
    kind: Kind
    attributes: Attributes
    texts: list[str] = field(default_factory=list)
    children: dict[str, Value] = field(default_factory=dict)


def parse(
    file: IO[str], start: Callable[[str, Attributes], None], end: Callable[[str], None], text: Callable[[str], None]
) -> None:
    parser = expat.ParserCreate()

    def refusal() -> Refusal:
        message = (
            f"Line {parser.CurrentLineNumber} has an entity that is long or refers to other files or entities, "
            "which is unsupported. Put its text in its place."
        )
        return Refusal("unsupported_conversion", message)

    def declare(_name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if is_parameter or value is None or len(value) > MAX_ENTITY_CHARACTERS or "&" in value:
            raise refusal()

    def undeclared(name: str, _is_parameter: bool) -> None:
        # Its DTD is in another file, which is never read. Such files nearly always mean HTML's entities.
        if f"{name};" not in html5:
            raise refusal()
        text(html5[f"{name};"])

    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text
    parser.EntityDeclHandler, parser.SkippedEntityHandler = declare, undeclared
    # A DTD's default for an attribute would be copied to every element.
    parser.buffer_text = parser.specified_attributes = True
    file.seek(0)
    first = file.read(CHUNK)
    if not (chunk := first.lstrip()):
        raise no_content()
    blank_lines = first.count("\n", 0, len(first) - len(chunk))
    try:
        while chunk:
            parser.Parse(chunk)
            chunk = file.read(16 * CHUNK)
        parser.Parse("", True)
    except expat.ExpatError as error:
        problem = expat.ErrorString(error.code).replace("no element found", "it ends too early")
        problem = problem.replace("not well-formed (invalid token)", "a character such as & or < is out of place")
        raise syntax_error("XML", error.lineno + blank_lines, problem) from error


def survey(file: IO[str]) -> Kind:
    """The first reading. It returns the kind above the root."""
    # Each open element's kind, and whether it has had text and elements.
    stack: list[tuple[Kind, set[str]]] = [(Kind(), set())]

    def start(name: str, _: Attributes) -> None:
        if len(stack) > MAX_DEPTH:
            raise too_deep()
        parent = stack[-1]
        kind = parent[0].children.get(name) or parent[0].children.setdefault(name, Kind())
        kind.repeats |= kind.last_parent is parent
        kind.last_parent = parent
        parent[1].add("elements")
        stack.append((kind, set()))

    def end(_: str) -> None:
        kind, content = stack.pop()
        kind.is_prose |= len(content) == 2

    parse(file, start, end, lambda text: None if text.isspace() else stack[-1][1].add("text"))
    return stack[0][0]


class XmlReader:
    """`for_table` leaves out the marks and the attributes that only XML needs."""

    def __init__(self, for_table: bool) -> None:
        self.for_table = for_table
        self.has_prose = False
        self.stack: list[Open] = []
        # Elements inside prose stay markup.
        self.markup_depth = 0

    def start(self, name: str, attributes: Attributes) -> None:
        parent = self.stack[-1]
        if parent.kind.is_prose:
            self.has_prose = True
            self.markup_depth += 1
            parent.texts.append(
                f"<{name}" + "".join(f' {key}="{escape(one)}"' for key, one in attributes.items()) + ">"
            )
        else:
            parent.texts.clear()
            self.stack.append(Open(parent.kind.children[name], attributes))

    def text(self, text: str) -> None:
        self.stack[-1].texts.append(text)

    def end(self, name: str) -> None:
        if self.markup_depth:
            self.markup_depth -= 1
            return self.text(f"</{name}>")
        element = self.stack.pop()
        attributes, siblings = element.attributes, self.stack[-1].children
        if ORIGINAL_NAME in attributes and xml_name(attributes[ORIGINAL_NAME]) == name:
            name = attributes.pop(ORIGINAL_NAME)
        # Database dumps write a column as <field name="port">Bergen</field>.
        if self.for_table and name in ("field", "column") and "name" in attributes and not element.children:
            name, element.kind = attributes.pop("name"), Kind()
        value = self.value_of(element)
        if name not in siblings:
            siblings[name] = LongList([value]) if element.kind.repeats else value
        else:
            siblings[name] = siblings[name] if isinstance(siblings[name], LongList) else LongList([siblings[name]])
            siblings[name].append(value)

    def value_of(self, element: Open) -> Value:
        text = "".join(element.texts)
        # Space at the ends of a text is indentation if the text has lines of its own.
        text = text.strip() if element.children or text.lstrip(" \t").startswith("\n") else text
        attributes = element.attributes
        if attributes.get("xsi:nil") == "true":
            del attributes["xsi:nil"]
        pairs: list[tuple[str, Value]] = [
            (key if self.for_table else f"@{key}", value)
            for key, value in attributes.items()
            if not (self.for_table and key.startswith(TECHNICAL_ATTRIBUTES))
        ]
        if not pairs and not element.children:
            return text or None
        pairs += [(key, one.settled() if isinstance(one, LongList) else one) for key, one in element.children.items()]
        return map_of([(TEXT, text), *pairs] if text else pairs)

    def read(self, file: IO[str]) -> Value:
        self.stack = [Open(survey(file), {})]
        parse(file, self.start, self.end, self.text)
        return self.stack[0].children
