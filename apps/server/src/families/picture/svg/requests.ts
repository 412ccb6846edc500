import type { Size } from "@filewright/protocol/rules/picture/geometry";

export const OUTPUT = "output";

/** `size` is the SVG's own size, in CSS pixels. */
export type BrowserTask =
  { task: "measure" } | { task: "print"; size: Size; title: string } | { task: "render"; size: Size; pixels: Size };

export type BrowserRequest = BrowserTask & { path: string };
