"""Carries marked content through Ghostscript, which drops it. Tags refer to a page's content by these marks.

Ghostscript keeps the order of what is drawn. So each mark is drawn as a box whose colour holds its number, and each
such box in the result is replaced by its mark.
"""

from typing import Any

from pdf_objects import entry
from pikepdf import Dictionary, Name, Operator, Page, Pdf, parse_content_stream, unparse_content_stream

Instruction = tuple[list[Any], Operator]

# The red of each box, from 255. Green and blue count the marks.
RED = 253
MOST_MARKS = 2**16
# It is far larger than a page, since Ghostscript leaves out what is clipped away.
BOX = b"q %.4f %.4f %.4f rg -9000 -9000 m 9000 -9000 l 9000 9000 l -9000 9000 l f Q"
PATH_OPERATORS = ("m", "l", "h", "re")


def _marks_of(page: Page) -> tuple[list[Any], dict[int, Instruction]]:
    """The page's instructions, and its marks by their places. Layers are left to Ghostscript."""
    instructions = parse_content_stream(page)
    marks: dict[int, Instruction] = {}
    are_layers: list[bool] = []
    for at, instruction in enumerate(instructions):
        operator = str(instruction.operator)
        if operator in ("BMC", "BDC"):
            tag, *properties = instruction.operands
            are_layers.append(tag == Name.OC)
            found = [entry(page.obj, "/Resources", "/Properties", p) if isinstance(p, Name) else p for p in properties]
            operands = [tag, *(each for each in found if isinstance(each, Dictionary))]
            if tag != Name.OC:
                marks[at] = operands, Operator("BDC" if len(operands) > 1 else "BMC")
        elif operator == "EMC" and are_layers and not are_layers.pop():
            marks[at] = [], Operator("EMC")
    return instructions, marks


def draw_marks(pdf: Pdf) -> None:
    for page in pdf.pages:
        instructions, marks = _marks_of(page)
        pieces, start = [], 0
        for number, at in enumerate(list(marks)[:MOST_MARKS]):
            colour = tuple(part / 255 for part in (RED, *divmod(number, 256)))
            pieces += [unparse_content_stream(instructions[start:at]), BOX % colour]
            start = at + 1
        if pieces:
            page.Contents = pdf.make_stream(b"\n".join([*pieces, unparse_content_stream(instructions[start:])]))


def _written(mark: Instruction) -> bytes:
    return b" ".join([*(operand.unparse(resolved=True) for operand in mark[0]), mark[1].unparse()])


def restore_marks(original: Page, page: Page) -> bytes | None:
    """Returns the page's content with the marks of its original, or None if they did not all come through."""
    marks = list(_marks_of(original)[1].values())
    pieces: list[bytes] = []
    kept: list[Any] = []
    colour: tuple[int, ...] = ()
    saved = []
    for instruction in parse_content_stream(page):
        operator, number = str(instruction.operator), len(pieces) // 2
        if operator == "q":
            saved.append(colour)
        elif operator == "Q" and saved:
            colour = saved.pop()
        elif operator in ("rg", "g", "k", "cs"):
            colour = tuple(round(255 * part) for part in instruction.operands) if operator == "rg" else ()
        elif operator in ("f", "f*") and number < len(marks) and colour == (RED, *divmod(number, 256)):
            while kept and str(kept[-1].operator) in PATH_OPERATORS:
                kept.pop()
            pieces += [unparse_content_stream(kept), _written(marks[number])]
            kept = []
            continue
        kept.append(instruction)
    return b"\n".join([*pieces, unparse_content_stream(kept)]) if len(pieces) == 2 * len(marks) else None
