import { damagedFile } from "@filewright/protocol/rules/errors";
import { needsServer, tooLargeForDevice } from "../../../errors.ts";
import { itemsAt, numberAt, type Stream } from "./objects.ts";

export type Zlib = typeof import("../../../libraries/pako.ts");

/** Only instructions and tables are decoded, never pictures. */
const MAX_DECODED_BYTES = 2 ** 27;
const FIRST_PNG_PREDICTOR = 10;
const CHECKSUM_BYTES = 4;
const WRONG_CHECKSUM = "incorrect data check";

export const doubtfulData = (): Error => needsServer("Reading a PDF that may be damaged");

export function concatenate(chunks: Uint8Array[]): Uint8Array {
  if (chunks.length === 1 && chunks[0]) return chunks[0];
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let position = 0;
  for (const chunk of chunks) {
    whole.set(chunk, position);
    position += chunk.length;
  }
  return whole;
}

/** Passes on the data in chunks. Some writers leave out the checksum, which is accepted. */
export function inflate(zlib: Zlib, data: Uint8Array, onData: (chunk: Uint8Array) => void): void {
  const inflater = new zlib.Inflate({ chunkSize: Math.min(data.length * 8 + 256, 2 ** 18) });
  inflater.onData = onData;
  inflater.push(data, zlib.Z_SYNC_FLUSH);
  // Some writers get the checksum wrong. Only a full reader can tell that from garbled content.
  if (inflater.msg === WRONG_CHECKSUM) throw doubtfulData();
  if (inflater.err) throw damagedFile("PDF");
  if (inflater.ended || data.length < CHECKSUM_BYTES) return;
  inflater.push(new Uint8Array(CHECKSUM_BYTES), zlib.Z_SYNC_FLUSH);
  if (inflater.msg !== WRONG_CHECKSUM) throw doubtfulData();
}

function decodeFlate(data: Uint8Array, zlib: Zlib): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  inflate(zlib, data, (chunk) => {
    size += chunk.length;
    if (size > MAX_DECODED_BYTES) throw tooLargeForDevice();
    chunks.push(chunk);
  });
  return concatenate(chunks);
}

function decodeAscii85(data: Uint8Array): Uint8Array {
  const digits = new TextDecoder()
    .decode(data)
    .replace(/^\s*<~|~.*|\s/gs, "")
    .replaceAll("z", "!!!!!");
  const groups = Math.ceil(digits.length / 5);
  const decoded = new DataView(new ArrayBuffer(groups * 4));
  for (let group = 0; group < groups; group++) {
    let value = 0;
    // A short last group is filled with the highest digit.
    for (let at = group * 5; at < group * 5 + 5; at++) value = value * 85 + (digits.charCodeAt(at) || 117) - 33;
    decoded.setUint32(group * 4, value);
  }
  return new Uint8Array(decoded.buffer, 0, digits.length - groups);
}

/** Cross-reference streams store each row as its difference from the row above. */
function undoPrediction(data: Uint8Array, columns: number): Uint8Array {
  const rows = new Uint8Array(Math.floor(data.length / (columns + 1)) * columns);
  for (let at = 0; at < rows.length; at++) {
    const row = Math.floor(at / columns);
    const [kind = 0, up = 0] = [data[row * (columns + 1)], rows[at - columns]];
    if (kind !== 0 && kind !== 2) throw unknownFilter();
    rows[at] = (data[at + row + 1] ?? 0) + (kind === 2 ? up : 0);
  }
  return rows;
}

const DECODERS = new Map([
  ["FlateDecode", decodeFlate],
  ["ASCII85Decode", decodeAscii85],
]);

const unknownFilter = (): Error => needsServer("Reading a PDF with this compression");

export const canDecode = (stream: Stream): boolean =>
  itemsAt(stream, "Filter").every((name) => DECODERS.has(`${name}`));

export function decode(stream: Stream, zlib: Zlib): Uint8Array {
  let { data } = stream;
  for (const [index, name] of itemsAt(stream, "Filter").entries()) {
    const decoder = DECODERS.get(`${name}`);
    const settings = itemsAt(stream, "DecodeParms")[index];
    const predictor = numberAt(settings, "Predictor") ?? 1;
    if (!decoder || (predictor > 1 && predictor < FIRST_PNG_PREDICTOR)) throw unknownFilter();
    data = decoder(data, zlib);
    if (predictor > 1) data = undoPrediction(data, numberAt(settings, "Columns") ?? 1);
  }
  return data;
}
