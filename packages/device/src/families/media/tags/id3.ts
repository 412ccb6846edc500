import { bytesOf, textOf } from "@filewright/protocol/rules/picture/bytes";

const MUSICBRAINZ = "http://musicbrainz.org\0";
const RATER = "Windows Media Player 9 Series\0";
/** The bytes for one to five stars, as Windows writes them. Our rating runs to 100. */
const STARS = [1, 64, 128, 196, 255];
const RATING_PER_STAR = 20;
const HEADER_BYTES = 10;
const ENCODINGS = ["latin1", "utf-16", "utf-16be", "utf-8"];

/** A frame's texts, which follow the byte that names their encoding. */
function textsOf(frame: Uint8Array): string[] {
  const encoding = frame[0] === 1 && frame[1] === 0xfe ? "utf-16be" : ENCODINGS[frame[0] ?? 0];
  return new TextDecoder(encoding).decode(frame.subarray(1)).replaceAll("\ufeff", "").split("\0").filter(Boolean);
}

/** The values of a frame that Mediabunny leaves as bytes. Undefined if it has some that cannot be read here. */
export function readFrame(id: string, frame: Uint8Array): string[] | undefined {
  const text = textOf(frame);
  if (["MVNM", "MVIN", "GRP1"].includes(id)) return textsOf(frame);
  if (id === "UFID") return text.startsWith(MUSICBRAINZ) ? [text.slice(MUSICBRAINZ.length)] : [];
  if (id === "POPM") {
    const rating = frame[frame.indexOf(0) + 1];
    if (!rating) return [];
    const distances = STARS.map((byte) => Math.abs(byte - rating));
    return [String((distances.indexOf(Math.min(...distances)) + 1) * RATING_PER_STAR)];
  }
  if (["WXXX", "SYLT", "RVA2", "IPLS"].includes(id)) return undefined;
  // The rest is data that a program keeps for itself.
  return /^W[A-Z]{3}$/.test(id) ? [text.replaceAll("\0", "")] : [];
}

/** A frame's content for Mediabunny. Undefined if the frame cannot hold this text. */
export function writeFrame(id: string, text: string): string | Uint8Array | undefined {
  const isAscii = /^[!-~]+$/.test(text);
  if (id === "UFID") return isAscii ? bytesOf(MUSICBRAINZ + text) : undefined;
  if (id.startsWith("W")) return isAscii ? bytesOf(text) : undefined;
  if (id !== "POPM") return text;
  const byte = STARS[Number(text) / RATING_PER_STAR - 1];
  return byte ? bytesOf(RATER + String.fromCharCode(byte)) : undefined;
}

/** The frames of ID3v2.4 that list several texts, of which Mediabunny reads only the first. */
export async function readLists(content: Blob): Promise<Record<string, string[]>> {
  const read = async (end: number): Promise<Uint8Array> => new Uint8Array(await content.slice(0, end).arrayBuffer());
  const sizeAt = (bytes: Uint8Array, at: number): number =>
    bytes.subarray(at, at + 4).reduce((size, byte) => size * 128 + byte, 0);
  const header = await read(HEADER_BYTES);
  if (textOf(header, 0, 4) !== "ID3\x04") return {};
  const tag = await read(HEADER_BYTES + sizeAt(header, 6));
  const lists: Record<string, string[]> = {};
  for (let at = HEADER_BYTES; tag[at]; at += HEADER_BYTES + sizeAt(tag, at + 4)) {
    const [id, start] = [textOf(tag, at, at + 4), at + HEADER_BYTES];
    // The last byte of a frame's header says whether it is compressed or encrypted.
    if (!id.startsWith("T") || id === "TXXX" || tag[start - 1] !== 0) continue;
    const texts = textsOf(tag.subarray(start, start + sizeAt(tag, at + 4)));
    if (texts.length > 1) lists[id] = texts;
  }
  return lists;
}
