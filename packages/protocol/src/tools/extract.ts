import { COMMON_OPTIONS } from "../options/common.ts";
import type { ToolDefinition } from "./definition.ts";

export const extract = {
  name: "extract",
  summary: "unpack archives, and save the attachments of mails",
  inputs: { kind: "file" },
  outputs: { count: "many", format: { from: "content" }, paths: true },
  options: {
    password: COMMON_OPTIONS.password,
    encoding: { ...COMMON_OPTIONS.encoding, label: "Encoding of names", example: "shift_jis" },
  },
} as const satisfies ToolDefinition;
