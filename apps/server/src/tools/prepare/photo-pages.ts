import { stat } from "node:fs/promises";
import type { ConvertOptions } from "@filewright/protocol";
import { formatOf } from "@filewright/protocol/catalogue";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { LOWEST_QUALITY, readableWidth } from "@filewright/protocol/rules/picture/fit-picture";
import { resultSize, type Size } from "@filewright/protocol/rules/picture/geometry";
import { pictureLosses } from "@filewright/protocol/rules/picture/losses";
import type { Placement } from "@filewright/protocol/rules/picture/paper";
import { examineResult } from "../../families/examine.ts";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { picturesForPdf, putOnPages } from "../../families/picture/engines/img2pdf/client.ts";
import { measureStrokes } from "../../families/picture/engines/sharp/client.ts";
import { renderPages } from "../../families/picture/pipeline/render.ts";
import type { PictureStep } from "../../families/picture/pipeline/step.ts";
import { verifyPicture } from "../../families/picture/verify/index.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import { withoutEnlarging } from "./rules.ts";

const POINTS_PER_INCH = 72;
/** A small picture is not stretched over its page. It keeps the size that it has on a screen. */
const SCREEN_DPI = 96;
/** Ordinary print can be read at the lowest. */
const DPI = { lowest: 100, highest: 500 };
const HIGHEST_QUALITY = 95;
/** Above this, the text in a photo is taken to be readable, and is not measured. */
const SAFE_DPI = 170;
export const TOP_LEVEL = 100;

export interface Paper extends Size {
  /** The page turns to suit a picture that is wider than high. */
  turns: boolean;
}

export interface Encoded {
  path: string;
  size: number;
  /** Only where the picture was scaled down. */
  dpi?: number;
}

function place(pixels: Size, { width, height, turns }: Paper): Placement {
  const page = turns && pixels.width > pixels.height ? { width: height, height: width } : { width, height };
  const scale = Math.min(page.width / pixels.width, page.height / pixels.height, POINTS_PER_INCH / SCREEN_DPI);
  return { page, picture: { width: pixels.width * scale, height: pixels.height * scale } };
}

/** One picture on its way to a page of a PDF. */
export class PhotoPage {
  readonly #step: PictureStep;
  readonly #pixels: Size;
  readonly #placement: Placement;
  #best?: Promise<Encoded>;
  #stroke?: Promise<number | null>;

  /** `input` is a picture that sharp reads, and `origin` the format of the user's file. */
  constructor(
    workspace: Workspace,
    input: StagedFile,
    private readonly origin: string,
    options: ConvertOptions,
    paper: Paper,
  ) {
    const facts = factsOf("picture", input);
    this.#step = { workspace, input, target: formatOf("pdf"), options: withoutEnlarging(facts, options) };
    this.#pixels = resultSize(facts, this.#step.options);
    this.#placement = place(this.#pixels, paper);
  }

  /** The picture at its full quality. */
  best(): Promise<Encoded> {
    const { quality, cameraRaw } = traitsOf(this.origin);
    this.#best ??= picturesForPdf(this.#step, quality || cameraRaw).then(([path = ""]) => measured(path));
    return this.#best;
  }

  /** A JPEG from level 0, which is just readable, to `TOP_LEVEL`. It is the best picture if that is no larger. */
  async at(level: number): Promise<Encoded> {
    const share = level / TOP_LEVEL;
    const inches = this.#placement.picture.width / POINTS_PER_INCH;
    const dpi = DPI.lowest * (DPI.highest / DPI.lowest) ** share;
    const least = dpi < SAFE_DPI ? await this.#readableWidth() : 0;
    const width = Math.ceil(Math.min(this.#pixels.width, Math.max(dpi * inches, Math.min(least, SAFE_DPI * inches))));
    const quality = Math.round(LOWEST_QUALITY + (HIGHEST_QUALITY - LOWEST_QUALITY) * Math.sqrt(share));
    const size = resultSize(this.#pixels, { width });
    const options = { fit: "fill", ...this.#step.options, ...size, quality } as const;
    const pages = [{ path: this.#step.input.path }];
    const [path = ""] = await renderPages({ ...this.#step, options }, pages, { encoding: "jpeg" });
    const [encoded, best] = [await measured(path), await this.best()];
    if (best.size <= encoded.size) return best;
    return width < this.#pixels.width ? { ...encoded, dpi: Math.round(width / inches) } : encoded;
  }

  async toPdf({ path }: Encoded): Promise<StagedFile> {
    const { workspace, input, target, options } = this.#step;
    const written = await putOnPages(this.#step, [path], this.#placement);
    const result = await examineResult(workspace, { path: written, name: input.name, format: "pdf" });
    await verifyPicture({ source: input, results: [result], options }, workspace);
    pictureLosses(factsOf("picture", input), target, options).forEach(workspace.warn);
    return result;
  }

  async #readableWidth(): Promise<number> {
    const { workspace, input, options } = this.#step;
    this.#stroke ??= measureStrokes(workspace, input.facts.format, input.path);
    return readableWidth(await this.#stroke) * (options.crop?.width ?? 1);
  }
}

async function measured(path: string): Promise<Encoded> {
  return { path, size: (await stat(path)).size };
}
