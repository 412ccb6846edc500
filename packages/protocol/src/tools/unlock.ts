import { COMMON_OPTIONS } from "../options/common.ts";
import type { ToolDefinition } from "./definition.ts";

export const unlock = {
  name: "unlock",
  summary: "remove the password and restrictions of PDFs",
  inputs: { kind: "file" },
  outputs: { count: "one", format: { from: "fixed", id: "pdf" } },
  options: { password: COMMON_OPTIONS.password },
  warnings: {
    pdf_not_protected: {
      label: "Is not protected",
      message: "This PDF has no password and no restrictions, so it is unchanged.",
    },
  },
} as const satisfies ToolDefinition;
