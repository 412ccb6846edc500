import { findFormat } from "@filewright/protocol/catalogue";
import type { Sample } from "../family.ts";
import { PLAIN_TEXT } from "./formats.ts";

const PACKAGES = [
  ..."docx docm dotx dotm xlsx xlsm xltx xltm xlsb pptx pptm ppsx ppsm potx potm vsdx".split(" "),
  ..."odt ott ods ots odp otp odg otg sxw epub htmlz txtz pmlz".split(" "),
];

/** Against the first bytes, read as Latin-1. */
const SIGNATURES: [format: string, pattern: RegExp][] = [
  ["rtf", /^(\xef\xbb\xbf)?\s*\{\\rtf/],
  ["mobi", /^.{60}BOOKMOBI/s],
  ["pdb", /^.{60}(TEXtREAd|PNRdPPrs|zTXTGPlm|DataPlkr)/s],
  ["lit", /^ITOLITLS/],
  ["lrf", /^L\0R\0F\0\0\0/],
  ["rb", /^\xb0\f\xb0\f.{2}NUVO/s],
  ["tcr", /^!!8-Bit!!/],
  ["emf", /^\cA\0\0\0.{36} EMF/s],
  ["wmf", /^(\xd7\xcd\xc6\x9a|[\cA\cB]\0\t\0\0[\cA\cC])/],
  ["wpd", /^\xffWPC.{4}\cA\n/s],
  ["dif", /^TABLE\r?\n0,1\r?\n/],
  ["slk", /^ID;P[^\n]*\n[BCFOP];/],
  ["ipynb", /^\s*\{\s*"(cells"\s*:\s*\[|metadata"\s*:.*"nbformat")/s],
];

const flatOpenDocument = (type: string): RegExp =>
  new RegExp(`<office:document\\s[^>]*mimetype=["']application/vnd.oasis.opendocument.${type}`);

const XML_ROOTS: [format: string, pattern: RegExp][] = [
  ["fodt", flatOpenDocument("text")],
  ["fods", flatOpenDocument("spreadsheet")],
  ["fodp", flatOpenDocument("presentation")],
  ["fodg", flatOpenDocument("graphics")],
  ["wordml", /<w:wordDocument\s/],
  ["spreadsheetml", /<(ss:)?Workbook\s[^>]*schemas-microsoft-com:office:spreadsheet/],
  ["fb2", /<FictionBook[\s>]/],
  ["abw", /<abiword[\s>]/],
  ["opml", /<opml[\s>]/],
  ["docbook", /<!DOCTYPE[^>]*DTD DocBook|xmlns=["']http:\/\/docbook.org\/ns\/docbook/],
  ["jats", /<!DOCTYPE article[^>]*\/\/NLM\/\/DTD|<article\s[^>]*dtd-version=/],
];

const HTML_START =
  /^\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<(!doctype html|html|head|body|meta|style|table|div|h1|p)[\s>]/i;
const DBASE_HEADER = /^[\cC\cD01\x83\x8b\xf5].[\0-\f]..{28}[A-Za-z_].{10}[BCDFILMNTY]/s;
/** Text may hold a bell, a form feed, DOS's end mark and the escapes of a coloured log. */
const CONTROL_BYTES = /[\0-\cF\cN-\cY]/;

const JSON_START = /^\s*(\[\s*)*(\{\s*"([^"\\\n]|\\.)*"\s*:|\[\s*"([^"\\\n]|\\.)*"\s*(,\s*["\d[{tfn-]|\]\s*(,|\]|$)))/;
/** A block of header lines with one that only mail has. A memo may begin with "From:" and "To:" too. */
const MAIL_START =
  /^(From .*\r?\n|\d+ *\n)?(([\w-]+:|[ \t]).*\r?\n)*(MIME-Version|Message-ID|Received|Return-Path|Delivered-To):/i;
/** Data that is stored as text. Its source is not what a reader expects, and we have no reader for it. */
const DATA_STARTS = [JSON_START, MAIL_START, /^\s*BEGIN:(VCARD|VCALENDAR)\s/i, /^\s*<\?xml\s/];
const DATA_EXTENSIONS = "eml emlx mbox mht mhtml json jsonl ndjson har vcf ics xml".split(" ");

/** Without the byte-order mark and the zero bytes of UTF-16, so that patterns in ASCII apply. */
const narrowed = (start: string): string => start.replaceAll("\0", "").replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, "");

function isText(start: string): boolean {
  const hasWideMark = /^(\xff\xfe|\xfe\xff|\0\0\xfe\xff)/.test(start);
  const isWideLatin = /^(([\t\n\r -~]\0){4}|(\0[\t\n\r -~]){4})/.test(start);
  return hasWideMark || isWideLatin || !CONTROL_BYTES.test(start);
}

function recogniseText(start: string, named = ""): string | undefined {
  const text = narrowed(start.slice(0, 8192));
  const root = /^\s*</.test(text) && !HTML_START.test(text) && XML_ROOTS.find(([, pattern]) => pattern.test(text));
  if (root) return root[0];
  if (PLAIN_TEXT.includes(named)) return named;
  return HTML_START.test(text) ? "html" : undefined;
}

/** A container gets a likely format here, and its true one from `inspect`. */
export function recognise({ head, magic, extension }: Sample): string | undefined {
  const start = head.toString("latin1");
  const named = findFormat(extension)?.id;
  if (start.startsWith("PK\x03\x04")) {
    if (start.startsWith("mimetypeapplication/vnd.sun.xml.writer", 30)) return "sxw";
    return [magic?.ext, named].find((format) => format && PACKAGES.includes(format));
  }
  // Installers and mail are compound files too, and say so by their names.
  if (magic?.ext === "cfb") return named || !extension ? compoundFormat(named) : undefined;
  const signed = SIGNATURES.find(([, pattern]) => pattern.test(start))?.[0];
  if (signed) return signed;
  if (DBASE_HEADER.test(start) && start.includes("\0")) return "dbf";
  return isText(start) ? recogniseText(start, named) : undefined;
}

function compoundFormat(named = ""): string {
  return [...PACKAGES, ..."dot xls xlt ppt pps pot wps vsd pub".split(" ")].includes(named) ? named : "doc";
}

export function guess({ head, extension }: Sample): string | undefined {
  const start = head.toString("latin1");
  if (!isText(start) || DATA_EXTENSIONS.includes(extension)) return undefined;
  const text = narrowed(start.slice(0, 8192));
  // A log may be written as lines of JSON, and is still read as text.
  if (extension !== "log" && DATA_STARTS.some((pattern) => pattern.test(text))) return undefined;
  const named = findFormat(extension)?.id;
  // Web exports call plain text XLS or DOC, and Office opens it. The other names also belong to kinds of text.
  if (named === "xls") return "csv";
  if (named && ["doc", "dot", "pot", "pub", "pdb", "rb"].includes(named)) return "txt";
  // Text under the name of a format with a signature is what a failed download leaves.
  return named ? undefined : "txt";
}
