import { type Format, formatsOf } from "./format.ts";
import type { DocumentTraits } from "./traits/documents.ts";

const OOXML = "application/vnd.openxmlformats-officedocument";
const ODF = "application/vnd.oasis.opendocument";

const OOXML_ZIP: DocumentTraits = { office: "ooxml", storedAs: "zip" };
const ODF_ZIP: DocumentTraits = { office: "opendocument", storedAs: "zip" };
const COMPOUND: DocumentTraits = { office: "other", storedAs: "compound" };
const MARKUP: DocumentTraits = { storedAs: "plain-text", cannotStore: ["styles"] };
const TEXT_ONLY: DocumentTraits = { storedAs: "plain-text", cannotStore: ["styles", "pictures"] };
const DELIMITED: DocumentTraits = { ...TEXT_ONLY, cannotStore: ["styles", "pictures", "formulas", "hidden_sheets"] };

function flatOpenDocument(type: string): DocumentTraits {
  return { office: "opendocument", xmlRoot: new RegExp(`<office:document\\s[^>]*mimetype=["']${ODF}.${type}`) };
}

const PROVED: Format[] = [
  ...formatsOf("text", {
    docx: ["Word document", `${OOXML}.wordprocessingml.document`, OOXML_ZIP],
    doc: ["Word 97–2003 document", "application/msword", { ...COMPOUND, textFallback: "txt" }],
    odt: ["OpenDocument text", `${ODF}.text`, ODF_ZIP],
    rtf: ["Rich Text Format", "application/rtf", { office: "other", signatures: [/^(\xef\xbb\xbf)?\s*\{\\rtf/] }],
    txt: ["Plain text", "text/plain", { ...TEXT_ONLY, extensions: ["txt", "text", "log"] }],
    html: [
      "HTML page",
      "text/html",
      {
        storedAs: "plain-text",
        cannotStore: ["tracked_changes", "formulas", "hidden_sheets"],
        extensions: ["html", "htm", "xhtml"],
      },
    ],
    md: [
      "Markdown",
      "text/markdown",
      {
        ...MARKUP,
        cannotStore: ["styles", "formulas", "hidden_sheets"],
        extensions: ["md", "markdown", "mdown", "mkd"],
      },
    ],
    docm: ["Word document with macros", "application/vnd.ms-word.document.macroEnabled.12", OOXML_ZIP],
    dotx: ["Word template", `${OOXML}.wordprocessingml.template`, OOXML_ZIP],
    dotm: ["Word template with macros", "application/vnd.ms-word.template.macroEnabled.12", OOXML_ZIP],
    dot: ["Word 97–2003 template", "application/msword", { ...COMPOUND, textFallback: "txt" }],
    ott: ["OpenDocument text template", `${ODF}.text-template`, ODF_ZIP],
    fodt: ["Flat OpenDocument text", `${ODF}.text-flat-xml`, flatOpenDocument("text")],
    sxw: ["OpenOffice.org 1 text", "application/vnd.sun.xml.writer", ODF_ZIP],
    wordml: ["Word 2003 XML", "application/vnd.ms-wordml", { office: "other", xmlRoot: /<w:wordDocument\s/ }],
    abw: ["AbiWord document", "application/x-abiword", { office: "other", xmlRoot: /<abiword[\s>]/ }],
    tex: ["LaTeX", "application/x-tex", { ...TEXT_ONLY, extensions: ["tex", "latex"] }],
    rst: ["reStructuredText", "text/x-rst", MARKUP],
    org: ["Org mode", "text/org", TEXT_ONLY],
    textile: ["Textile", "text/x-textile", MARKUP],
    mediawiki: ["MediaWiki markup", "text/x-wiki", { ...TEXT_ONLY, extensions: ["wiki", "mediawiki"] }],
    dokuwiki: ["DokuWiki markup", "text/x-dokuwiki", TEXT_ONLY],
    jira: ["Jira markup", "text/x-jira", TEXT_ONLY],
    creole: ["Creole markup", "text/x-creole", MARKUP],
    muse: ["Emacs Muse", "text/x-muse", MARKUP],
    t2t: ["txt2tags", "text/x-txt2tags", MARKUP],
    man: ["Manual page", "text/troff", MARKUP],
    docbook: [
      "DocBook",
      "application/docbook+xml",
      {
        cannotStore: ["styles"],
        xmlRoot: /<!DOCTYPE[^>]*DTD DocBook|xmlns=["']http:\/\/docbook.org\/ns\/docbook/,
        extensions: ["dbk", "docbook"],
      },
    ],
    jats: [
      "JATS article",
      "application/jats+xml",
      {
        cannotStore: ["styles"],
        xmlRoot: /<!DOCTYPE article[^>]*\/\/NLM\/\/DTD|<article\s[^>]*dtd-version=/,
        extensions: ["jats", "nxml"],
      },
    ],
    opml: ["OPML outline", "text/x-opml", { xmlRoot: /<opml[\s>]/ }],
    ipynb: [
      "Jupyter notebook",
      "application/x-ipynb+json",
      { cannotStore: ["styles"], signatures: [/^\s*\{\s*"(cells"\s*:\s*\[|metadata"\s*:.*"nbformat")/s] },
    ],
  }),
  ...formatsOf("sheet", {
    xlsx: ["Excel workbook", `${OOXML}.spreadsheetml.sheet`, OOXML_ZIP],
    xls: ["Excel 97–2003 workbook", "application/vnd.ms-excel", { ...COMPOUND, textFallback: "csv" }],
    ods: ["OpenDocument spreadsheet", `${ODF}.spreadsheet`, ODF_ZIP],
    csv: ["Comma-separated values", "text/csv", DELIMITED],
    tsv: ["Tab-separated values", "text/tab-separated-values", { ...DELIMITED, extensions: ["tsv", "tab"] }],
    xlsm: ["Excel workbook with macros", "application/vnd.ms-excel.sheet.macroEnabled.12", OOXML_ZIP],
    xltx: ["Excel template", `${OOXML}.spreadsheetml.template`, OOXML_ZIP],
    xltm: ["Excel template with macros", "application/vnd.ms-excel.template.macroEnabled.12", OOXML_ZIP],
    xlt: ["Excel 97–2003 template", "application/vnd.ms-excel", COMPOUND],
    ots: ["OpenDocument spreadsheet template", `${ODF}.spreadsheet-template`, ODF_ZIP],
    fods: ["Flat OpenDocument spreadsheet", `${ODF}.spreadsheet-flat-xml`, flatOpenDocument("spreadsheet")],
    spreadsheetml: [
      "Excel 2003 XML",
      "application/vnd.ms-excel",
      { office: "other", xmlRoot: /<(ss:)?Workbook\s[^>]*schemas-microsoft-com:office:spreadsheet/ },
    ],
    dif: ["Data Interchange Format", "application/x-dif", { office: "other", signatures: [/^TABLE\r?\n0,1\r?\n/] }],
    slk: [
      "Symbolic Link (SYLK)",
      "application/x-sylk",
      { office: "other", signatures: [/^ID;P[^\n]*\n[BCFOP];/], extensions: ["slk", "sylk"] },
    ],
    dbf: [
      "dBASE table",
      "application/vnd.dbf",
      { office: "other", signatures: [/^(?=[\cC\cD01\x83\x8b\xf5].[\0-\f]..{28}[A-Za-z_].{10}[BCDFILMNTY]).*\0/s] },
    ],
  }),
  ...formatsOf("slides", {
    pptx: ["PowerPoint presentation", `${OOXML}.presentationml.presentation`, OOXML_ZIP],
    ppt: ["PowerPoint 97–2003 presentation", "application/vnd.ms-powerpoint", COMPOUND],
    odp: ["OpenDocument presentation", `${ODF}.presentation`, ODF_ZIP],
    ppsx: ["PowerPoint show", `${OOXML}.presentationml.slideshow`, OOXML_ZIP],
    potx: ["PowerPoint template", `${OOXML}.presentationml.template`, OOXML_ZIP],
    pptm: [
      "PowerPoint presentation with macros",
      "application/vnd.ms-powerpoint.presentation.macroEnabled.12",
      OOXML_ZIP,
    ],
    ppsm: ["PowerPoint show with macros", "application/vnd.ms-powerpoint.slideshow.macroEnabled.12", OOXML_ZIP],
    potm: ["PowerPoint template with macros", "application/vnd.ms-powerpoint.template.macroEnabled.12", OOXML_ZIP],
    pps: ["PowerPoint 97–2003 show", "application/vnd.ms-powerpoint", COMPOUND],
    pot: ["PowerPoint 97–2003 template", "application/vnd.ms-powerpoint", { ...COMPOUND, textFallback: "txt" }],
    otp: ["OpenDocument presentation template", `${ODF}.presentation-template`, ODF_ZIP],
    fodp: ["Flat OpenDocument presentation", `${ODF}.presentation-flat-xml`, flatOpenDocument("presentation")],
  }),
  ...formatsOf("vector", {
    odg: ["OpenDocument drawing", `${ODF}.graphics`, ODF_ZIP],
    otg: ["OpenDocument drawing template", `${ODF}.graphics-template`, ODF_ZIP],
    fodg: ["Flat OpenDocument drawing", `${ODF}.graphics-flat-xml`, flatOpenDocument("graphics")],
    emf: ["Enhanced Metafile", "image/emf", { signatures: [/^\cA\0\0\0.{36} EMF/s] }],
    wmf: ["Windows Metafile", "image/wmf", { signatures: [/^(\xd7\xcd\xc6\x9a|[\cA\cB]\0\t\0\0[\cA\cC])/] }],
  }),
  ...formatsOf("ebook", {
    epub: ["EPUB", "application/epub+zip", { storedAs: "zip", extensions: ["epub", "kepub"] }],
    mobi: [
      "Mobipocket",
      "application/x-mobipocket-ebook",
      { signatures: [{ offset: 60, bytes: "BOOKMOBI" }], extensions: ["mobi", "prc"] },
    ],
    azw: ["Kindle book", "application/vnd.amazon.ebook"],
    azw3: ["Kindle Format 8", "application/vnd.amazon.mobi8-ebook", { extensions: ["azw3", "kf8"] }],
    fb2: ["FictionBook", "application/x-fictionbook+xml", { xmlRoot: /<FictionBook[\s>]/ }],
    lit: ["Microsoft Reader book", "application/x-ms-reader", { signatures: ["ITOLITLS"] }],
    lrf: ["Sony Reader book", "application/x-sony-bbeb", { signatures: ["L\0R\0F\0\0\0"] }],
    pdb: [
      "Palm book",
      "application/vnd.palm",
      { textFallback: "txt", signatures: [/^.{60}(TEXtREAd|PNRdPPrs|zTXTGPlm|DataPlkr)/s] },
    ],
    pmlz: ["Palm Markup book", "application/x-pmlz", { storedAs: "zip" }],
    rb: ["Rocket eBook", "application/x-rocketbook", { textFallback: "txt", signatures: [/^\xb0\f\xb0\f.{2}NUVO/s] }],
    tcr: ["Psion book", "application/x-psion-tcr", { signatures: ["!!8-Bit!!"] }],
    htmlz: ["Zipped HTML book", "application/x-htmlz", { storedAs: "zip" }],
    txtz: ["Zipped text book", "application/x-txtz", { storedAs: "zip" }],
  }),
];

/** LibreOffice reads these, but no engine can write one for a test. */
const UNPROVED: Format[] = [
  ...formatsOf("text", {
    wpd: [
      "WordPerfect document",
      "application/vnd.wordperfect",
      { office: "other", signatures: [/^\xffWPC.{4}\cA\n/s] },
    ],
    wps: ["Microsoft Works document", "application/vnd.ms-works", COMPOUND],
  }),
  ...formatsOf("sheet", {
    xlsb: ["Excel binary workbook", "application/vnd.ms-excel.sheet.binary.macroEnabled.12", OOXML_ZIP],
  }),
  ...formatsOf("vector", {
    vsdx: ["Visio drawing", "application/vnd.ms-visio.drawing", OOXML_ZIP],
    vsd: ["Visio 2003 drawing", "application/vnd.visio", COMPOUND],
    pub: ["Publisher document", "application/vnd.ms-publisher", { ...COMPOUND, textFallback: "txt" }],
  }),
];

export const DOCUMENT_FORMATS: Format[] = [...PROVED, ...UNPROVED.map((format) => ({ ...format, unproved: true }))];
