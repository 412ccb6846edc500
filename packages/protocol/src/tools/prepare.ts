import type { GivenOptions } from "../options/descriptor.ts";
import { CONVERT_OPTIONS } from "./convert.ts";
import type { ToolDefinition } from "./definition.ts";
import { merge } from "./merge.ts";

const { password, ...RESULT_OPTIONS } = CONVERT_OPTIONS;

/** What one result must be like. */
const RULES = {
  target_format: { type: "text", label: "Convert to", help: "Without it, a file keeps its format.", example: "pdf" },
  max_bytes: { type: "integer", label: "Largest size", min: 1, max: 2 ** 40, unit: "bytes" },
  remove_password: {
    type: "boolean",
    label: "Remove the password",
    help: "A PDF result opens without a password, for a receiver who does not know it.",
  },
  ...RESULT_OPTIONS,
} as const;

export type PrepareRules = GivenOptions<typeof RULES>;

export const prepare = {
  name: "prepare",
  summary: "make files fit rules for format, shape and size",
  inputs: { kind: "files", min: 1, max: 100 },
  outputs: { count: "one", format: { from: "option", option: "target_format" } },
  options: {
    ...RULES,
    combine: { type: "boolean", label: "Combine into one file" },
    variants: {
      type: "map",
      label: "Variants",
      help: "One result for each name. Its options replace the common ones, and cannot include passwords or combine.",
      item: { type: "object", label: "Variant", fields: RULES },
      limit: 16,
      names: "[A-Za-z0-9][A-Za-z0-9_@.-]{0,39}",
      example: '{"large": {"width": 1200}, "small": {"width": 300}}',
    },
    password,
    passwords: merge.options.passwords,
  },
} as const satisfies ToolDefinition;
