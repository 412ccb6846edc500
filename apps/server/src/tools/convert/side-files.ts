import { createHash } from "node:crypto";
import { appendFile, readFile, stat } from "node:fs/promises";
import { basename, extname } from "node:path";
import type { ConvertOptions } from "@filewright/protocol";
import { type Format, findFormat, formatOf, splitName } from "@filewright/protocol/catalogue";
import { examine, pathForFormat } from "../../families/examine.ts";
import type { StagedFile } from "../../families/facts.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import type { ConvertedFile, PlanResult } from "./run-plan.ts";

const LINK = /(?<=\]\()side-file:([\w.-]+)/;
const NAME = /^[\p{L}\p{M}\p{N}_-]+-\d{2,}-[\da-f]{8}\.\w+$/u;
/** Keeps a name under 255 bytes in any writing system. */
const MAX_STEM_LETTERS = 50;
/** Markdown is shown by browsers, which know no others. Office files often have EMF, WMF or TIFF. */
const WEB_PICTURES = ["png", "jpeg", "gif", "svg", "webp", "avif", "bmp", "ico", "apng"];

/** Each takes a conversion of its own, and an old document may have a metafile for every formula. */
const MAX_CONVERTED = 100;

type ToPng = (picture: StagedFile) => Promise<StagedFile[]>;

interface Picture {
  path: string;
  format?: Format;
}

/** Whether this is a name that `placePictures` gives. */
export const isSideFileName = (name: string): boolean => NAME.test(name);

/**
 * Such as `Annual-report-01-3fa9c2d1.png`. It has no character that a link would need to escape. It ends in a hash of
 * the content, so the pictures of several documents can share a folder, and no link leads to a wrong one.
 */
function nameOf(documentName: string, number: string, hash: string, { format }: Picture): string {
  const words = splitName(documentName.normalize("NFC")).stem.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ["document"];
  const stem = [...words.join("-")].slice(0, MAX_STEM_LETTERS).join("");
  return `${stem}-${number}-${hash.slice(0, 8)}.${format?.extensions[0] ?? "bin"}`;
}

/** A picture that cannot be converted stays as it is. */
async function forBrowsers(workspace: Workspace, path: string, toPng: ToPng): Promise<Picture> {
  const format = findFormat(extname(path).slice(1));
  if (format && WEB_PICTURES.includes(format.id)) return { path, format };
  const name = basename(path);
  const { facts } = await examine(workspace, path, name);
  if (!facts || !["raster", "vector"].includes(formatOf(facts.format).kind)) return { path, format };
  const own = { path, format: formatOf(facts.format) };
  if (WEB_PICTURES.includes(facts.format)) return own;
  const file = { path, name, size: (await stat(path)).size, facts };
  const [png] = (await toPng(file).catch(() => workspace.signal.throwIfAborted())) ?? [];
  return png ? { path: png.path, format: formatOf("png") } : own;
}

async function dataAddress({ path, format }: Picture): Promise<string> {
  return `data:${format?.mime ?? "application/octet-stream"};base64,${await readFile(path, "base64")}`;
}

/** Embeds the pictures that a Markdown document links to, or names them as side files. Equal pictures share a file. */
export async function placePictures(
  workspace: Workspace,
  { pictures = [], ...document }: PlanResult,
  options: ConvertOptions,
  toPng: ToPng,
): Promise<ConvertedFile> {
  if (pictures.length === 0) return document;
  const written = new Map(pictures.map((path) => [basename(path), path]));
  const digits = Math.max(2, String(written.size).length);
  const placed = new Map<string, Picture & { name: string }>();
  let converted = 0;

  async function addressOf(link: string): Promise<string> {
    const path = written.get(link);
    // The document's own text may look like such a link.
    if (!path) return `side-file:${link}`;
    const hash = createHash("sha256")
      .update(await readFile(path))
      .digest("hex");
    let picture = placed.get(hash);
    if (!picture) {
      const shown = await forBrowsers(workspace, path, (file) =>
        ++converted > MAX_CONVERTED ? Promise.resolve([]) : toPng(file),
      );
      picture = { ...shown, name: nameOf(document.name, String(placed.size + 1).padStart(digits, "0"), hash, shown) };
      placed.set(hash, picture);
    }
    return options.pictures === "files" ? picture.name : dataAddress(picture);
  }

  const path = pathForFormat(workspace, document.facts.format);
  for (const [index, part] of (await readFile(document.path, "utf8")).split(LINK).entries()) {
    workspace.signal.throwIfAborted();
    await appendFile(path, index % 2 ? await addressOf(part) : part);
  }
  const sideFiles = options.pictures === "files" ? [...placed.values()] : [];
  return {
    ...document,
    path,
    size: (await stat(path)).size,
    sideFiles: sideFiles.map(({ format, ...file }) => ({ ...file, format: format?.id })),
  };
}
