import type { ConvertOptions } from "@filewright/protocol";
import { findFormat, formatOf, type ParsedToolOptions, type PrepareRules } from "@filewright/protocol/catalogue";
import { traitsOf } from "@filewright/protocol/rules/picture/facts";
import { frameOf, type Size } from "@filewright/protocol/rules/picture/geometry";
import { formatBytes, ServiceError } from "../../errors.ts";
import type { Facts } from "../../families/facts.ts";
import type { Conversion } from "../draft.ts";

export interface Variant {
  /** Left out if the job has no variants. */
  name?: string;
  rules: PrepareRules;
}

/** What one file must become. */
export interface Goal extends Conversion {
  maxBytes: number;
}

export function variantsOf(options: ParsedToolOptions<"prepare">): Variant[] {
  const { variants, combine, password: _, passwords: __, ...given } = options;
  const common = combine ? { target_format: "pdf", ...given } : given;
  if (!variants) return [{ rules: common }];
  return Object.entries(variants).map(([name, own]) => ({ name, rules: { ...common, ...own } }));
}

export function goalFor(facts: Facts, { target_format, max_bytes, ...options }: PrepareRules): Goal {
  const target = target_format ? (findFormat(target_format)?.id ?? target_format) : facts.format;
  // A host's limit on the length of recordings does not concern other files.
  const { trim_start: _, trim_end: __, ...untimed } = options;
  return { target, maxBytes: max_bytes ?? Number.POSITIVE_INFINITY, options: facts.duration ? options : untimed };
}

/** Whether each page of the file is first made a picture, which then takes all the options of a picture. */
export function goesByPages(facts: Facts, target: string): boolean {
  if (findFormat(target)?.kind !== "raster") return false;
  const { pages, animation } = traitsOf(target);
  if (facts.family === "media") return !(animation && target === "gif");
  return !(pages && (facts.family !== "picture" || facts.pages));
}

/** Lowers the width and height, in the same shape, so that no pixel is enlarged. They go if they change nothing. */
export function withoutEnlarging(facts: Facts, options: ConvertOptions): ConvertOptions {
  if (!facts.width || !facts.height || formatOf(facts.format).kind === "vector") return options;
  const { width, height, fit = "inside", ...rest } = options;
  const frame: Size = frameOf({ width: facts.width, height: facts.height }, options);
  if (!width || !height || fit === "inside") {
    const isSmaller = (width && width < frame.width) || (height && height < frame.height);
    return isSmaller ? { ...rest, ...(width && { width }), ...(height && { height }) } : rest;
  }
  const scale = Math.min(1, (fit === "contain" ? Math.max : Math.min)(frame.width / width, frame.height / height));
  const size = { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
  return size.width === frame.width && size.height === frame.height ? rest : { ...rest, ...size, fit };
}

/** `size` is that of the smallest acceptable result. */
export function cannotFit(maxBytes: number, size: number): ServiceError {
  const max_size = formatBytes(maxBytes);
  const message = `The result cannot be made as small as ${max_size} without losing too much quality. Choose fewer or smaller files.`;
  return new ServiceError("limit_exceeded", message, {
    reason: "cannot_fit",
    limit: "max_bytes",
    max: maxBytes,
    max_size,
    size: Math.ceil(size),
  });
}
