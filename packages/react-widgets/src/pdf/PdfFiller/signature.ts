import type { Signature } from "./items.ts";

/** A signature is about 6 cm wide, so this gives more than 300 dpi. */
export const PAD = { width: 900, height: 360 };
const LARGEST_UPLOAD = 1600;
const HANDWRITING = '"Segoe Script", "Snell Roundhand", "Dancing Script", "Brush Script MT", Z003, cursive';
const TYPED_SIZE = 140;
/** Shares of the paper's brightness. Darker than `ink` is solid, and brighter than `paper` is clear. */
const SHADES = { ink: 0.45, paper: 0.8 };
const FAINTEST_INK = 24;

export type Stroke = [x: number, y: number][];

export function drawStrokes(context: CanvasRenderingContext2D, strokes: Stroke[], ink: string): void {
  Object.assign(context, { strokeStyle: ink, lineWidth: 6, lineCap: "round", lineJoin: "round" });
  for (const points of strokes) {
    context.beginPath();
    // Curves through the middles of the steps hide the corners between a pointer's samples.
    for (const [index, [x, y]] of points.entries()) {
      const [nextX, nextY] = points[index + 1] ?? [x + 0.1, y];
      context.quadraticCurveTo(x, y, (x + nextX) / 2, (y + nextY) / 2);
    }
    context.stroke();
  }
}

export function drawName(context: CanvasRenderingContext2D, name: string, ink: string): void {
  context.font = `${TYPED_SIZE}px ${HANDWRITING}`;
  const size = TYPED_SIZE * Math.min(1, (0.85 * PAD.width) / context.measureText(name).width);
  Object.assign(context, {
    font: `${size}px ${HANDWRITING}`,
    fillStyle: ink,
    textAlign: "center",
    textBaseline: "middle",
  });
  context.fillText(name, PAD.width / 2, PAD.height / 2);
}

/** Makes the paper of a photo or scan transparent, so that the signature does not cover the page's line. */
function removePaper({ data }: ImageData): void {
  const at = (index: number): number => data[index] ?? 0;
  const pixels = new Uint8Array(data.length / 4);
  const shades = pixels.map((_, pixel) => Math.min(at(pixel * 4), at(pixel * 4 + 1), at(pixel * 4 + 2)));
  const isOpaque = pixels.every((_, pixel) => at(pixel * 4 + 3) === 255);
  const paper = shades.slice().sort()[shades.length >> 1];
  if (!isOpaque || !paper) return;
  for (const [pixel, shade] of shades.entries()) {
    data[pixel * 4 + 3] = (255 * (SHADES.paper - shade / paper)) / (SHADES.paper - SHADES.ink);
  }
}

export function drawUpload(context: CanvasRenderingContext2D, image: HTMLImageElement, removesPaper: boolean): void {
  const scale = Math.min(1, LARGEST_UPLOAD / Math.max(image.width, image.height));
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  Object.assign(context.canvas, { width, height });
  context.drawImage(image, 0, 0, width, height);
  if (!removesPaper) return;
  const pixels = context.getImageData(0, 0, width, height);
  removePaper(pixels);
  context.putImageData(pixels, 0, 0);
}

/** What is on the canvas, without its empty margins. Undefined if there is nothing. */
export async function signatureOf(canvas: HTMLCanvasElement): Promise<Signature | undefined> {
  const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
  let [left, top, right, bottom] = [canvas.width, canvas.height, -1, -1];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    if ((data[pixel * 4 + 3] ?? 0) < FAINTEST_INK) continue;
    const [x, y] = [pixel % canvas.width, Math.floor(pixel / canvas.width)];
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), y];
  }
  if (right < 0) return undefined;
  const size = { width: right - left + 3, height: bottom - top + 3 };
  const trimmed = Object.assign(document.createElement("canvas"), size);
  trimmed.getContext("2d")?.drawImage(canvas, 1 - left, 1 - top);
  const png = await new Promise<Blob | null>((resolve) => trimmed.toBlob(resolve));
  return png ? { ...size, file: new File([png], "signature.png", { type: png.type }) } : undefined;
}
