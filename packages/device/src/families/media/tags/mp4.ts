import { ensure } from "@filewright/protocol/rules/errors";
import { bytesOf, numberAt, textOf } from "@filewright/protocol/rules/picture/bytes";
import { boxesIn, contentAt } from "../../boxes.ts";
import { FIELDS, joined, labelOf, type Tags } from "./names.ts";

/** The atoms that hold a number, and its width in bytes. */
const NUMBER_BYTES: Record<string, number> = { cpil: 1, "©mvi": 2, "©mvc": 2, tvsn: 4, tves: 4 };
const [TEXT, INTEGER] = [1, 21];
const FREE_FORM = "----";
/** What Mediabunny writes before the bytes of a tag: the tag's header, and its data's. */
const WRAPPER_BYTES = 24;

// Bytes are handled as strings of one character each, which are simple to join.
const utf8 = (text: string): string => textOf(new TextEncoder().encode(text));
const integer = (value: number, bytes = 4): string =>
  String.fromCharCode(...[24, 16, 8, 0].map((shift) => (value >> shift) & 255)).slice(-bytes);
const atom = (name: string, content: string): string => integer(8 + content.length) + name + content;
const data = (type: number, content: string): string => atom("data", integer(type) + integer(0) + content);

export function readNumber(name: string, bytes: Uint8Array): string[] {
  const value = name in NUMBER_BYTES ? bytes.reduce((sum, byte) => sum * 256 + byte, 0) : 0;
  return value ? [String(value)] : [];
}

/** The content of the first atom of this type. Only headers are read, since the other atoms may be huge. */
async function findAtom(parent: Blob, type: string): Promise<Blob> {
  for (let at = 0; at + 8 <= parent.size; ) {
    const header = new Uint8Array(await parent.slice(at, at + 16).arrayBuffer());
    const isLarge = numberAt(header, 0, 4) === 1;
    const size = isLarge ? numberAt(header, 8, 8) : numberAt(header, 0, 4) || parent.size - at;
    if (textOf(header, 4, 8) === type) return parent.slice(at + (isLarge ? 16 : 8), at + size);
    if (size < 8) break;
    at += size;
  }
  return new Blob();
}

/** The tags that have several texts, of which Mediabunny reads only the first. A free-form tag may be repeated. */
export async function readAtomLists(content: Blob): Promise<Record<string, string[]>> {
  const meta = await findAtom(await findAtom(await findAtom(content, "moov"), "udta"), "meta");
  const list = contentAt(boxesIn(new Uint8Array(await meta.arrayBuffer()), 4), "ilst");
  const decoder = new TextDecoder();
  const lists = new Map<string, string[]>();
  for (const tag of boxesIn(list)) {
    const parts = boxesIn(tag.content);
    const key = tag.type === FREE_FORM ? decoder.decode(contentAt(parts, "name").subarray(4)) : tag.type;
    const texts = parts.filter(({ type, content }) => type === "data" && numberAt(content, 0, 4) === TEXT);
    lists.set(key, [...(lists.get(key) ?? []), ...texts.map(({ content }) => decoder.decode(content.subarray(8)))]);
  }
  return Object.fromEntries([...lists].filter(([, texts]) => texts.length > 1));
}

function atomOf(name: string, values: string[]): string {
  const { mp4 = "" } = FIELDS[name] ?? {};
  const [text, width] = [joined(values), NUMBER_BYTES[mp4]];
  if (mp4 && !width) return atom(mp4, data(TEXT, utf8(text)));
  if (width && /^[1-9]\d*$/.test(text) && Number(text) < 2 ** (8 * width - 1)) {
    return atom(mp4, data(INTEGER, integer(Number(text), width)));
  }
  const names = atom("mean", `${integer(0)}com.apple.iTunes`) + atom("name", integer(0) + utf8(labelOf(name)));
  return atom(FREE_FORM, names + data(TEXT, utf8(text)));
}

export interface Mp4Tags {
  /** For Mediabunny's raw tags. It only takes up the room. */
  placeholder: Record<string, Uint8Array>;
  /** Returns what to write over the placeholder, given the index as Mediabunny wrote it. */
  replace(index: Uint8Array, position: number): [atoms: Uint8Array, position: number];
}

/** Mediabunny writes neither free-form tags nor numbers, so a placeholder at the index's end is written over. */
export function mp4Tags(tags: Tags): Mp4Tags | undefined {
  const others = [...tags].filter(([name]) => !FIELDS[name]?.own);
  if (others.length === 0) return undefined;
  const atoms = bytesOf(others.map(([name, values]) => atomOf(name, values)).join(""));
  return {
    placeholder: { [FREE_FORM]: new Uint8Array(atoms.length - WRAPPER_BYTES) },
    replace(index, position) {
      const at = index.length - atoms.length;
      ensure(textOf(index, at, at + 8) === integer(atoms.length) + FREE_FORM, "its tags could not be written");
      return [atoms, position + at];
    },
  };
}
