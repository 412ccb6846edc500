"""Sets a figure's labels as text boxes, so that they can be searched and edited."""

from bidi_order import is_right_to_left
from text_lines import Line

from word.content import Text, TextBox, WordParagraph
from word.fonts import Fonts, width_of
from word.habits import BASELINE

# In per cent.
NARROWEST, WIDEST = 50, 120


def label_box(line: Line, fonts: Fonts) -> TextBox:
    """The text is as long as it was printed, and centred in a box with room to spare."""
    texts = [Text(run.text, fonts.look_of(run)._replace(scale=100), run.link) for run in line.runs]
    left, _, right, _ = line.box
    natural = max(sum(width_of(text.text, text.look) for text in texts), 0.1)
    scale = min(max(round(100 * (right - left) / natural), NARROWEST), WIDEST)
    for text in texts:
        text.look = text.look._replace(scale=100 if abs(scale - 100) < 3 else scale)
    pitch = round(1.2 * max(text.look.size for text in texts), 1)
    middle, top, half = (left + right) / 2, line.origin[1] - BASELINE * pitch, 0.55 * natural * scale / 100 + pitch / 2
    written = WordParagraph(
        [*texts], "FigureLabel", "center", pitch=pitch, is_right_to_left=is_right_to_left(line.text)
    )
    return TextBox((middle - half, top, middle + half, top + pitch + 1), [written])
