"""Turns rules and boxes into the borders and shading of paragraphs, which then move with the text."""

from geometry import contains
from model import Block, Paragraph, Shape

from word.content import Border, WordParagraph
from word.geometry import Frame, is_level, overlaps
from word.looks import PageLooks

# Word's limits, in points.
WIDEST_PADDING, THICKEST_BORDER = 31, 6
NEAR = 5


def _border_of(shape: Shape, width: float, space: float) -> Border:
    color = shape.stroke if shape.stroke is not None else shape.fill
    return Border(color or 0, min(max(width, 0.25), THICKEST_BORDER), min(max(round(space), 0), WIDEST_PADDING))


def add_rule_below(written: WordParagraph, frame: Frame, bottom: float, limit: float, looks: PageLooks) -> float:
    """Returns how much height the rule adds, if there is one as wide as the paragraph."""
    for rule in looks.rules_between(bottom - 2, min(limit, bottom + WIDEST_PADDING)):
        start, end = frame.span(rule.box, written.is_right_to_left)
        if (
            abs(start - written.start - min(written.first_line, 0)) < NEAR
            and abs(frame.width - written.end - end) < NEAR
        ):
            thickness = rule.box[3] - rule.box[1] + rule.stroke_width
            written.borders["bottom"] = border = _border_of(rule, thickness, rule.box[1] - bottom)
            del looks.shapes[id(rule)]
            return border.width + border.space
    return 0


def boxed_paragraphs(blocks: list[Block], at: int, frame: Frame, looks: PageLooks) -> tuple[Shape, int, Frame] | None:
    """Finds a box around the paragraphs from `at` on. Returns it with their count and the frame of their text."""
    around = [each for each in looks.boxes if id(each) in looks.shapes and contains(each.box, blocks[at].box)]
    if len(around) != 1:
        return None
    shape = around[0]
    left, top, right, bottom = shape.box
    inside = [block for block in blocks if is_level(block.box, shape.box)]
    others = (each for each in looks.shapes.values() if each is not shape)
    if (
        inside != blocks[at : at + len(inside)]
        or not inside
        or any(overlaps(each.box, shape.box, -1) for each in others)
    ):
        return None
    if not all(isinstance(each, Paragraph) and not each.marker and contains(shape.box, each.box) for each in inside):
        return None
    padding = min(min(each.box[0] - left, right - each.box[2]) for each in inside)
    paddings = (padding, inside[0].box[1] - top, bottom - inside[-1].box[3])
    if max(paddings) > WIDEST_PADDING or left < frame.left - WIDEST_PADDING or right > frame.right + WIDEST_PADDING:
        return None
    return shape, len(inside), Frame(left + max(padding, 0), right - max(padding - 1, 0))


def put_in_box(paragraphs: list[WordParagraph], shape: Shape, inner: Frame, frame: Frame, bottom: float) -> bool:
    """Word draws one box around paragraphs only if their indents are equal. Returns whether they are."""
    if any(abs(each.start) > 2 or each.first_line < 0 for each in paragraphs):
        return False
    first, side = paragraphs[0], inner.left - shape.box[0]
    spaces = {"top": first.before, "left": side, "bottom": shape.box[3] - bottom, "right": side}
    borders = {name: _border_of(shape, shape.stroke_width, space - 0.5) for name, space in spaces.items()}
    start, end = frame.span((inner.left, 0, inner.right, 0), first.is_right_to_left)
    for each in paragraphs:
        each.start, each.end, each.borders, each.fill = start, frame.width - end, borders, shape.fill
        each.tabs = tuple(tab._replace(position=tab.position + start) for tab in each.tabs)
        each.is_box_inside = each is not first
    return True
