import { stat } from "node:fs/promises";
import type { ConvertOptions } from "@filewright/protocol";
import { formatOf } from "@filewright/protocol/catalogue";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { readableWidth } from "@filewright/protocol/rules/picture/fit-picture";
import { resultSize, type Size } from "@filewright/protocol/rules/picture/geometry";
import { pictureLosses } from "@filewright/protocol/rules/picture/losses";
import type { Placement } from "@filewright/protocol/rules/picture/paper";
import { withoutEnlarging } from "@filewright/protocol/rules/prepare/goal";
import { type EncodedPhoto, type Paper, place, settingAt } from "@filewright/protocol/rules/prepare/photo-pages";
import { examineResult } from "../../families/examine.ts";
import { factsOf, type StagedFile } from "../../families/facts.ts";
import { picturesForPdf, putOnPages } from "../../families/picture/engines/img2pdf/client.ts";
import { measureStrokes } from "../../families/picture/engines/sharp/client.ts";
import { renderPages } from "../../families/picture/pipeline/render.ts";
import type { PictureStep } from "../../families/picture/pipeline/step.ts";
import { verifyPicture } from "../../families/picture/verify/index.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";

export interface Encoded extends EncodedPhoto {
  path: string;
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

  async at(level: number): Promise<Encoded> {
    const { size, quality, dpi } = await settingAt(level, this.#pixels, this.#placement, () => this.#readableWidth());
    const options = { fit: "fill", ...this.#step.options, ...size, quality } as const;
    const pages = [{ path: this.#step.input.path }];
    const [path = ""] = await renderPages({ ...this.#step, options }, pages, { encoding: "jpeg" });
    return { ...(await measured(path)), dpi };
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
