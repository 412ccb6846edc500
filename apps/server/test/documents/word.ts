import { fromPython, written } from "./make.ts";

const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATIONSHIPS = `${SCHEMAS}/officeDocument/2006/relationships`;
const WORD_2010 = "http://schemas.microsoft.com/office/word/2010";
export const NAMESPACES = Object.entries({
  w: `${SCHEMAS}/wordprocessingml/2006/main`,
  r: RELATIONSHIPS,
  m: `${SCHEMAS}/officeDocument/2006/math`,
  mc: `${SCHEMAS}/markup-compatibility/2006`,
  wp: `${SCHEMAS}/drawingml/2006/wordprocessingDrawing`,
  a: `${SCHEMAS}/drawingml/2006/main`,
  dgm: `${SCHEMAS}/drawingml/2006/diagram`,
  w14: `${WORD_2010}/wordml`,
  wps: `${WORD_2010}/wordprocessingShape`,
  wpg: `${WORD_2010}/wordprocessingGroup`,
  w16se: "http://schemas.microsoft.com/office/word/2015/wordml/symex",
  v: "urn:schemas-microsoft-com:vml",
})
  .map(([prefix, name]) => `xmlns:${prefix}="${name}"`)
  .join(" ");

/** Text becomes a run, and markup stays as it is. */
const inline = (content: string) => (content.startsWith("<") ? content : run(content));

export const val = (name: string, value: string | number) => `<w:${name} w:val="${value}"/>`;
export const run = (text: string, format = "") =>
  `<w:r><w:rPr>${format}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
export const inRun = (markup: string) => `<w:r>${markup}</w:r>`;
export const paragraphWith = (format: string, ...content: string[]) =>
  `<w:p><w:pPr>${format}</w:pPr>${content.map(inline).join("")}</w:p>`;
export const paragraph = (...content: string[]) => paragraphWith("", ...content);

export const mark = (type: string, data = "") => inRun(`<w:fldChar w:fldCharType="${type}">${data}</w:fldChar>`);
export const code = (text: string) => inRun(`<w:instrText xml:space="preserve">${text}</w:instrText>`);
/** A complex field, which has no stored result unless one is given. */
export const field = (instruction: string, ...result: string[]) =>
  [mark("begin"), code(instruction), result.length ? mark("separate") : "", ...result.map(inline), mark("end")].join(
    "",
  );
export const formField = (name: string, data: string) =>
  mark("begin", `<w:ffData>${data}</w:ffData>`) + code(name) + mark("end");
export const control = (settings: string, content: string) =>
  `<w:sdt><w:sdtPr>${settings}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;
export const tracked = (kind: string, content = "") =>
  `<w:${kind} w:id="1" w:author="Ines" w:date="2024-05-06T07:08:00Z">${content}</w:${kind}>`;

export const cell = (content: string, format = "") =>
  `<w:tc><w:tcPr>${format}</w:tcPr>${content.startsWith("<") ? content : paragraph(content)}</w:tc>`;
export const row = (cells: string[], format = "") =>
  `<w:tr><w:trPr>${format}</w:trPr>${cells.map((one) => (/^<w:(tc|sdt)>/.test(one) ? one : cell(one))).join("")}</w:tr>`;
export const table = (widths: number[], ...rows: string[]) =>
  `<w:tbl><w:tblPr/><w:tblGrid>${widths.map((width) => `<w:gridCol w:w="${width}"/>`).join("")}</w:tblGrid>${rows.join("")}</w:tbl>`;

export const style = (type: string, name: string, content = "") =>
  `<w:style w:type="${type}" w:styleId="${name.replace(" ", "")}">${val("name", name)}${content}</w:style>`;
export const inList = (id: number, depth = 0) => `<w:numPr>${val("ilvl", depth)}${val("numId", id)}</w:numPr>`;
export const item = (id: number, depth: number, ...content: string[]) => paragraphWith(inList(id, depth), ...content);

export type Level = [format: string, label: string, more?: string];
export function listDefinition(id: number, ...levels: Level[]) {
  const elements = levels.map(
    ([format, label, more = ""], depth) =>
      `<w:lvl w:ilvl="${depth}">${val("start", 1)}${val("numFmt", format)}${val("lvlText", label)}${more}</w:lvl>`,
  );
  return `<w:abstractNum w:abstractNumId="${id}">${elements.join("")}</w:abstractNum>`;
}
export const list = (id: number, definition = id, overrides = "") =>
  `<w:num w:numId="${id}">${val("abstractNumId", definition)}${overrides}</w:num>`;

export function drawing(kind: string, content: string, attributes = "") {
  const graphic = `<a:graphic><a:graphicData uri="${kind}">${content}</a:graphicData></a:graphic>`;
  const size = '<wp:extent cx="1800000" cy="600000"/>';
  return `<w:drawing><wp:inline>${size}<wp:docPr id="1" name="Shape" ${attributes}/>${graphic}</wp:inline></w:drawing>`;
}
export const oldTextBox = (content: string) =>
  `<w:pict><v:shape style="width:140pt;height:50pt"><v:textbox><w:txbxContent>${content}</w:txbxContent></v:textbox></v:shape></w:pict>`;
/** As Word stores one: in DrawingML, and again in VML. */
export function textBox(content: string, attributes = "") {
  const shape = `<wps:wsp><wps:spPr/><wps:txbx><w:txbxContent>${content}</w:txbxContent></wps:txbx><wps:bodyPr/></wps:wsp>`;
  const choice = `<mc:Choice Requires="wps">${drawing(`${WORD_2010}/wordprocessingShape`, shape, attributes)}</mc:Choice>`;
  return inRun(`<mc:AlternateContent>${choice}<mc:Fallback>${oldTextBox(content)}</mc:Fallback></mc:AlternateContent>`);
}

export interface WordParts {
  body: string;
  styles?: string;
  numbering?: string;
  footnotes?: string;
  endnotes?: string;
  /** By file name, which is also the relationship's id. The content may be the path of a file. */
  related?: Record<string, [relationship: string, type: string, content: string | { path: string }]>;
}

export async function wordFile({ body, related = {}, ...definitions }: WordParts, name = "a.docx") {
  const typeOf = (kind: string) => `application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml`;
  const parts = { ...related };
  for (const [kind, content] of Object.entries(definitions)) {
    parts[`${kind}.xml`] = [kind, typeOf(kind), `<w:${kind} ${NAMESPACES}>${content}</w:${kind}>`];
  }
  const entries = Object.entries(parts);
  const links = (targets: string[][]) =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets
      .map(([id, kind, target]) => `<Relationship Id="${id}" Type="${RELATIONSHIPS}/${kind}" Target="${target}"/>`)
      .join("")}</Relationships>`;
  const types = [["document.xml", typeOf("document.main")], ...entries.map(([file, [, type]]) => [file, type])]
    .map(([file, type]) => `<Override PartName="/word/${file}" ContentType="${type}"/>`)
    .join("");
  const files = {
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>${types}</Types>`,
    "_rels/.rels": links([["main", "officeDocument", "word/document.xml"]]),
    "word/document.xml": `<w:document ${NAMESPACES}><w:body>${body}</w:body></w:document>`,
    "word/_rels/document.xml.rels": links(entries.map(([file, [kind]]) => [file, kind, file])),
    ...Object.fromEntries(entries.map(([file, [, , content]]) => [`word/${file}`, content])),
  };
  return fromPython(
    name,
    `import json, zipfile
with zipfile.ZipFile(path, "w") as package:
    for name, content in json.load(open(${JSON.stringify(await written("parts.json", JSON.stringify(files)))}, "rb")).items():
        package.writestr(name, content) if isinstance(content, str) else package.write(content["path"], name)`,
  );
}
