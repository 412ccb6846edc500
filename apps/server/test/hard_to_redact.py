"""Makes PDFs that hide the name Quillfeather in many ways. Usage: hard_to_redact.py KIND PATH"""

import io
import sys
import zipfile
from typing import Any

import pikepdf
import pymupdf
from pikepdf import Array, Dictionary, Name, Pdf, String
from PIL import Image, ImageOps

NAME = "Quillfeather"


def line(x: float, y: float, text: str, state: str = "") -> str:
    return f"q BT /F 12 Tf {state} {x} {y} Td ({text}) Tj ET Q\n"


def new_pdf(*contents: str) -> tuple[Pdf, Any]:
    """The pages share their resources."""
    pdf = pikepdf.new()
    font = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica, Encoding=Name.WinAnsiEncoding)
    resources = pdf.make_indirect(Dictionary(Font=Dictionary(F=pdf.make_indirect(font)), XObject=Dictionary()))
    for content in contents:
        page = pdf.add_blank_page(page_size=(400, 400))
        page.Resources, page.Contents = resources, pdf.make_stream(content.encode("cp1252"))
    return pdf, resources


def form(pdf: Pdf, resources: Any, content: str) -> Any:
    own = Dictionary(Font=resources.Font)
    return pdf.make_stream(content.encode(), Subtype=Name.Form, BBox=[0, 0, 200, 20], Resources=own)


def text(path: str) -> None:
    first = [
        line(20, 380, "above above above above")
        + line(20, 370, "Paid QUILLFEATHER today")
        + line(20, 360, "below below below"),
        line(20, 340, "white Quillfeather", "1 g") + line(20, 320, "unseen Quillfeather", "3 Tr"),
        line(-300, 300, "outside Quillfeather") + line(20, 300, "spaced Quillfeather", "4 Tc"),
        f"/OC /Off BDC {line(20, 280, 'layer Quillfeather')} EMC q 1 0 0 1 20 255 cm /Form Do Q\n",
        line(20, 240, "accent Quíllfëather soft Quill\xadfeather"),
        line(20, 220, "broken Quill-") + line(250, 220, "aside") + line(20, 206, "feather mended"),
        f"/Span <</ActualText (Quillfeather)>> BDC {line(20, 180, 'xyz')} EMC % Quillfeather\n",
        "BT /F 0 Tf 20 160 Td (Quillfeather) Tj ET\n",
        line(20, 140, "an nation, not Anna") + line(20, 120, "column Mary") + line(250, 380, "Shelley goes on"),
        line(250, 40, "turning Mary") + "BT /F 8 Tf 190 10 Td (footer) Tj ET\n",
    ]
    second = "BT /F 8 Tf 20 390 Td (header) Tj ET\n" + line(20, 360, "Shelley ends", "2 Tr 0.25 w")
    watermark = "q 0.8 g BT /F 50 Tf 0.7 0.7 -0.7 0.7 60 60 Tm (Quillfeather) Tj ET Q\n" + line(
        120, 160, "over the watermark"
    )
    pdf, resources = new_pdf("".join(first), second + watermark, line(20, 360, "untouched"))
    layer = pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Layer"))
    pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
    resources.Properties = Dictionary(Off=layer)
    resources.XObject.Form = form(pdf, resources, line(0, 5, "form Quillfeather"))
    resources.XObject.Unused = form(pdf, resources, line(0, 5, NAME))
    pdf.save(path)


def objects(path: str) -> None:
    pdf, resources = new_pdf(f"/P <</MCID 0>> BDC {line(20, 380, 'plain page')} EMC")
    page, root = pdf.pages[0].obj, pdf.Root

    def annotation(subtype: str, y: int, **entries: Any) -> Any:
        return pdf.make_indirect(Dictionary(Subtype=Name(subtype), Rect=[20, y, 220, y + 20], F=4, **entries))

    def look(words: str) -> Any:
        return Dictionary(N=form(pdf, resources, line(2, 5, words)))

    def attached(name: str, data: bytes) -> list[Any]:
        stream = pdf.make_stream(data, Type=Name.EmbeddedFile)
        return [name, pdf.make_indirect(Dictionary(Type=Name.Filespec, F=name, UF=name, EF=Dictionary(F=stream)))]

    field = annotation("/Widget", 300, FT=Name.Tx, T="who", V=f"Dr {NAME}", DA="/F 12 Tf", AP=look(f"Dr {NAME}"))
    other = annotation("/Widget", 270, FT=Name.Tx, T="town", V="Leeds", DA="/F 12 Tf", AP=look("Leeds"))
    rich = "<body><p>Ask <b>Quill</b>feather &amp; me</p></body>"
    page.Annots = [
        field,
        other,
        annotation("/FreeText", 240, Contents=f"Ask {NAME}", RC=rich, T=NAME, AP=look(f"Ask {NAME}")),
        annotation("/Link", 210, A=Dictionary(S=Name.URI, URI="https://example.com/%51uillfeather")),
        annotation("/Link", 180, A=Dictionary(S=Name.URI, URI="https://example.com/stays")),
        annotation("/Link", 150, Dest=String(f"{NAME}.1")),
    ]
    xfa = pdf.make_stream(b"<datasets><who>Dr &#81;uillfeather</who><town>Leeds</town></datasets>")
    root.AcroForm = Dictionary(Fields=[field, other], XFA=["datasets", xfa], DR=Dictionary(Font=resources.Font))
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", "<w:p><w:r><w:t>Quill</w:t></w:r><w:r><w:t>feather</w:t></w:r></w:p>")
    files = [
        *attached("a.txt", NAME.encode("utf-16")),
        *attached("b.docx", packed.getvalue()),
        *attached("c.bin", bytes(range(256))),
        *attached(f"for {NAME}.txt", b"harmless"),
    ]
    root.Names = Dictionary(
        Dests=Dictionary(Names=["Alpha", [page, Name.Fit], f"{NAME}.1", [page, Name.Fit]]),
        EmbeddedFiles=Dictionary(Names=files),
        JavaScript=Dictionary(
            Names=["start", Dictionary(S=Name.JavaScript, JS=pdf.make_stream(b'hi("Quillfeather")'))]
        ),
    )
    root.PageLabels = Dictionary(Nums=[0, Dictionary(P=f"{NAME}-", S=Name.D)])
    tag = pdf.make_indirect(Dictionary(S=Name.P, Pg=page, K=0, Alt=f"About {NAME}", ActualText=f"{NAME} é"))
    root.StructTreeRoot = pdf.make_indirect(Dictionary(K=tag, ParentTree=Dictionary(Nums=[0, Array([tag])])))
    page.StructParents, page.Thumb = 0, pdf.make_stream(b"\0", Width=1, Height=1)
    with pdf.open_outline() as outline:
        outline.root.extend([pikepdf.OutlineItem(f"{NAME}’s part", 0), pikepdf.OutlineItem("Other part", 0)])
    with pdf.open_metadata() as metadata:
        metadata["dc:title"] = f"About {NAME}"
    pdf.docinfo[f"/{NAME}"], pdf.docinfo["/Subject"] = "yes", f"Old {NAME}"
    pdf.save(path)
    with pymupdf.open(path) as document:
        document.xref_set_key(int(document.xref_get_key(-1, "Info")[1].split()[0]), "Subject", "(New)")
        document.saveIncr()


def printed(words: str) -> pymupdf.Page:
    page = pymupdf.open().new_page(width=260, height=40)
    page.insert_text((10, 26), words, fontsize=14)
    return page


def scanned(words: str, kind: str = "JPEG") -> bytes:
    pixels = printed(words).get_pixmap(dpi=200, colorspace=pymupdf.csGRAY)
    Image.frombytes("L", (pixels.width, pixels.height), pixels.samples).save(data := io.BytesIO(), kind)
    return data.getvalue()


def pictures(path: str) -> None:
    document = pymupdf.open()
    page = document.new_page(width=260, height=200)
    page.insert_text((10, 20), "Real text stays")
    page.insert_image((0, 30, 260, 70), stream=scanned(f"Scanned {NAME} here"))
    page.insert_image((0, 70, 260, 110), stream=scanned(f"Layered {NAME} there", "PNG"))
    page.insert_text((10, 96), "Layered Qui11feafher there", fontsize=14, render_mode=3)
    drawing = printed(f"Outlined {NAME} too").get_svg_image(text_as_path=True)
    page.show_pdf_page(
        pymupdf.Rect(0, 110, 260, 150), pymupdf.open("pdf", pymupdf.open("svg", drawing.encode()).convert_to_pdf())
    )
    page.insert_image((0, 150, 260, 190), stream=scanned(f"Covered {NAME} well"))
    page.draw_rect((0, 150, 260, 190), color=None, fill=(1, 1, 1))
    document.save(path, deflate=True)


def masked(path: str) -> None:
    """As a browser prints a shadow: black paint through an upside-down picture of the words."""
    pdf, resources = new_pdf("q 1 0 0 -1 20 300 cm /Shadow gs 0 0 260 40 re f Q")
    words = ImageOps.invert(Image.open(io.BytesIO(scanned(f"Shadow {NAME} stays", "PNG"))))
    sizes = {"Width": words.width, "Height": words.height, "BitsPerComponent": 8}
    picture = pdf.make_stream(words.tobytes(), Subtype=Name.Image, ColorSpace=Name.DeviceGray, **sizes)
    mask = form(pdf, resources, "260 0 0 -40 0 40 cm /Words Do")
    mask.BBox, mask.Group = [0, 0, 260, 40], Dictionary(S=Name.Transparency, CS=Name.DeviceGray)
    mask.Resources.XObject = Dictionary(Words=picture)
    resources.ExtGState = Dictionary(Shadow=Dictionary(SMask=Dictionary(S=Name.Luminosity, G=mask)))
    pdf.save(path)


def turned(path: str) -> None:
    pdf, _ = new_pdf(
        line(150, 400, f"first {NAME} one") + line(150, 300, f"second {NAME} two") + line(150, 200, "third 4711")
    )
    page = pdf.pages[0].obj
    page.MediaBox, page.CropBox, page.Rotate, page.UserUnit = [100, 100, 500, 600], [120, 150, 420, 550], 90, 2
    pdf.save(path)


{"text": text, "objects": objects, "pictures": pictures, "masked": masked, "turned": turned}[sys.argv[1]](sys.argv[2])
