import { DOCUMENT_FORMATS, type Format, findFormat, hasSignature } from "@filewright/protocol/catalogue";
import type { Sample } from "../family.ts";

const HTML_START =
  /^\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<(!doctype html|html|head|body|meta|style|table|div|h1|p)[\s>]/i;
/** Bytes that text never contains. It may contain a bell, a form feed, DOS's end mark and a log's colour escapes. */
const CONTROL_BYTES = /[\0-\cF\cN-\cY]/;

/** Header lines of MIME, as in a saved web page. A memo may begin with "From:" and "To:" too. */
const MAIL_START =
  /^(From .*\r?\n|\d+ *\n)?(([\w-]+:|[ \t]).*\r?\n)*(MIME-Version|Message-ID|Received|Return-Path|Delivered-To):/i;
/** Data formats that are stored as text. No engine parses them, and users would not expect to get their source. */
const DATA_STARTS = [MAIL_START, /^\s*BEGIN:(VCARD|VCALENDAR)\s/i];
const DATA_EXTENSIONS = "mbox mht mhtml har vcf ics".split(" ");

/** Removes the byte-order mark and the zero bytes of UTF-16, so that ASCII patterns can match. */
export const asAscii = (start: string): string =>
  start.replaceAll("\0", "").replace(/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, "");

export function isText(start: string): boolean {
  const hasWideMark = /^(\xff\xfe|\xfe\xff|\0\0\xfe\xff)/.test(start);
  const isWideLatin = /^(([\t\n\r -~]\0){4}|(\0[\t\n\r -~]){4})/.test(start);
  return hasWideMark || isWideLatin || !CONTROL_BYTES.test(start);
}

/** If several roots match, the first in the text is the real one. */
function recogniseXml(text: string): string | undefined {
  const roots = DOCUMENT_FORMATS.map(({ id, xmlRoot }) => ({ id, at: xmlRoot ? text.search(xmlRoot) : -1 }));
  return roots.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at)[0]?.id;
}

function recogniseText(start: string, named?: Format): string | undefined {
  const text = asAscii(start.slice(0, 8192));
  // Data in XML may have a root such as `table` too.
  const isHtml = HTML_START.test(text) && (named?.kind !== "data" || /<(!doctype html|html|tr)[\s>]/i.test(text));
  const xml = /^\s*</.test(text) && !isHtml && recogniseXml(text);
  if (xml) return xml;
  if (named?.storedAs === "plain-text") return named.id;
  return isHtml ? "html" : undefined;
}

/** For a ZIP or a compound file this returns a likely format, which `inspect` may correct. */
export function recognise({ head, magic, extension }: Sample): string | undefined {
  const start = head.toString("latin1");
  const named = findFormat(extension);
  if (start.startsWith("PK\x03\x04")) {
    if (start.startsWith("mimetypeapplication/vnd.sun.xml.writer", 30)) return "sxw";
    return [findFormat(magic?.ext ?? ""), named].find((format) => format?.storedAs === "zip")?.id;
  }
  if (magic?.ext === "cfb") {
    // Installers are compound files too. Their extensions are not in the catalogue.
    if (extension && !named) return undefined;
    // An encrypted ZIP package is stored inside a compound file.
    return named?.storedAs === "compound" || named?.storedAs === "zip" ? named.id : "doc";
  }
  const signed = DOCUMENT_FORMATS.find((format) => hasSignature(format, start));
  return signed?.id ?? (isText(start) ? recogniseText(start, named) : undefined);
}

export function guess({ head, extension }: Sample): string | undefined {
  const start = head.toString("latin1");
  if (!isText(start) || DATA_EXTENSIONS.includes(extension)) return undefined;
  const text = asAscii(start.slice(0, 8192));
  if (DATA_STARTS.some((pattern) => pattern.test(text))) return undefined;
  // Web exports name plain text XLS or DOC, and Office opens it. Some other extensions, such as `rb`, are also used for
  // text. Under any other format's extension, text is usually an error page from a failed download.
  const named = findFormat(extension);
  return named ? named.textFallback : "txt";
}
