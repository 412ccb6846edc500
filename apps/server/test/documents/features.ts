import { fromMarkdown, fromPython, workbook, written } from "./make.ts";
import * as w from "./word.ts";

/** Markup around one word. `hidden` features must keep their word out of every result. */
export interface Feature {
  markup(word: string): string;
  hidden?: boolean;
}

export interface Source {
  features: Record<string, Feature>;
  targets: string[];
  make(parts: string[]): Promise<string>;
}

const shown = (markup: Feature["markup"]): Feature => ({ markup });
const hidden = (markup: Feature["markup"]): Feature => ({ markup, hidden: true });
const inParagraph = (inline: Feature["markup"]) => (word: string) => w.paragraph("see ", inline(word), " here");

const WORD_FEATURES = {
  text: shown(inParagraph(w.run)),
  simpleField: shown(inParagraph((word) => `<w:fldSimple w:instr="MERGEFIELD a">${w.run(word)}</w:fldSimple>`)),
  complexField: shown(inParagraph((word) => w.field("MERGEFIELD b", word))),
  link: shown(inParagraph((word) => w.field('HYPERLINK "https://example.org/"', word))),
  dropDown: shown(
    inParagraph((word) => w.formField("FORMDROPDOWN", `<w:ddList>${w.val("listEntry", word)}</w:ddList>`)),
  ),
  control: shown(inParagraph((word) => w.control("<w:text/>", w.run(word)))),
  blockControl: shown((word) => w.control("", w.paragraph(word))),
  smartTag: shown(inParagraph((word) => `<w:smartTag w:element="place">${w.run(word)}</w:smartTag>`)),
  customXml: shown(inParagraph((word) => `<w:customXml w:element="party">${w.run(word)}</w:customXml>`)),
  ruby: shown(
    inParagraph((word) =>
      w.inRun(`<w:ruby><w:rubyPr/><w:rt>${w.run("yo")}</w:rt><w:rubyBase>${w.run(word)}</w:rubyBase></w:ruby>`),
    ),
  ),
  textBox: shown((word) => w.paragraph(w.textBox(w.paragraph(word)))),
  insertion: shown(inParagraph((word) => w.tracked("ins", w.run(word)))),
  listItem: shown((word) => w.item(1, 0, "first") + w.item(1, 1, word)),
  shortRow: shown((word) => w.table([3000, 3000], w.row(["in", "out"]), w.row([word], w.val("gridBefore", 1)))),
  nestedTable: shown((word) => w.table([6000], w.row([w.cell(w.table([4000], w.row([word])) + w.paragraph())]))),
  hiddenRun: hidden(inParagraph((word) => w.run(word, "<w:vanish/>"))),
  deletion: hidden(inParagraph((word) => w.tracked("del", w.inRun(`<w:delText>${word}</w:delText>`)))),
};

const MARKDOWN_FEATURES = {
  heading: shown((word) => `## ${word}`),
  prices: shown((word) => `From $5 for ${word} to $10.`),
  emphasis: shown((word) => `A **${word}** and ~more~.`),
  link: shown((word) => `[${word}](https://example.org/)`),
  inlineHtml: shown((word) => `Press <kbd>${word}</kbd> twice.`),
  blockHtml: shown((word) => `<div align="center">${word}</div>`),
  htmlTable: shown((word) => `<table><tr><td>a</td><td>${word}</td></tr></table>`),
  pipeTable: shown((word) => `| a | b |\n|---|---|\n| c | ${word} |`),
  task: shown((word) => `- [x] ${word}\n- [ ] rest`),
  quote: shown((word) => `> ${word}`),
  code: shown((word) => `\`\`\`\n${word}\n\`\`\``),
  footnote: shown(
    (word) =>
      `Noted.[^${word.codePointAt(1)}${word.codePointAt(2)}]\n\n[^${word.codePointAt(1)}${word.codePointAt(2)}]: ${word}`,
  ),
  comment: hidden((word) => `<!-- ${word} -->`),
};

const HTML_FEATURES = {
  paragraph: shown((word) => `<p>see ${word} here</p>`),
  list: shown((word) => `<ol start="4"><li>first<ul><li>${word}</li></ul></li></ol>`),
  table: shown((word) => `<table><tr><td colspan="2">wide</td></tr><tr><td>a</td><td>${word}</td></tr></table>`),
  tableCaption: shown((word) => `<table><caption>${word}</caption><tr><td>a</td></tr></table>`),
  definition: shown((word) => `<dl><dt>term</dt><dd>${word}</dd></dl>`),
  aside: shown((word) => `<aside><p>${word}</p></aside>`),
  figure: shown((word) => `<figure><figcaption>${word}</figcaption></figure>`),
  ruby: shown((word) => `<p><ruby>${word}<rt>yo</rt></ruby></p>`),
  preformatted: shown((word) => `<pre>${word}</pre>`),
  notDisplayed: hidden((word) => `<p>see <span style="display:none">${word}</span> here</p>`),
};

const SHEET_FEATURES = {
  text: shown((word) => `sheet.write(row, 0, "${word}")`),
  twoLines: shown((word) => `sheet.write(row, 0, "first\\n${word}", wrapped); sheet.set_row(row, 45)`),
  formula: shown((word) => `sheet.write_formula(row, 0, '="${word}"', None, "${word}")`),
  newFormula: shown((word) => `sheet.write_formula(row, 0, '=_xlfn.TEXTAFTER("a-${word}","-")', None, "${word}")`),
  formulaLikeText: shown((word) => `sheet.write_string(row, 0, "=${word}")`),
  merged: shown((word) => `sheet.merge_range(row, 0, row, 1, "${word}", wrapped)`),
  richText: shown((word) => `sheet.write_rich_string(row, 0, "a ", bold, "${word}")`),
  link: shown((word) => `sheet.write_url(row, 0, "https://example.org/", string="${word}")`),
};

/** Each chapter after the first is outside the linear reading order, as notes and appendices often are. */
function epub(parts: string[]) {
  const half = Math.ceil(parts.length / 2);
  const chapters = [parts.slice(0, half), parts.slice(half)].map(
    (body) =>
      `<html xmlns="http://www.w3.org/1999/xhtml"><head><title>Part</title></head><body><h1>Part</h1>${body.join("")}</body></html>`,
  );
  const files = {
    mimetype: "application/epub+zip",
    "META-INF/container.xml": `<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container" version="1.0"><rootfiles><rootfile full-path="book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>`,
    "book.opf": `<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:identifier id="id">a</dc:identifier><dc:title>Book</dc:title><dc:language>en</dc:language></metadata>
<manifest>${chapters.map((_, index) => `<item id="c${index}" href="c${index}.xhtml" media-type="application/xhtml+xml"/>`).join("")}</manifest>
<spine><itemref idref="c0"/><itemref idref="c1" linear="no"/></spine></package>`,
    ...Object.fromEntries(chapters.map((chapter, index) => [`c${index}.xhtml`, chapter])),
  };
  return fromPython(
    "book.epub",
    `import zipfile
with zipfile.ZipFile(path, "w") as book:
    for name, content in ${JSON.stringify(files)}.items(): book.writestr(name, content)`,
  );
}

const NUMBERING = w.listDefinition(1, ["decimal", "%1."], ["decimal", "%1.%2"]) + w.list(1);

export const SOURCES: Record<string, Source> = {
  docx: {
    features: WORD_FEATURES,
    targets: ["pdf", "txt", "md", "html", "epub"],
    make: (parts) => w.wordFile({ body: parts.join(w.paragraph()) + w.paragraph("End"), numbering: NUMBERING }),
  },
  md: {
    features: MARKDOWN_FEATURES,
    targets: ["pdf", "txt", "html", "docx"],
    make: (parts) => written("notes.md", `Start\n\n${parts.join("\n\n")}\n`),
  },
  html: {
    features: HTML_FEATURES,
    targets: ["pdf", "txt", "md", "docx"],
    make: (parts) => written("page.html", `<!doctype html><meta charset="utf-8"><p>Start</p>${parts.join("")}`),
  },
  epub: { features: HTML_FEATURES, targets: ["txt", "md", "html", "docx"], make: epub },
  xlsx: {
    features: SHEET_FEATURES,
    targets: ["pdf", "csv", "html", "md", "ods"],
    make: (parts) =>
      workbook(
        `sheet = book.add_worksheet(); sheet.set_column(0, 1, 35)
wrapped, bold = book.add_format({"text_wrap": True}), book.add_format({"bold": True})
${parts.map((part, row) => `row = ${row}; ${part}`).join("\n")}`,
      ),
  },
  pdf: {
    features: {
      paragraph: shown((word) => `See ${word} here.`),
      heading: MARKDOWN_FEATURES.heading,
      link: MARKDOWN_FEATURES.link,
      table: MARKDOWN_FEATURES.pipeTable,
      list: shown((word) => `1. first\n2. ${word}`),
      footnote: shown((word) => `Noted.^[${word}]`),
    },
    targets: ["txt", "md", "html", "docx"],
    make: (parts) => fromMarkdown("printed.docx", `Start\n\n${parts.join("\n\n")}`),
  },
};
