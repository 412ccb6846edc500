import type { ConvertOptionName, ConvertOptions, Warning } from "@filewright/protocol";
import type { Format } from "@filewright/protocol/catalogue";
import type { CommonFacts } from "@filewright/protocol/rules/common-facts";
import type { ServiceError } from "@filewright/protocol/rules/errors";
import type { Chapter, MediaPreview, PageSize, TextLine } from "@filewright/sdk";
import type { FileTypeResult } from "file-type/core";

/** What is known of a file before a library has opened it. */
export interface Sample {
  /** Its first 4 KiB, read as Latin-1. */
  start: string;
  /** What the `file-type` library detected. */
  magic: FileTypeResult | undefined;
  extension: string;
}

/** An inspected file. It is copied between the page and Workers, so its facts are plain data. */
export interface KnownFile<Facts extends CommonFacts = CommonFacts> {
  content: Blob;
  name: string;
  facts: Facts;
}

/** What a job will take. It is estimated from the facts, before any work. */
export interface Cost {
  /** On one core of an ordinary laptop. */
  seconds: number;
  /** The most bytes in memory at once. */
  memory: number;
  /** A server's result would be better: it would keep more, or be clearly smaller. */
  isWorse?: boolean;
}

export interface Reporter {
  progress(fraction: number): void;
  warn(warning: Warning): void;
}

/** How to show a file. The page makes a URL for `content`. */
export type Look =
  | { kind: "pages"; pages: PageSize[]; chapters: Chapter[] }
  | (Omit<MediaPreview, "name" | "url"> & { content: Blob })
  | { kind: "none" };

export interface Conversions<Facts extends CommonFacts> {
  /** What this browser can make of a format. It must not load a codec. */
  targets(format: string): string[] | Promise<string[]>;
  /** The options that it honours for this pair. */
  options(format: string, target: Format): ConvertOptionName[];
  /** Why this file cannot become a target that its format can. */
  refusal?(
    facts: Facts,
    target: Format,
    options?: ConvertOptions,
  ): ServiceError | undefined | Promise<ServiceError | undefined>;
  losses(facts: Facts, target: Format, options: ConvertOptions): Warning[];
  /** Throws `needsServer` if these options cannot be honoured here. */
  cost(file: KnownFile<Facts>, target: Format, options: ConvertOptions): Cost | Promise<Cost>;
  /** Returns verified results with their download names. The caller warns of `losses`. */
  convert(file: KnownFile<Facts>, target: Format, options: ConvertOptions, reporter: Reporter): Promise<File[]>;
}

/** All that the Worker knows of one kind of file. Codecs are loaded with `import("../../libraries/<name>.ts")`. */
export interface Family<Facts extends CommonFacts = CommonFacts> {
  /** The ids of the formats that it reads. */
  formats: string[];
  recognise(sample: Sample): string | undefined;
  /**
   * Reads headers, and may correct the format. A protected file without its password gives `locked`.
   * Throws `damaged_file`, `wrong_password` or `needsServer`.
   */
  inspect(content: Blob, format: string, password?: string): Promise<Facts>;
  conversions?: Conversions<Facts>;
  /** At most 320 pixels on a side. */
  thumbnail?(file: KnownFile<Facts>): Promise<Blob | undefined>;
  look?(file: KnownFile<Facts>, password?: string): Promise<Look>;
  /** `key` is the same for all pages of one preview, so that the document can stay open. */
  drawPage?(file: KnownFile<Facts>, request: PageRequest & { width: number }): Promise<Blob>;
  readPage?(file: KnownFile<Facts>, request: PageRequest): Promise<TextLine[]>;
}

export interface PageRequest {
  key: string;
  /** From 1. */
  page: number;
  password?: string;
}
