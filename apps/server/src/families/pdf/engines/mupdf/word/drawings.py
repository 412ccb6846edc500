"""Writes pictures, shapes and text boxes as DrawingML."""

from glyphs import Box
from model import Shape

from word.content import Picture, TextBox
from word.elements import NAMESPACES, emus, hex_of, quoted, w

RECTANGLE = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
LINE = '<a:prstGeom prst="line"><a:avLst/></a:prstGeom>'
# The distance between a picture and the text beside it, in points.
CLEARANCE = 2
# Word counts layers from here, and gives the smallest numbers another meaning.
LOWEST_LAYER = 251658240


def _size(box: Box, scale: float = 1) -> str:
    return f'cx="{max(emus((box[2] - box[0]) * scale), 1)}" cy="{max(emus((box[3] - box[1]) * scale), 1)}"'


def _transform(size: str, angle: float = 0, x: float = 0, y: float = 0) -> str:
    return f'<a:xfrm rot="{round(angle % 360 * 60000)}"><a:off x="{emus(x)}" y="{emus(y)}"/><a:ext {size}/></a:xfrm>'


def _graphic(kind: str, number: int, name: str, description: str, xml: str) -> str:
    return (
        f'<wp:docPr id="{number}" name="{name} {number}" descr={quoted(description)}/>'
        f'<a:graphic><a:graphicData uri="{NAMESPACES[kind]}">{xml}</a:graphicData></a:graphic>'
    )


def _anchored(box: Box, number: int, graphic: str, is_wrapped: bool = False, is_behind: bool = True) -> str:
    distance = emus(CLEARANCE * is_wrapped)
    wrap = '<wp:wrapSquare wrapText="largest"/>' if is_wrapped else "<wp:wrapNone/>"
    return w(
        "drawing",
        f'<wp:anchor distT="0" distB="0" distL="{distance}" distR="{distance}" simplePos="0"'
        f' relativeHeight="{LOWEST_LAYER + number}"'
        f' behindDoc="{is_behind:d}" locked="0" layoutInCell="0" allowOverlap="1"><wp:simplePos x="0" y="0"/>'
        f'<wp:positionH relativeFrom="page"><wp:posOffset>{emus(box[0])}</wp:posOffset></wp:positionH>'
        f'<wp:positionV relativeFrom="page"><wp:posOffset>{emus(box[1])}</wp:posOffset></wp:positionV>'
        f"<wp:extent {_size(box)}/>{wrap}{graphic}</wp:anchor>",
    )


def _newer(kind: str, drawing: str) -> str:
    return f'<mc:AlternateContent><mc:Choice Requires="{kind}">{drawing}</mc:Choice></mc:AlternateContent>'


def picture_xml(picture: Picture, number: int, relation: str, labels: str) -> str:
    figure, size, printed = picture.figure, _size(picture.figure.box, picture.scale), _size(picture.figure.box)
    words = " ".join("".join(run.text for run in each.runs) for each in figure.paragraphs)
    xml = (
        f'<pic:pic><pic:nvPicPr><pic:cNvPr id="{number}" name="Picture {number}"/><pic:cNvPicPr/></pic:nvPicPr>'
        f'<pic:blipFill><a:blip r:embed="{relation}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
        f"<pic:spPr>{_transform(printed if labels else size)}{RECTANGLE}</pic:spPr></pic:pic>"
    )
    if labels:
        frame = f'<a:xfrm><a:off x="0" y="0"/><a:ext {size}/><a:chOff x="0" y="0"/><a:chExt {printed}/></a:xfrm>'
        xml = f"<wpg:wgp><wpg:cNvGrpSpPr/><wpg:grpSpPr>{frame}</wpg:grpSpPr>{xml}{labels}</wpg:wgp>"
    graphic = _graphic("wpg" if labels else "pic", number, "Picture", f"{figure.description} {words}".strip(), xml)
    if picture.placement == "inline":
        distances = 'distT="0" distB="0" distL="0" distR="0"'
        drawing = w("drawing", f"<wp:inline {distances}><wp:extent {size}/>{graphic}</wp:inline>")
    else:
        drawing = _anchored(figure.box, number, graphic, picture.placement == "beside", picture.placement == "behind")
    return _newer("wpg", drawing) if labels else drawing


def _paint(color: int | None, opacity: float = 1) -> str:
    if color is None:
        return "<a:noFill/>"
    alpha = f'<a:alpha val="{round(100000 * opacity)}"/>' if opacity < 1 else ""
    return f'<a:solidFill><a:srgbClr val="{hex_of(color)}">{alpha}</a:srgbClr></a:solidFill>'


def _outline(shape: Shape) -> str:
    left, top, right, bottom = shape.box
    if not shape.path:
        return LINE if shape.fill is None and min(right - left, bottom - top) < 0.1 else RECTANGLE
    steps = ""
    for name, points in shape.path:
        listed = "".join(f'<a:pt x="{emus(x - left)}" y="{emus(y - top)}"/>' for x, y in points)
        steps += f"<a:{name}>{listed}</a:{name}>"
    size = f'w="{max(emus(right - left), 1)}" h="{max(emus(bottom - top), 1)}"'
    return f"<a:custGeom><a:avLst/><a:pathLst><a:path {size}>{steps}</a:path></a:pathLst></a:custGeom>"


def _shape(properties: str, body: str) -> str:
    return f"<wps:wsp><wps:cNvSpPr/><wps:spPr>{properties}</wps:spPr>{body}</wps:wsp>"


def _floating(box: Box, number: int, name: str, xml: str, is_behind: bool) -> str:
    return _newer("wps", _anchored(box, number, _graphic("wps", number, name, "", xml), is_behind=is_behind))


def shape_xml(shape: Shape, number: int) -> str:
    line = f'<a:ln w="{emus(shape.stroke_width)}">{_paint(shape.stroke, shape.opacity)}</a:ln>'
    properties = _transform(_size(shape.box)) + _outline(shape) + _paint(shape.fill, shape.opacity) + line
    return _floating(shape.box, number, "Shape", _shape(properties, "<wps:bodyPr/>"), is_behind=True)


def _upright(text_box: TextBox) -> tuple[Box, float, str]:
    """The box, angle and text direction to write. LibreOffice turns the text of a box only by its direction."""
    box, angle = text_box.box, text_box.angle
    if round(angle) % 180 != 90:
        return box, angle, "eaVert" if text_box.is_vertical else "horz"
    x, y, across, down = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, (box[3] - box[1]) / 2, (box[2] - box[0]) / 2
    return (x - across, y - down, x + across, y + down), 0, "vert" if angle > 0 else "vert270"


def _text_shape(transform: str, direction: str, content: str) -> str:
    body = (
        f"<wps:txbx>{w('txbxContent', content)}</wps:txbx>"
        f'<wps:bodyPr vert="{direction}" wrap="square" lIns="0" tIns="0" rIns="0" bIns="0"><a:noAutofit/></wps:bodyPr>'
    )
    return _shape(f"{transform}{RECTANGLE}<a:noFill/><a:ln><a:noFill/></a:ln>", body)


def text_box_xml(text_box: TextBox, number: int, content: str) -> str:
    box, angle, direction = _upright(text_box)
    xml = _text_shape(_transform(_size(box), angle), direction, content)
    # A watermark stays behind the text.
    return _floating(box, number, "Text box", xml, is_behind=angle != 0)


def label_xml(label: TextBox, picture: Box, content: str) -> str:
    left, top = label.box[0] - picture[0], label.box[1] - picture[1]
    return _text_shape(_transform(_size(label.box), 0, left, top), "horz", content)
