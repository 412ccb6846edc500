import { findFormat } from "@filewright/protocol/catalogue";
import { asAscii, isText } from "../document/recognise.ts";
import type { Sample } from "../family.ts";

const JSON_START = /^\s*(\[\s*)*(\{\s*"([^"\\\n]|\\.)*"\s*:|\[\s*"([^"\\\n]|\\.)*"\s*(,\s*["\d[{tfn-]|\]\s*(,|\]|$)))/;
const RECORD_PER_LINE = /^\s*\{.*\}[ \t]*[\r\n]+\{/;

/** It is asked after the families whose formats are JSON or XML too. Much text is valid YAML, so that needs its name. */
export function recogniseData({ head, extension }: Sample): string | undefined {
  const start = head.toString("latin1");
  const named = findFormat(extension);
  // Under another format's extension, JSON or XML is usually an error reply from a failed download.
  if (!isText(start) || (named && named.kind !== "data" && !named.textFallback)) return undefined;
  if (named?.id === "yaml" || named?.id === "jsonl") return named.id;
  const text = asAscii(start);
  if ((named?.kind === "data" ? /^\s*</ : /^\s*<\?xml\s/).test(text)) return "xml";
  if (named?.id !== "json" && !JSON_START.test(text.slice(0, 8192))) return undefined;
  return RECORD_PER_LINE.test(text) ? "jsonl" : "json";
}
