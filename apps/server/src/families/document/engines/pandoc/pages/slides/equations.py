"""Turns the equations of a presentation into TeX. Only Pandoc's reader for Word knows their markup."""

import json
import re
import subprocess
import unicodedata
from zipfile import ZipFile

from dom import Element
from lxml import etree
from lxml.builder import E
from ooxml_namespaces import BY_PREFIX, RELATIONSHIPS

from .parts import find, find_all

WORD, MATH = BY_PREFIX["w"], BY_PREFIX["m"]
MAIN_LINK = (
    f'<Relationships xmlns="{RELATIONSHIPS}"><Relationship Id="main" Type="{BY_PREFIX["r"]}/officeDocument" '
    'Target="word/document.xml"/></Relationships>'
)
# PowerPoint stores a variable as a letter of Unicode's italic alphabets, which TeX does not know.
ITALIC_LETTER = re.compile("[\U0001d434-\U0001d467\U0001d6e2-\U0001d71b\u210e]")


def plain_letters(text: str) -> str:
    return ITALIC_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)


def for_word(element: Element) -> Element:
    """A copy with only the equation's own markup. Pandoc looks for it under the prefix `m`."""
    copy = etree.Element(f"{{{MATH}}}{etree.QName(element).localname}", nsmap={"m": MATH})
    copy.text = plain_letters(element.text or "")
    copy.attrib.update({f"{{{MATH}}}{etree.QName(key).localname}": value for key, value in element.items()})
    copy.extend(for_word(child) for child in element if child.tag.partition("}")[0].endswith("/math"))
    return copy


class Equations:
    """Collects them, so that Pandoc is started only once."""

    def __init__(self) -> None:
        self._pending: list[tuple[Element, Element]] = []

    def add(self, source: Element) -> Element:
        """Returns an element that has the equation's bare text until `finish` is called."""
        holder = E.span()
        for equation in source.iter("{*}oMath"):
            place = E.span(plain_letters(" ".join(one.text or "" for one in find_all(equation, ".//t"))))
            if find(source, "oMathPara") is not None:
                place.set("display", "")
            holder.append(place)
            self._pending.append((place, for_word(equation)))
        return holder

    def finish(self) -> None:
        if not self._pending:
            return
        # The text keeps the paragraph of an empty equation, so that the order holds.
        body = "".join(
            f"<w:p><w:r><w:t>.</w:t></w:r>{etree.tostring(equation, encoding='unicode')}</w:p>"
            for _, equation in self._pending
        )
        with ZipFile("equations.docx", "w") as package:
            package.writestr("_rels/.rels", MAIN_LINK)
            document = f'<w:document xmlns:w="{WORD}" xmlns:m="{MATH}"><w:body>{body}</w:body></w:document>'
            package.writestr("word/document.xml", document)
        command = ["pandoc", "--sandbox", "--to=json", "equations.docx"]
        paragraphs = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["blocks"]
        for (place, _), paragraph in zip(self._pending, paragraphs, strict=True):
            if (last := paragraph["c"][-1])["t"] == "Math":
                place.tag, place.text = "markdown-math", last["c"][1]
