import {
  fieldParams,
  findFormat,
  formatOf,
  type ParsedToolOptions,
  type PrepareRules,
  splitName,
  warning,
} from "../../catalogue.ts";
import type { ConvertOptions, Warning } from "../../index.ts";
import type { CommonFacts } from "../common-facts.ts";
import { formatBytes, ServiceError } from "../errors.ts";
import { numberedSuffix, renamed } from "../output-name.ts";
import { traitsOf } from "../picture/facts.ts";
import { frameOf, neededScale, type Size } from "../picture/geometry.ts";

const PAGE_DPI = { usual: 150, max: 1200 };

type Facts = CommonFacts & { family?: string };

interface Variant {
  /** Left out if the job has no variants. */
  name?: string;
  rules: PrepareRules;
}

/** What one file must become. */
export interface Goal {
  /** A format's id. */
  target: string;
  options: ConvertOptions;
  maxBytes: number;
  removesPassword?: boolean;
}

export function variantsOf(options: ParsedToolOptions<"prepare">): Variant[] {
  const { variants, combine, password: _, passwords: __, ...given } = options;
  const common = combine ? { target_format: "pdf", ...given } : given;
  if (!variants) return [{ rules: common }];
  return Object.entries(variants).map(([name, own]) => ({ name, rules: { ...common, ...own } }));
}

export function checkTargets(variants: Variant[]): void {
  const unknown = variants.find(({ rules }) => rules.target_format && !findFormat(rules.target_format));
  if (!unknown) return;
  const to = String(unknown.rules.target_format).slice(0, 40).toUpperCase();
  throw new ServiceError("unsupported_conversion", `The format ${to} is unsupported.`, { to });
}

export function goalFor(facts: Facts, rules: PrepareRules): Goal {
  const { target_format, max_bytes: maxBytes = Number.POSITIVE_INFINITY, remove_password, ...options } = rules;
  const target = target_format ? (findFormat(target_format)?.id ?? target_format) : facts.format;
  // A host's limit on the length of recordings does not concern other files.
  const { trim_start: _, trim_end: __, ...untimed } = options;
  return { target, maxBytes, removesPassword: remove_password, options: facts.duration ? options : untimed };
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

/** Only pictures can be rotated or given another shape. The user would miss either in a video or a document. */
export function ignoredShape(facts: Facts, { target, options }: Goal): Warning[] {
  if (facts.family === "picture" || goesByPages(facts, target)) return [];
  const changesShape = facts.width && options.fit && options.fit !== "inside";
  const ignored = [...(options.rotate ? ["rotate"] : []), ...(changesShape ? ["fit"] : [])];
  return ignored.map((name) => warning("option_ignored", fieldParams("prepare", name)));
}

/** The resolution at which to draw pages again, if those drawn at the usual one have too few pixels for the options. */
export function higherResolution(pages: Partial<Size>[], options: ConvertOptions): number | undefined {
  const scales = pages.map(({ width = 1, height = 1 }) => neededScale({ width, height }, options));
  const scale = scales.reduce((largest, each) => Math.max(largest, each));
  return scale <= 1 || options.resolution ? undefined : Math.min(Math.ceil(PAGE_DPI.usual * scale), PAGE_DPI.max);
}

/** The name of one of an input's `count` results for a variant. */
export function preparedName(
  input: string,
  format: string,
  { variant, index, count }: { variant?: string; index: number; count: number },
): string {
  const stem = variant ? `${splitName(input).stem}-${variant}` : splitName(input).stem;
  return renamed(`${stem}.${format}`, format, numberedSuffix(index, count));
}
