import { readFile } from "node:fs/promises";
import CFB from "cfb";
import { fromPython } from "./documents/make.ts";

export const HEADERS = [
  "From: Ann Lee <ann@example.com>",
  "To: bo@example.com",
  "Date: Wed, 4 Mar 2026 23:30:00 -0800",
  "MIME-Version: 1.0",
].join("\r\n");

/** A MIME part in base64. `type` may be followed by more header lines. */
export function part(type: string, content: string | Buffer) {
  const lines = Buffer.from(content).toString("base64").replace(/.{76}/g, "$&\r\n");
  return `Content-Type: ${type}\r\nContent-Transfer-Encoding: base64\r\n\r\n${lines}\r\n`;
}

export function attached(name: string, content: string | Buffer) {
  return part(`application/octet-stream\r\nContent-Disposition: attachment; ${name}`, content);
}

export function multipart(subtype: string, ...parts: string[]) {
  const boundary = `next-${parts.join("").length}-part`;
  const body = parts.map((one) => `--${boundary}\r\n${one}\r\n`).join("");
  return `Content-Type: multipart/${subtype}; boundary="${boundary}"\r\n\r\n${body}--${boundary}--\r\n`;
}

export function eml(subject: string, body: string) {
  return { name: "mail.eml", content: `${HEADERS}\r\nSubject: ${subject}\r\n${body}` };
}

/** By tag and type in hexadecimal. A string is saved as UTF-16. */
type Properties = Record<string, string | Buffer | number | Date>;

export interface OutlookItem {
  properties: Properties;
  recipients?: Properties[];
  attachments?: { properties: Properties; embedded?: OutlookItem }[];
}

function uint32(...numbers: number[]) {
  return Buffer.from(Uint32Array.from(numbers).buffer);
}

function bytesOf(value: Properties[string]) {
  if (typeof value === "string") return Buffer.from(value, "utf16le");
  if (typeof value === "number") return uint32(value, 0);
  if (!(value instanceof Date)) return value;
  return Buffer.from(BigUint64Array.of(BigInt(value.getTime() - Date.UTC(1601, 0)) * 10_000n).buffer);
}

/** The properties from 8000 on are an appointment's location, start and end. */
export function msg(mail: OutlookItem) {
  const file = CFB.utils.cfb_new();
  const add = (path: string, content: Buffer) => CFB.utils.cfb_add(file, path, content);
  const save = (path: string, header: number, { properties, recipients = [], attachments = [] }: OutlookItem) => {
    const fixed = [Buffer.alloc(header)];
    for (const [tag, value] of Object.entries(properties)) {
      if (/(0003|0040)$/.test(tag)) fixed.push(uint32(Number.parseInt(tag, 16), 6), bytesOf(value));
      else add(`${path}/__substg1.0_${tag}`, bytesOf(value));
    }
    add(`${path}/__properties_version1.0`, Buffer.concat(fixed));
    for (const [index, one] of recipients.entries()) {
      save(`${path}/__recip_version1.0_#0000000${index}`, 8, { properties: one });
    }
    for (const [index, one] of attachments.entries()) {
      save(`${path}/__attach_version1.0_#0000000${index}`, 8, one);
      if (one.embedded) save(`${path}/__attach_version1.0_#0000000${index}/__substg1.0_3701000D`, 24, one.embedded);
    }
  };
  save("", 32, mail);
  add("/__nameid_version1.0/__substg1.0_00020102", Buffer.from("0220060000000000c000000000000046", "hex"));
  add("/__nameid_version1.0/__substg1.0_00030102", uint32(0x8208, 6, 0x820d, 0x10006, 0x820e, 0x20006));
  return { name: "mail.msg", content: Buffer.from(CFB.write(file, { type: "buffer" })) };
}

export async function compressedRtf(rtf: string) {
  const code = `import compressed_rtf; open(path, "wb").write(compressed_rtf.compress(${JSON.stringify(rtf)}.encode()))`;
  return readFile(await fromPython("body.rtf", code));
}

export function winmail(rtf: Buffer, name: string, content: Buffer) {
  const attribute = (level: number, id: number, value: Buffer) =>
    Buffer.concat([Buffer.of(level), uint32(id, value.length), value, Buffer.alloc(2)]);
  const property = (tag: number, value: Buffer) =>
    Buffer.concat([uint32(1, tag, 1, value.length), value, Buffer.alloc(-value.length & 3)]);
  return Buffer.concat([
    Buffer.from("789f3e220100", "hex"),
    attribute(1, 0x69003, property(0x10090102, rtf)),
    attribute(2, 0x69002, Buffer.alloc(14)),
    attribute(2, 0x6800f, content),
    attribute(2, 0x69005, property(0x3707001f, bytesOf(`${name}\0`))),
  ]);
}
