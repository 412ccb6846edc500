import { extname } from "node:path";
import type { ConvertOptions } from "@filewright/protocol";
import { formatOf } from "@filewright/protocol/catalogue";
import { pictureLosses } from "@filewright/protocol/rules/picture/losses";
import { higherResolution } from "@filewright/protocol/rules/prepare/goal";
import { examineResult } from "../../families/examine.ts";
import type { StagedFile } from "../../families/facts.ts";
import { PILLOW_READS, readWithPillow } from "../../families/picture/engines/pillow/client.ts";
import { SHARP_READS } from "../../families/picture/engines/sharp/client.ts";
import { applicable, type Work } from "../draft.ts";

/** One input, unlocked. It keeps what it was converted to, so that the variants share the slow steps. */
export class Source {
  readonly #made = new Map<string, Promise<StagedFile[]>>();

  constructor(
    private readonly work: Work,
    readonly file: StagedFile,
    /** Only if the file needs one. */
    readonly password?: string,
  ) {}

  /** Converts the file, once for each target and the options that apply to it. */
  convert(target: string, given: ConvertOptions): Promise<StagedFile[]> {
    const { workspace, converter } = this.work;
    const all = { ...given, ...(this.password && { password: this.password }) };
    const options = applicable(converter, this.file.facts, { target, options: all });
    return this.#once([target, options], () => converter.convert(workspace, this.file, target, options));
  }

  /** The selected pages, each as a picture that is quick to read and has all the pixels that the options need. */
  async pictures(options: ConvertOptions): Promise<StagedFile[]> {
    const { facts } = this.file;
    const { width, height, fit, crop, rotate, quality, background, ...reading } = options;
    if (facts.family !== "picture") return this.#renderPages(reading, options);
    const isReadAsItIs = facts.frames > 1 || formatOf(facts.format).kind === "vector";
    if (!facts.pages && (isReadAsItIs || SHARP_READS.includes(facts.format))) return [this.file];
    if (!PILLOW_READS.includes(facts.format)) return this.convert("png", reading);
    return this.#once([reading.pages, reading.keep_metadata], () => this.#decode(reading));
  }

  async #renderPages(reading: ConvertOptions, options: ConvertOptions): Promise<StagedFile[]> {
    const pages = await this.convert("png", reading);
    const resolution = higherResolution(
      pages.map(({ facts }) => facts),
      options,
    );
    return resolution ? this.convert("png", { ...reading, resolution }) : pages;
  }

  /** Quicker than a conversion, since the pictures are not compressed. */
  async #decode(options: ConvertOptions): Promise<StagedFile[]> {
    const { workspace } = this.work;
    const { name, facts } = this.file;
    // What Pillow writes has 8 bits a channel, as a WebP does.
    const target = formatOf("webp");
    if (facts.family === "picture") pictureLosses(facts, target, {}).forEach(workspace.warn);
    const pictures: StagedFile[] = [];
    for (const { path } of await readWithPillow({ input: this.file, target, options, workspace })) {
      pictures.push(await examineResult(workspace, { path, name, format: extname(path).slice(1) }));
    }
    return pictures;
  }

  #once(key: unknown[], make: () => Promise<StagedFile[]>): Promise<StagedFile[]> {
    const text = JSON.stringify(key);
    const made = this.#made.get(text) ?? make();
    this.#made.set(text, made);
    return made;
  }
}
