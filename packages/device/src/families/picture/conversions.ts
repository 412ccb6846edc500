import type { ConvertOptionName } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import { numberedSuffix, renamed } from "@filewright/protocol/rules/output-name";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { pictureLosses } from "@filewright/protocol/rules/picture/losses";
import { needsServer } from "../../errors.ts";
import type { Conversions, KnownFile } from "../family.ts";
import { decodingRefusal, deviceLosses, pictureCost } from "./cost.ts";
import { encodePixels, PICTURE_TARGETS } from "./encode/index.ts";
import { type Page, readPages } from "./headers/index.ts";
import type { DevicePictureFacts } from "./inspect.ts";
import { picturesToPdf } from "./pdf/index.ts";
import { encodingFor, renderPage } from "./render.ts";

const SHAPE_OPTIONS: ConvertOptionName[] = ["width", "height", "fit", "crop", "rotate", "background", "pages"];

async function selectedPages({ content, facts }: KnownFile, range?: string): Promise<Page[]> {
  const pages = await readPages(content, facts.format);
  return selectPages(range, pages.length).flatMap((number) => pages[number - 1] ?? []);
}

export const pictureConversions: Conversions<DevicePictureFacts> = {
  targets: () => [...PICTURE_TARGETS, "pdf"],

  options(_, { id, picture }) {
    if (id === "pdf") return [...SHAPE_OPTIONS, "quality", "page_size"];
    const own: ConvertOptionName[] = picture?.quality ? ["quality"] : [];
    return [...SHAPE_OPTIONS, ...own, "keep_metadata"];
  },

  refusal(facts, { id }) {
    const { hdr, frames } = facts;
    if (hdr) return needsServer("Converting an HDR picture");
    return frames > 1 && traitsOf(id).animation
      ? needsServer(`Keeping an animation in ${id.toUpperCase()}`)
      : decodingRefusal(facts);
  },

  losses(facts, target, options) {
    const { depth, metadata } = deviceLosses(facts, target.id, options);
    return [
      ...pictureLosses(facts, target, options),
      ...(depth ? [warning("depth_reduced")] : []),
      ...(metadata ? [warning("picture_metadata_lost", { format: target.id.toUpperCase() })] : []),
    ];
  },

  cost: (file, { id }, options) => pictureCost(file, id, options),

  async convert(file, { id, mime }, options, reporter) {
    const pages = await selectedPages(file, options.pages);
    if (id === "pdf")
      return [new File([await picturesToPdf(pages, options, reporter)], renamed(file.name, id), { type: mime })];
    const results: File[] = [];
    for (const [index, page] of pages.entries()) {
      const pixels = await renderPage(page, id, options, reporter.warn);
      reporter.progress((index + 0.5) / pages.length);
      const name = renamed(file.name, id, numberedSuffix(index, pages.length));
      results.push(await encodePixels(pixels, id, name, encodingFor(page, options)));
    }
    return results;
  },
};
