import { bigEndian, bytesOf } from "@filewright/protocol/rules/picture/bytes";
import { ditherAt } from "@filewright/protocol/rules/picture/compress";
import { METRES_PER_INCH } from "@filewright/protocol/rules/picture/densities";
import { PNG_SIGNATURE, pngChunk } from "@filewright/protocol/rules/picture/parts";
import { blobOf } from "../blob-of.ts";
import { isOpaque, type Pixels, wordsOf } from "../pixels/raster.ts";
import { indexedRows } from "./dither.ts";
import { paletteFor } from "./palette.ts";

/** The bits of the colour type. */
const [PALETTE, COLOUR, ALPHA] = [1, 2, 4];
const BYTES_AT_ONCE = 2 ** 18;

/** The places of a pixel's bytes that the picture needs: one for grey, or three. */
export function colourChannels({ data }: Pixels): number[] {
  for (let at = 0; at < data.length; at += 4)
    if (data[at] !== data[at + 1] || data[at] !== data[at + 2]) return [0, 1, 2];
  return [0];
}

/** Writes the row's filter type and its filtered bytes. Of Sub, Up and Paeth, it takes the one that leaves the least. */
function filterRow(row: Uint8Array, above: Uint8Array, step: number, tried: Int8Array[], result: Uint8Array): void {
  const [sub, up, paeth] = tried as [Int8Array, Int8Array, Int8Array];
  let [subSum, upSum, paethSum] = [0, 0, 0];
  for (let at = 0; at < sub.length; at += 1) {
    // Both rows start with an empty pixel.
    const own = row[at + step] as number;
    const left = row[at] as number;
    const top = above[at + step] as number;
    const corner = above[at] as number;
    const toLeft = Math.abs(top - corner);
    const toTop = Math.abs(left - corner);
    const toCorner = Math.abs(left + top - 2 * corner);
    sub[at] = own - left;
    up[at] = own - top;
    paeth[at] = own - (toLeft <= toTop && toLeft <= toCorner ? left : toTop <= toCorner ? top : corner);
    subSum += Math.abs(sub[at] as number);
    upSum += Math.abs(up[at] as number);
    paethSum += Math.abs(paeth[at] as number);
  }
  const least = Math.min(subSum, upSum, paethSum);
  const [type, bytes] = least === upSum ? [2, up] : least === subSum ? [1, sub] : [4, paeth];
  result[0] = type;
  result.set(bytes, 1);
}

function* filteredRows({ data, width, height }: Pixels, channels: number[]): Generator<Uint8Array<ArrayBuffer>> {
  const step = channels.length;
  const length = step * width;
  let [row, above] = [new Uint8Array(length + step), new Uint8Array(length + step)];
  const tried = [0, 1, 2].map(() => new Int8Array(length));
  const rowsAtOnce = Math.ceil(BYTES_AT_ONCE / length);
  for (let top = 0; top < height; top += rowsAtOnce) {
    const rows = Math.min(rowsAtOnce, height - top);
    const strip = new Uint8Array(rows * (length + 1));
    for (let y = 0; y < rows; y += 1) {
      for (const [index, channel] of channels.entries())
        copyChannel(data, 4 * width * (top + y) + channel, row, step + index, step);
      filterRow(row, above, step, tried, strip.subarray(y * (length + 1)));
      [row, above] = [above, row];
    }
    yield strip;
  }
}

function copyChannel(data: Pixels["data"], start: number, row: Uint8Array, place: number, step: number): void {
  for (let from = start, to = place; to < row.length; from += 4, to += step) row[to] = data[from] as number;
}

async function deflate(parts: Iterator<Uint8Array<ArrayBuffer>>): Promise<Uint8Array> {
  const source = new ReadableStream<BufferSource>({
    pull(controller) {
      const { done, value } = parts.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  return new Uint8Array(await new Response(source.pipeThrough(new CompressionStream("deflate"))).arrayBuffer());
}

/** These channels of each pixel, compressed as PNG and PDF both store them. */
export const packRows = (pixels: Pixels, channels: number[]): Promise<Uint8Array> =>
  deflate(filteredRows(pixels, channels));

function pngFile({ width, height }: Pixels, type: number, chunks: Uint8Array[], dpi?: number): Blob {
  const perMetre = Math.round((dpi ?? 0) / METRES_PER_INCH);
  const density = dpi ? [pngChunk("pHYs", bigEndian(4, perMetre, perMetre), bigEndian(1, 1))] : [];
  const header = pngChunk("IHDR", bigEndian(4, width, height), bigEndian(1, 8, type, 0, 0, 0));
  return blobOf([bytesOf(PNG_SIGNATURE), header, ...density, ...chunks, pngChunk("IEND")], "image/png");
}

/** A canvas would round the colours of faint pixels, and always writes four channels. */
export async function writePng(pixels: Pixels, dpi?: number): Promise<Blob> {
  const [colours, hasAlpha] = [colourChannels(pixels), !isOpaque(wordsOf(pixels.data))];
  const rows = await packRows(pixels, hasAlpha ? [...colours, 3] : colours);
  return pngFile(pixels, (colours.length > 1 ? COLOUR : 0) | (hasAlpha ? ALPHA : 0), [pngChunk("IDAT", rows)], dpi);
}

/** A lower quality has fewer colours and less dithering. */
export async function writePalettePng(pixels: Pixels, quality: number, dpi?: number): Promise<Blob> {
  const palette = paletteFor(pixels, quality).sort((one, other) => one[3] - other[3]);
  const colours = palette.flatMap(([red, green, blue, alpha]) =>
    [red, green, blue].map((part) => (255 * part) / (alpha || 1)),
  );
  const alphas = palette.map(([, , , alpha]) => alpha).filter((alpha) => alpha < 254.5);
  const tableOf = (type: string, values: number[]): Uint8Array => pngChunk(type, Uint8Array.from(values, Math.round));
  const rows = await deflate(indexedRows(pixels, palette, ditherAt(quality)));
  const tables = [tableOf("PLTE", colours), ...(alphas.length > 0 ? [tableOf("tRNS", alphas)] : [])];
  return pngFile(pixels, PALETTE | COLOUR, [...tables, pngChunk("IDAT", rows)], dpi);
}
