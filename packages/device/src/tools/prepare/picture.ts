import type { ConvertOptions } from "@filewright/protocol";
import { formatOf } from "@filewright/protocol/catalogue";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { type Fitting, fitInto } from "@filewright/protocol/rules/picture/fit-picture";
import { resultSize } from "@filewright/protocol/rules/picture/geometry";
import { type Goal, withoutEnlarging } from "@filewright/protocol/rules/prepare/goal";
import { changesPixels, fitPicture } from "@filewright/protocol/rules/prepare/picture";
import { pictureConversions } from "../../families/picture/conversions.ts";
import { type Encoding, encodePixels } from "../../families/picture/encode/index.ts";
import { type Page, readPages } from "../../families/picture/headers/index.ts";
import type { PictureFile } from "../../families/picture/inspect.ts";
import type { Pixels } from "../../families/picture/pixels/raster.ts";
import { encodingFor } from "../../families/picture/render.ts";
import { contentWithoutLocation } from "../../families/picture/without-location.ts";
import { costOf } from "../convert/converter.ts";
import { applicable, type Source, type Work } from "./source.ts";

export type PictureSource = Source & PictureFile;

interface Made {
  content: Blob;
  size: number;
  facts: { format: string; width: number; height: number };
}

export async function pagesOf(source: Source, range?: string): Promise<Page[]> {
  source.pages ??= await readPages(source.content, source.facts.format);
  const { pages } = source;
  return selectPages(range, pages.length).flatMap((number) => pages[number - 1] ?? []);
}

/** Whether the picture is already what the goal asks for, but for its location and its bytes. */
export function keepsPixels({ facts }: PictureFile, goal: Goal): boolean {
  const options = (): ConvertOptions => applicable(facts, { ...goal, options: withoutEnlarging(facts, goal.options) });
  return goal.target === facts.format && !changesPixels(facts, options());
}

async function unchanged(source: PictureFile, goal: Goal): Promise<Made | undefined> {
  if (!keepsPixels(source, goal)) return undefined;
  const content = goal.options.keep_metadata ? source.content : await contentWithoutLocation(source);
  return content && content.size <= goal.maxBytes ? { content, size: content.size, facts: source.facts } : undefined;
}

async function encoded(pixels: Pixels, format: string, encoding: Encoding): Promise<Made> {
  const content = await encodePixels(pixels, format, "", encoding);
  return { content, size: content.size, facts: { format, width: pixels.width, height: pixels.height } };
}

async function preparePage({ workbench, warn }: Work, source: PictureFile, page: Page, goal: Goal): Promise<Blob[]> {
  const { target } = goal;
  const facts = { ...source.facts, ...page.shown };
  const withPalette = (large: Made, fitting: Fitting): Promise<Made> =>
    fitInto(fitting, async ({ quality, width }) => {
      const framed = withoutEnlarging(facts, goal.options);
      const options = width ? ({ fit: "fill", ...framed, ...resultSize(large.facts, { width }) } as const) : framed;
      const { pixels } = await workbench.render(page, target, options);
      return encoded(pixels, target, { ...encodingFor(page, options), quality, isSmallest: true });
    });
  const { files, warnings } = await fitPicture<Made>({ size: source.content.size, facts }, goal, {
    async draft(options) {
      const { pixels, warnings } = await workbench.render(page, target, options);
      const made = await encoded(pixels, target, encodingFor(page, options));
      const losses = pictureConversions.losses(facts, formatOf(target), options);
      return { files: [made], size: made.size, warnings: [...warnings, ...losses] };
    },
    unchanged: (plain) => unchanged(source, plain),
    measureStrokes: () => workbench.measureStrokes(page),
    withPalette: target === "png" ? withPalette : undefined,
  });
  warnings.forEach(warn);
  return files.map(({ content }) => content);
}

/** Makes a picture of each page what the goal asks for. */
export async function preparePicture(work: Work, source: PictureSource, wanted: Goal): Promise<Blob[]> {
  const same = await unchanged(source, wanted);
  if (same) return [same.content];
  const goal = { ...wanted, options: applicable(source.facts, wanted) };
  // A picture that was to stay as it is may have a format, or an animation, that only a server writes.
  await costOf(source, goal.target, withoutEnlarging(source.facts, goal.options));
  const results: Blob[] = [];
  for (const page of await pagesOf(source, goal.options.pages))
    results.push(...(await preparePage(work, source, page, goal)));
  return results;
}
