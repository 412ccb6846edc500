import { COMMON_OPTIONS } from "../options/common.ts";
import { choices } from "../options/descriptor.ts";
import type { ToolDefinition } from "./definition.ts";

export const compress = {
  name: "compress",
  summary: "make PDFs, pictures, video, sound and Office files smaller",
  inputs: { kind: "file" },
  outputs: { count: "one", format: { from: "input" } },
  options: {
    level: {
      type: "choice",
      label: "Compression",
      choices: choices({ low: "Light", medium: "Balanced", high: "Strong" }),
      default: "medium",
    },
    max_bytes: { type: "integer", label: "Target size", min: 1, max: 2 ** 40, unit: "bytes" },
    password: COMMON_OPTIONS.password,
  },
  warnings: {
    already_compact: {
      label: "Cannot be made smaller",
      message: "This file could not be made smaller at this level, so it is unchanged.",
    },
    format_changed: {
      label: "Changes the format",
      message: "{from} files cannot be compressed in their own format, so the result is {to}.",
    },
    target_size_missed: {
      label: "Misses the target size",
      message: "The file could not be brought down to {max_bytes} bytes and stay legible. The result has {size} bytes.",
      visitorText: "The file could not be brought down to {max_kb} kB and stay legible. The result has {size_kb} kB.",
    },
  },
} as const satisfies ToolDefinition;
