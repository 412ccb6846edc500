import type { ConvertOptions } from "@filewright/protocol";
import type { Traits } from "../traits.ts";

export const SHARP_WRITES = ["jpeg", "png", "gif", "tiff", "webp"];

/** One page of a file that sharp reads, or a whole animation. */
export interface Sheet {
  path: string;
  /** From 0. */
  page?: number;
}

export interface Drawing {
  /** One of `SHARP_WRITES`. */
  encoding: string;
  /** The format that the user asked for, and what it holds. It differs where another program does the last step. */
  target: string;
  traits: Traits;
  options: ConvertOptions;
  /** `draft` is lossless and quick, for another program to read. `smallest` spends time on size. */
  effort?: "draft" | "smallest";
  /** A stored pixel's width over its height. Without it, each sheet's own densities decide. */
  pixelAspect?: number;
}

interface Request {
  /** Named in the refusal, if the file turns out to be damaged. */
  sourceFormat: string;
  megapixels: number;
}

export interface DescribeRequest extends Request {
  task: "describe";
  path: string;
}

export interface TiffPagesRequest extends Pick<Request, "sourceFormat"> {
  task: "tiff-pages";
  path: string;
  count: number;
}

export interface LocationRequest extends Pick<Request, "sourceFormat"> {
  task: "remove-location";
  path: string;
}

export interface StrokeRequest extends Pick<Request, "sourceFormat"> {
  task: "stroke-width";
  path: string;
}

export interface ContrastRequest extends Pick<Request, "sourceFormat"> {
  task: "contrast";
  sheet: Sheet;
}

/** Steps of 255 between the lightest and the darkest spot of a thumbnail, laid on each of two grounds. */
export interface Contrast {
  onWhite: number;
  onBlack: number;
}

export interface DrawRequest extends Request, Drawing {
  task: "draw";
  sheets: Sheet[];
}
