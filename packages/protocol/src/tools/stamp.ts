import { COMMON_OPTIONS } from "../options/common.ts";
import { choices } from "../options/descriptor.ts";
import { LETTERING_OPTIONS } from "../options/lettering.ts";
import type { ToolDefinition } from "./definition.ts";

export const stamp = {
  name: "stamp",
  summary: "put a watermark, page numbers or a picture on a PDF",
  inputs: { kind: "files", min: 1, max: 2 },
  outputs: { count: "one", format: { from: "fixed", id: "pdf" } },
  options: {
    text: { type: "text", label: "Text", help: "{page} becomes the page's number, and {pages} the last number." },
    start: {
      type: "integer",
      label: "First number",
      help: "Counts the stamped pages from this number. Without it, each page has its own number.",
      min: 0,
      max: 999_999_999_999,
    },
    digits: { type: "integer", label: "Digits", help: "Pads the page's number with zeros.", min: 1, max: 12 },
    position: {
      type: "choice",
      label: "Position",
      choices: choices({
        "top-left": "Top left",
        "top-center": "Top centre",
        "top-right": "Top right",
        "center-left": "Centre left",
        center: "Centre",
        "center-right": "Centre right",
        "bottom-left": "Bottom left",
        "bottom-center": "Bottom centre",
        "bottom-right": "Bottom right",
      }),
    },
    box: { type: "box", label: "Box", help: "The stamp is fitted into this part of the page." },
    tile: { type: "boolean", label: "Repeat across the page" },
    mirror: { type: "boolean", label: "Facing pages", help: "Swaps left and right on even pages." },
    margin: { type: "number", label: "Margin", min: 0, max: 500, unit: "pt" },
    pages: COMMON_OPTIONS.pages,
    opacity: { type: "number", label: "Opacity", min: 0, max: 1 },
    angle: { type: "number", label: "Angle", help: "45 rises to the right.", min: -360, max: 360, unit: "°" },
    scale: { type: "number", label: "Scale", help: "1 is the largest stamp that fits the page.", min: 0.02, max: 1 },
    ...LETTERING_OPTIONS,
    password: COMMON_OPTIONS.password,
  },
} as const satisfies ToolDefinition;
