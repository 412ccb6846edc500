import { formatOption } from "../options/common.ts";
import type { ToolDefinition } from "./definition.ts";

export const archive = {
  name: "archive",
  summary: "pack files and folders into an archive",
  // An archive may contain only empty folders.
  inputs: { kind: "files", min: 0, max: 100_000, paths: true },
  outputs: { count: "one", format: { from: "option", option: "format" } },
  options: {
    format: formatOption("zip", {
      zip: "ZIP",
      "7z": "7z",
      tar: "TAR",
      "tar.gz": "TAR.GZ",
      "tar.bz2": "TAR.BZ2",
      "tar.xz": "TAR.XZ",
      "tar.zst": "TAR.ZST",
    }),
    password: { type: "text", label: "Password", help: "For ZIP and 7z.", secret: true },
    paths: { type: "texts", label: "Paths", help: "Where each file goes inside the archive; its name by default." },
    dates: {
      type: "texts",
      label: "Dates",
      help: "When each file was last changed; now by default.",
      pattern: "[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:.]+(?:Z|[+-][0-9]{2}:[0-9]{2})",
      example: "2026-05-01T09:30:00Z",
    },
    modes: {
      type: "texts",
      label: "Permissions",
      help: "Each file's Unix permissions in octal; 644 by default.",
      pattern: "[0-7]{3}",
      example: "755",
    },
    folders: { type: "texts", label: "Empty folders", help: "The paths of folders to add that hold no file." },
  },
} as const satisfies ToolDefinition;
