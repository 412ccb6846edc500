import { open } from "node:fs/promises";
import { findBySignature, findFormat, MAIL_FORMATS } from "@filewright/protocol/catalogue";
import { asAscii } from "../document/recognise.ts";
import type { Sample } from "../family.ts";

const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
const MSG_ENTRY = /__(substg|properties_version|nameid_version|recip_version|attach_version)1\.0/;
/** A mailbox's first line, or the length that Apple Mail writes there. */
const PREAMBLE = /^\s*(From .*\r?\n|\d+ *\r?\n)?/;
/** A saved web page is MIME too. */
const SAVED_PAGE = /^(From: .?Saved by |Snapshot-Content-Location:)/im;

/** Compares the names of the compound file's first entries. */
async function isMsg({ path, head }: Sample): Promise<boolean> {
  if (head.length < 512 || ![9, 12].includes(head.readUInt16LE(30))) return false;
  const position = (head.readUInt32LE(48) + 1) * 2 ** head.readUInt16LE(30);
  const file = await open(path);
  try {
    const { buffer } = await file.read({ buffer: Buffer.alloc(512), position });
    return MSG_ENTRY.test(buffer.toString("utf16le"));
  } finally {
    await file.close();
  }
}

function headerBlock(start: string): string {
  const lines = asAscii(start)
    .replace(PREAMBLE, "")
    .split(/\r\n|\r|\n/);
  const end = lines.findIndex((line) => !/^([\w.-]+ ?:|[ \t])/.test(line));
  return lines.slice(0, end < 0 ? undefined : end).join("\n");
}

/** A memo or a note may begin with "From:" and "To:" too, so the less the name says "mail", the more the headers must. */
function isEml(start: string, extension: string): boolean {
  const headers = headerBlock(start);
  const has = (pattern: string): boolean => new RegExp(`^(${pattern})`, "im").test(headers);
  if (SAVED_PAGE.test(headers) || !has("(From|To|Subject|Date|Received):")) return false;
  if (["eml", "emlx"].includes(extension)) return true;
  if (extension === "txt") return has("MIME-Version:") && has("Content-Type:") && has("Message-ID:|Received:");
  const named = findFormat(extension);
  if (named?.storedAs === "plain-text" || named?.kind === "data" || ["mht", "mhtml"].includes(extension)) return false;
  if (has("(MIME-Version|Message-ID|Received|Return-Path|Delivered-To):")) return true;
  return ["", "msg"].includes(extension) && has("From:.*@") && has(String.raw`Date:.*\d:\d\d [+-]\d{4}`);
}

export async function recogniseMail(sample: Sample): Promise<string | undefined> {
  const start = sample.head.toString("latin1");
  if (start.startsWith(COMPOUND_FILE)) return sample.extension === "msg" || (await isMsg(sample)) ? "msg" : undefined;
  return findBySignature(MAIL_FORMATS, start)?.id ?? (isEml(start, sample.extension) ? "eml" : undefined);
}
