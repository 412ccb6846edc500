"""Documents that are ZIP files: Office Open XML, OpenDocument and EPUB."""

import posixpath
import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

import read_opendocument
from document_facts import (
    CHUNK_BYTES,
    SUPPORTED_FIELD,
    Facts,
    Markers,
    Request,
    drm_refusal,
    features,
    markers,
    require,
    scan_xml,
)
from filewright_worker import Refusal
from text_decoding import read_names_as_utf8

MAIN_PART_TYPES = {
    "wordprocessingml.document.main": "docx",
    "wordprocessingml.template.main": "dotx",
    "ms-word.document.macroEnabled.main": "docm",
    "ms-word.template.macroEnabledTemplate.main": "dotm",
    "spreadsheetml.sheet.main": "xlsx",
    "spreadsheetml.template.main": "xltx",
    "ms-excel.sheet.macroEnabled.main": "xlsm",
    "ms-excel.template.macroEnabled.main": "xltm",
    "ms-excel.sheet.binary.macroEnabled.main": "xlsb",
    "presentationml.presentation.main": "pptx",
    "presentationml.slideshow.main": "ppsx",
    "presentationml.template.main": "potx",
    "ms-powerpoint.presentation.macroEnabled.main": "pptm",
    "ms-powerpoint.slideshow.macroEnabled.main": "ppsm",
    "ms-powerpoint.template.macroEnabled.main": "potm",
    "ms-visio.drawing.main": "vsdx",
}
OPENDOCUMENT_TYPES = {
    "text": "odt",
    "text-template": "ott",
    "spreadsheet": "ods",
    "spreadsheet-template": "ots",
    "presentation": "odp",
    "presentation-template": "otp",
    "graphics": "odg",
    "graphics-template": "otg",
    "writer": "sxw",
}
WORD_TEXT = rb"<[wm]:t(?: [^>]*)?>\s*[^<\s]"
BODY_TEXT = WORD_TEXT + rb"|<(?:w:(?:sym|altChunk|ffData)|dgm:relIds)\b|<v:textpath [^>]*string="
SYMBOL_FONT = rb"rFonts [^>]*(?:ascii|hAnsi)=.(?i:symbol|wingdings|webdings)"
# The formatting that rewrite/word simplifies, in the text or in a style.
COMPLEX_FORMATTING = rb"vanish|webHidden|dstrike|numPr|position w:val=.(?!0[\"'])|" + SYMBOL_FONT
COMPLEX_MARKUP = (
    rb"<w:(?:fldSimple|fldChar|sdt>|sdt |smartTag|customXml|dir |bdo |sym |ruby|ptab|cr\b|noBreakHyphen|softHyphen"
    rb"|tbl[ >]|pict|txbxContent|altChunk|" + COMPLEX_FORMATTING + rb")"
)
COMPLEX_DRAWING = rb"<(?:mc:AlternateContent|dgm:relIds|a:txBody|wp:docPr [^>]*hidden=)"
# What LibreOffice and Word show differently. Page numbers, links and tables of contents are the same in both.
MISREAD_MARKUP = (
    rb"<w:(?:(?:instrText[^>]*>|fldSimple [^>]*instr=.)\s*(?!" + SUPPORTED_FIELD + rb")[A-Za-z=]"
    rb"|sym |altChunk|hidden\b|dataBinding|vanish|specVanish|" + SYMBOL_FONT + rb")|<w14:checkbox"
    rb"|<wp:docPr [^>]*hidden=.[1t]|<w:webHidden/>(?:<[^>]*/>)*</w:rPr><w:t\b[^>]*>[^<]*[^<\d]"
)
LINKED_PICTURE = rb"<a:blip (?![^>]*r:embed=)[^>]*r:link="
CROP = rb"<a:srcRect [^>]*[ltrb]=.[1-9]|<v:imagedata [^>]*crop"
CROWDED_RUN = (
    rb"</(?:w:drawing|w:pict|w:object|mc:AlternateContent)>\s*<w:(?:t|tab|br|drawing)\b"
    rb"|</w:t>\s*<(?:w:drawing|w:pict|w:object|mc:AlternateContent|w:(?:foot|end)noteReference)\b"
    rb"|<w:(?:foot|end)noteReference [^>]*>\s*<w:t\b"
)

STORY = markers(
    changes=rb"<w:(?:ins|del|moveFrom|moveTo|cellIns|cellDel) ",
    complex_markup=COMPLEX_MARKUP,
    complex_drawings=COMPLEX_DRAWING,
    misread_markup=MISREAD_MARKUP,
    crowded_runs=CROWDED_RUN,
    CROPS=CROP,
)
CELL_TEXT = markers(raised_cell_text=rb"vertAlign val=.su", cell_fonts=rb"rFont val=")
# Styles are searched but not parsed, as they are often longer than the text.
COMPLEX_STYLE = re.compile(
    rb"<w:(?:"
    + COMPLEX_FORMATTING
    + rb"|strike|pPr(?:(?!</w:style>|</w:docDefaults>).){0,2000}<w:vertAlign w:val=.su)",
    re.S,
)

# The parts that an engine must be able to parse, and what to look for in each.
XML_PARTS: dict[str, Markers] = {
    r"word/document\d*\.xml": STORY
    | markers(
        text=BODY_TEXT,
        equations=rb"<m:oMath[ >]",
        objects=rb"<o:OLEObject\b|<dgm:relIds\b",
        strict_namespaces=rb"http://purl\.oclc\.org/ooxml/",
        unusual_prefixes=rb"xmlns(?::(?!w=)\w+)?=.http://schemas\.openxmlformats\.org/wordprocessingml/2006/main",
        comments=rb"<w:commentReference ",
        pictures=rb"<a:blip |<v:imagedata ",
        linked_pictures=LINKED_PICTURE,
        WORD_BODIES=rb"<w:body\b",
    ),
    r"word/(header|footer)\d*\.xml": STORY | markers(headers=WORD_TEXT),
    r"word/(footnotes|endnotes)\.xml": STORY
    | markers(text=WORD_TEXT, equations=rb"<m:oMath[ >]", misread_markup=MISREAD_MARKUP + rb"|<w:txbxContent"),
    r"word/numbering\d*\.xml": markers(lists=rb"<w:num "),
    r"word/_rels/[^/]+\.rels": markers(local_links=rb"""Target=["']file:"""),
    r"xl/drawings/drawing\d*\.xml": markers(linked_pictures=LINKED_PICTURE),
    r"xl/sharedStrings\.xml": CELL_TEXT,
    r"xl/workbook\.xml": markers(
        hidden_sheets=rb' state="(?:hidden|veryHidden)"',
        stale_values=rb' fullCalcOnLoad="(?:1|true)"',
        print_areas=rb"_xlnm\.Print_Area",
        SHEETS=rb'<(?:\w+:)?sheet (?![^>]*:id="")',
        VISIBLE_SHEETS=rb'<(?:\w+:)?sheet (?![^>]*(?::id=""|state="(?:hidden|veryHidden)"))',
    ),
    r"xl/(work|chart|dialog|macro)sheets/[^/]+\.xml": CELL_TEXT
    | markers(formulas=rb"<(?:x:)?f[ >]", SHEET_PARTS=rb"<(?:\w+:)?\w+heet[ >]"),
    r"ppt/presentation\.xml": markers(SLIDES=rb"<p:sldId "),
    r"ppt/slides/[^/]+\.xml": markers(
        text=rb"<a:t>",
        linked_pictures=LINKED_PICTURE,
        objects=rb"<p:oleObj\b",
        effects=rb"<p:(?:anim\w*|set|video|audio)[ >]",
        CROPS=CROP,
        HIDDEN=rb'<p:sld [^>]*show="(?:0|false)"',
        SLIDE_PARTS=rb"<p:sld[ >]",
    ),
    r"ppt/notesSlides/[^/]+\.xml": markers(speaker_notes=rb"</a:t></a:r>"),
    r"content\.xml": read_opendocument.CONTENT,
    r"styles\.xml": read_opendocument.STYLES,
    r"Object \d+/content\.xml": markers(charts=rb"<chart:chart\b"),
}
NAMED_PARTS = {
    "macros": re.compile(r"vbaProject\.bin$|^Basic/.+/(?!script-l)"),
    "charts": re.compile(r"^\w+/charts/chart"),
    "comments": re.compile(r"^(xl|ppt)/comments"),
    "METAFILES": re.compile(r"\.(emf|wmf|emz|wmz)$", re.I),
    "pictures": re.compile(r"^(?!docProps|Thumbnails).*\.(png|jpe?g|gif|svg|emf|wmf|webp)$", re.I),
}
RTF_START = b"{\\rtf"
FONT_OBFUSCATION = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")


def inspect(path: Path, request: Request) -> Facts:
    with ZipFile(path) as package:
        if sum(part.file_size for part in package.infolist()) > request["max_bytes"]:
            limit = request["max_bytes"] // 2**20
            raise Refusal("limit_exceeded", f"This file unpacks to more than the limit of {limit} MiB. Split it up.")
        format = format_of(package, request["format"])
        is_opendocument = format in OPENDOCUMENT_TYPES.values()
        if is_opendocument and is_encrypted(package):
            # Only LibreOffice can try the password.
            return Facts(format=format, has=[], encrypted=True, locked="password" not in request)
        if format == "epub":
            check_book(package)
        found = scan(package)
        if is_opendocument:
            require("content.xml" in package.namelist())
            return read_opendocument.describe(format, found)
        return describe(format, found)


def format_of(package: ZipFile, likely: str) -> str:
    names = package.namelist()
    if "[Content_Types].xml" in names:
        types = package.read("[Content_Types].xml").replace(b"\0", b"")
        return next(format for type, format in MAIN_PART_TYPES.items() if type.encode() in types)
    if "META-INF/container.xml" in names:
        return "epub"
    if likely in ("htmlz", "txtz", "pmlz"):
        require(any(re.search(r"\.(x?html?|txt|md|textile|pml)$", name) for name in names))
        return likely
    return OPENDOCUMENT_TYPES[package.read("mimetype").decode().strip().rpartition(".")[2]]


def is_encrypted(package: ZipFile) -> bool:
    manifest = "META-INF/manifest.xml"
    return manifest in package.namelist() and b"encryption-data" in package.read(manifest)


def scan(package: ZipFile) -> Counter[str]:
    """Reads every part to its end, which checks its CRC."""
    found: Counter[str] = Counter()
    for name in package.namelist():
        found.update(feature for feature, pattern in NAMED_PARTS.items() if pattern.search(name))
        wanted = next((wanted for pattern, wanted in XML_PARTS.items() if re.fullmatch(pattern, name)), None)
        with package.open(name) as part:
            if wanted is not None:
                scan_xml(part, wanted, found)
            elif re.fullmatch(r"word/styles\d*\.xml", name):
                found["complex_markup"] |= bool(COMPLEX_STYLE.search(part.read()))
            elif part.read(len(RTF_START)) == RTF_START:
                found["imported_rtf"] = 1
            while part.read(CHUNK_BYTES):
                pass
    return found


def describe(format: str, found: Counter[str]) -> Facts:
    require(found["SHEET_PARTS"] >= found["SHEETS"] and found["SLIDE_PARTS"] >= found["SLIDES"])
    found["cropped_metafiles"] = found["CROPS"] and found["METAFILES"]
    found["imported_rtf"] *= found["WORD_BODIES"]
    found["hidden_slides"] = found["HIDDEN"]
    facts = Facts(format=format, has=features(found))
    if found["WORD_BODIES"]:
        facts["textless"] = not found["text"]
    if found["SHEETS"]:
        facts["sheets"] = found["SHEETS"]
        facts["visible_sheets"] = found["VISIBLE_SHEETS"]
    if found["SLIDES"]:
        facts["pages"] = found["SLIDES"] - found["HIDDEN"]
    return facts


def check_book(package: ZipFile) -> None:
    """Validates an EPUB. calibre would skip a missing chapter, and convert an encrypted one to garbage."""
    read_names_as_utf8(package)
    names = set(package.namelist())
    if "META-INF/encryption.xml" in names:
        methods = ElementTree.fromstring(package.read("META-INF/encryption.xml")).iterfind(".//{*}EncryptionMethod")
        if any(method.get("Algorithm") not in FONT_OBFUSCATION for method in methods):
            raise drm_refusal()
    container = ElementTree.fromstring(package.read("META-INF/container.xml"))
    index_path = container.findall(".//{*}rootfile")[0].attrib["full-path"]
    try:
        index = ElementTree.fromstring(package.read(index_path))
    except ElementTree.ParseError:
        # An unescaped ampersand in a title is common, and reading apps accept it.
        return
    links = {item.get("id"): item.get("href", "") for item in index.iterfind(".//{*}item")}
    for chapter in index.iterfind(".//{*}itemref"):
        if link := links.get(chapter.get("idref")):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(index_path), link))
            require(path in names or unquote(path) in names)
