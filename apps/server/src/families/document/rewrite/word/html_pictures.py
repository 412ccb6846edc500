"""Turns the pictures that an HTML chunk carries into Word's drawings."""

import base64
import posixpath
import re
from io import BytesIO

from lxml import etree
from ooxml_namespaces import BY_PREFIX
from picture_crops import UNREADABLE
from PIL import Image

from .markup import Element, make
from .package import Part

EMU_PER_PIXEL = 9525
# About the width of a page's text.
MAX_PIXELS_WIDE = 600
DATA_ADDRESS = re.compile(r"data:image/[^,]*;base64,(.*)", re.S)
DRAWING = """<wp:inline xmlns:wp="{wp}" xmlns:a="{a}" xmlns:pic="{pic}" xmlns:r="{r}">
<wp:extent {size}/><wp:docPr id="{number}" name="Picture"/><a:graphic><a:graphicData uri="{pic}"><pic:pic>
<pic:nvPicPr><pic:cNvPr id="0" name="Picture"/><pic:cNvPicPr/></pic:nvPicPr>
<pic:blipFill><a:blip r:embed="{link}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr>
</pic:pic></a:graphicData></a:graphic></wp:inline>"""


def stated_pixels(image: Element, side: str) -> float:
    styled = re.search(rf"(?<![\w-]){side}\s*:\s*(\d{{1,5}})(?:\.\d+)?px", image.get("style", ""))
    found = styled or re.fullmatch(r"(\d{1,5})(?:px)?", image.get(side, ""))
    return float(found[1]) if found else 0


def shown_size(image: Element, own: tuple[int, int]) -> tuple[int, int]:
    width, height = stated_pixels(image, "width"), stated_pixels(image, "height")
    width = width or (height * own[0] / own[1] if height else own[0])
    height = height or width * own[1] / own[0]
    scale = EMU_PER_PIXEL * min(1, MAX_PIXELS_WIDE / width)
    return round(width * scale), round(height * scale)


def picture_run(image: Element, attached: dict[str, bytes], host: Part) -> Element | None:
    """`attached` has the files of a web archive, by their addresses. None if the picture is elsewhere or unreadable."""
    address = image.get("src", "").strip()
    try:
        content = base64.b64decode(inline[1]) if (inline := DATA_ADDRESS.match(address)) else attached.get(address, b"")
        with Image.open(BytesIO(content), formats=("JPEG", "PNG", "GIF", "BMP")) as picture:
            kind, (width, height) = str(picture.format).lower().replace("mpo", "jpeg"), shown_size(image, picture.size)
    except UNREADABLE:
        return None
    number = len(host.package.files)
    target = f"media/added{number}.{kind}"
    host.package.add(posixpath.join(posixpath.dirname(host.name), target), f"image/{kind}", content)
    values = {"size": f'cx="{width}" cy="{height}"', "number": number, "link": host.relate("image", target)}
    drawing = etree.fromstring(DRAWING.replace("\n", "").format(**BY_PREFIX, **values))
    drawing[1].set("descr", re.sub(r"[\0-\x1f]", " ", image.get("alt", "")))
    return make("r", make("drawing", drawing))
