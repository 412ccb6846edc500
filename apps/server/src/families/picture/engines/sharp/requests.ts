import type { ConvertOptions } from "@filewright/protocol";
import type { PictureSupport } from "@filewright/protocol/catalogue";
import type { Page } from "../../pipeline/step.ts";

export interface RenderSettings {
  /** One of `SHARP_WRITES`. */
  encoding: string;
  /** The format that the user asked for. It differs from `encoding` if another program writes the result. */
  target: string;
  /** What the target supports. */
  traits: PictureSupport;
  options: ConvertOptions;
  /** `lossless` is also quick, for another program to read. `smallest` spends time to reduce the size. */
  effort?: "lossless" | "smallest";
  /** A stored pixel's width over its height. By default, each page's own densities decide. */
  pixelAspect?: number;
}

export type SharpTask =
  | { task: "describe" | "contrast" | "stroke-width" | "remove-location" }
  | { task: "tiff-pages"; count: number }
  | ({ task: "render" } & RenderSettings);

export type SharpRequest = SharpTask & {
  /** Only `render` takes more than one. */
  pages: Page[];
  /** Named in the error if the file is damaged. */
  sourceFormat: string;
  megapixels: number;
};

export type RenderRequest = Extract<SharpRequest, { task: "render" }>;
