import { COMMON_OPTIONS } from "./common.ts";
import { choices, type OptionDeclarations } from "./descriptor.ts";

export const ARCHIVE_OPTIONS = {
  format: {
    type: "choice",
    label: "Format",
    choices: choices({
      zip: "ZIP",
      "7z": "7z",
      tar: "TAR",
      "tar.gz": "TAR.GZ",
      "tar.bz2": "TAR.BZ2",
      "tar.xz": "TAR.XZ",
      "tar.zst": "TAR.ZST",
    }),
    default: "zip",
  },
  password: { type: "text", label: "Password", help: "For ZIP and 7z.", secret: true },
  paths: { type: "texts", label: "Paths", help: "Where each file goes inside the archive; its name by default." },
  folders: { type: "texts", label: "Empty folders", help: "The paths of folders to add that hold no file." },
} as const satisfies OptionDeclarations;

export const EXTRACT_OPTIONS = {
  password: COMMON_OPTIONS.password,
  encoding: { ...COMMON_OPTIONS.encoding, label: "Encoding of names", example: "shift_jis" },
} as const satisfies OptionDeclarations;
