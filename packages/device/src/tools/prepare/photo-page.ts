import type { ConvertOptions } from "@filewright/protocol";
import { formatOf } from "@filewright/protocol/catalogue";
import { readableWidth } from "@filewright/protocol/rules/picture/fit-picture";
import { resultSize, type Size } from "@filewright/protocol/rules/picture/geometry";
import type { Placement } from "@filewright/protocol/rules/picture/paper";
import { withoutEnlarging } from "@filewright/protocol/rules/prepare/goal";
import { type EncodedPhoto, type Paper, place, settingAt } from "@filewright/protocol/rules/prepare/photo-pages";
import { pictureConversions } from "../../families/picture/conversions.ts";
import { type Page, readPages } from "../../families/picture/headers/index.ts";
import type { DevicePictureFacts } from "../../families/picture/inspect.ts";
import { asJpeg, bytesOfImage, type PdfImage } from "../../families/picture/pdf/images.ts";
import { imageForPdf } from "../../families/picture/pdf/index.ts";
import type { PdfPage } from "../../families/picture/pdf/write-pdf.ts";
import type { Work } from "./source.ts";

export type EncodedPage = EncodedPhoto & PdfPage;

/** One picture on its way to a page of a PDF. */
export class PhotoPage {
  readonly #options: ConvertOptions;
  readonly #pixels: Size;
  readonly #placement: Placement;
  #best?: Promise<EncodedPage>;
  #stroke?: Promise<number | null>;
  #master?: Promise<{ page: Page; options: ConvertOptions }>;

  constructor(
    private readonly work: Work,
    private readonly page: Page,
    facts: DevicePictureFacts,
    options: ConvertOptions,
    paper: Paper,
  ) {
    this.#options = withoutEnlarging({ ...facts, ...page.shown }, options);
    this.#pixels = resultSize(page.shown, this.#options);
    this.#placement = place(this.#pixels, paper);
    pictureConversions.losses(facts, formatOf("pdf"), this.#options).forEach(work.warn);
  }

  best(): Promise<EncodedPage> {
    this.work.workbench.clear();
    this.#best ??= imageForPdf(this.page, this.#options, this.work.warn).then((image) => this.#placed(image));
    return this.#best;
  }

  async at(level: number): Promise<EncodedPage> {
    this.#master ??= this.#findMaster();
    const { page, options } = await this.#master;
    const { workbench } = this.work;
    const { size, quality, dpi } = await settingAt(level, this.#pixels, this.#placement, async () => {
      this.#stroke ??= workbench.measureStrokes(page);
      return readableWidth(await this.#stroke) * (options.crop?.width ?? 1);
    });
    const fit = options.fit === "cover" || options.fit === "contain" ? options.fit : "fill";
    const { pixels } = await workbench.render(page, "pdf", { ...options, ...size, fit });
    return { ...this.#placed(await asJpeg(pixels, { quality })), dpi };
  }

  /** Each try decodes every photo again. That is ten times as quick from a HEIC's JPEG, unless that has a low quality. */
  async #findMaster(): Promise<{ page: Page; options: ConvertOptions }> {
    const { image } = await this.best();
    const usesJpeg = this.page.format === "heic" && !this.page.hasAlpha && !this.#options.quality;
    return usesJpeg
      ? { page: (await readPages(image.content, "jpeg"))[0], options: {} }
      : { page: this.page, options: this.#options };
  }

  #placed(image: PdfImage): EncodedPage {
    return { ...this.#placement, image, size: bytesOfImage(image) };
  }
}
