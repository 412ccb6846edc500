import { COMMON_OPTIONS } from "../options/common.ts";
import { choices } from "../options/descriptor.ts";
import type { ToolDefinition } from "./definition.ts";

const PERMISSIONS = choices({
  print: "Print",
  copy: "Copy text and pictures",
  edit: "Edit",
  annotate: "Comment",
  fill: "Fill in forms",
  assemble: "Add, remove and rotate pages",
});

export const protect = {
  name: "protect",
  summary: "give PDFs a password and restrictions",
  inputs: { kind: "file" },
  outputs: { count: "one", format: { from: "fixed", id: "pdf" } },
  options: {
    new_password: { type: "text", label: "New password", help: "Needed to open the result.", secret: true },
    allow: {
      type: "choices",
      label: "Allow",
      help: "What a reader may do.",
      choices: PERMISSIONS,
      default: PERMISSIONS.map(({ value }) => value),
    },
    owner_password: {
      type: "text",
      label: "Owner's password",
      help: "Opens the result without its restrictions. Without it, no password does.",
      secret: true,
    },
    password: COMMON_OPTIONS.password,
  },
} as const satisfies ToolDefinition;
