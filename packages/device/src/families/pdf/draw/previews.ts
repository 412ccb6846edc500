import { selectPages } from "@filewright/protocol/rules/page-range";
import type { PageSize, TextLine } from "@filewright/sdk";
import { tooLargeForDevice } from "../../../errors.ts";
import { memoryBudget } from "../../../limits.ts";
import type { KnownFile, Look, PageRequest } from "../../family.ts";
import { chaptersOf } from "../edit/bookmarks.ts";
import { Source } from "../edit/source.ts";
import type { DevicePdfFacts } from "../facts.ts";
import { inspectPdf } from "../inspect.ts";
import { openKnown } from "../join.ts";
import { reading } from "../open.ts";
import { sizeOf } from "../pages.ts";
import { type Drawing, Renderer, scaled } from "./renderer.ts";

type PdfInput = KnownFile<DevicePdfFacts>;

const THUMBNAIL_SIDE = 320;
/** Safari's canvas holds no more. */
const MAX_PIXELS = 16e6;
/** A browser may enlarge a very small font. */
const FONT_PIXELS = 100;
const MAX_SIDE = 16_384;
/** PDFium keeps what it has read of a document, so an open one takes about twice its size. */
const SHARE_OF_MEMORY = 1 / 8;
const MOST_OPEN = 8;

/** The one that was used last is at the end. */
const documents = new Map<string, { renderer: Renderer; size: number }>();

async function rendererFor({ content, facts }: PdfInput, { key, password }: PageRequest): Promise<Renderer> {
  const id = JSON.stringify([key, password]);
  let open = documents.get(id);
  documents.delete(id);
  let bytes = [...documents.values()].reduce((sum, { size }) => sum + size, content.size);
  for (const [oldest, { renderer, size }] of documents) {
    if (documents.size < MOST_OPEN && bytes < memoryBudget() * SHARE_OF_MEMORY) break;
    documents.delete(oldest);
    renderer.close();
    bytes -= size;
  }
  open ??= {
    renderer: await Renderer.open(content, facts.locked ? await inspectPdf(content, password) : facts, password),
    size: content.size,
  };
  documents.set(id, open);
  return open.renderer;
}

/** For a preview, the browser's own fonts and encoder are good enough, and need no download. */
function asJpeg({ pixels, letters }: Drawing): Promise<Blob> {
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw tooLargeForDevice();
  context.putImageData(pixels, 0, 0);
  context.font = `${FONT_PIXELS}px sans-serif`;
  for (const { text, matrix, colour } of letters) {
    context.setTransform(matrix.scale(1 / FONT_PIXELS));
    context.fillStyle = colour;
    context.fillText(text, 0, 0);
  }
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 });
}

export async function thumbnail({ content, facts }: PdfInput): Promise<Blob | undefined> {
  const renderer = await Renderer.open(content, facts);
  try {
    return await asJpeg(renderer.draw(1, (size) => scaled(size, THUMBNAIL_SIDE / Math.max(size.width, size.height))));
  } finally {
    renderer.close();
  }
}

export async function look(file: PdfInput, password?: string): Promise<Look> {
  const { pdf } = await openKnown(file, password);
  const rounded = (points: number): number => Math.round(points * 100) / 100;
  return reading(() => ({
    kind: "pages",
    pages: pdf.pages.map(sizeOf).map(({ width, height }) => ({ width: rounded(width), height: rounded(height) })),
    chapters: chaptersOf(new Source(pdf)),
  }));
}

export async function readPage(file: PdfInput, request: PageRequest): Promise<TextLine[]> {
  const renderer = await rendererFor(file, request);
  selectPages(`${request.page}`, renderer.facts.pages ?? 1);
  return renderer.read(request.page);
}

/** A very tall page comes out narrower than was asked. */
export async function drawPage(file: PdfInput, request: PageRequest & { width: number }): Promise<Blob> {
  const renderer = await rendererFor(file, request);
  selectPages(`${request.page}`, renderer.facts.pages ?? 1);
  const sizeFor = ({ width, height }: PageSize): PageSize => {
    const zoom = Math.min(
      request.width / width,
      Math.sqrt(MAX_PIXELS / width / height),
      MAX_SIDE / Math.max(width, height),
    );
    return scaled({ width, height }, zoom);
  };
  return asJpeg(renderer.draw(request.page, sizeFor));
}
