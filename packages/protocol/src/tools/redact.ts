import { COMMON_OPTIONS } from "../options/common.ts";
import type { ToolDefinition } from "./definition.ts";

export const MAX_REDACTED_TEXTS = 500;
export const MAX_TERM_LENGTH = 500;
export const MAX_MATCHES = 10_000;

const PAGE = { type: "integer", label: "Page", min: 1, max: 999_999, required: true } as const;
const BOX = '"page":1,"left":0.1,"top":0.2,"width":0.5,"height":0.05';

function fraction(label: string, min: number, max: number) {
  return { type: "number", label, min, max, required: true } as const;
}

export const redact = {
  name: "redact",
  summary: "remove words and areas from a PDF for good",
  inputs: { kind: "file" },
  outputs: { count: "one", format: { from: "fixed", id: "pdf" } },
  options: {
    texts: {
      type: "list",
      label: "Texts",
      help: "Each is removed wherever it occurs, in any letter case.",
      item: {
        type: "text",
        label: "Text",
        pattern: String.raw`[^\x00]{1,${MAX_TERM_LENGTH}}`,
        example: "Ada Lovelace",
      },
      limit: MAX_REDACTED_TEXTS,
      example: '["Ada Lovelace"]',
      secret: true,
    },
    whole_words: { type: "boolean", label: "Whole words only", help: "Leaves a text that is a part of a longer word." },
    areas: {
      type: "list",
      label: "Areas",
      help: "Each is a box in fractions of its page, as a viewer shows it.",
      item: {
        type: "object",
        label: "Area",
        fields: {
          page: PAGE,
          left: fraction("Left", 0, 1),
          top: fraction("Top", 0, 1),
          width: fraction("Width", 0.0001, 1),
          height: fraction("Height", 0.0001, 1),
        },
      },
      limit: MAX_MATCHES,
      example: `[{${BOX}}]`,
    },
    keep: {
      type: "list",
      label: "Matches to keep",
      help: "Each is the first box of a match that a search gave, with the index of its text.",
      item: {
        type: "object",
        label: "Match",
        // A match may lie outside its page.
        fields: {
          text: { type: "integer", label: "Text", min: 0, max: MAX_REDACTED_TEXTS - 1, required: true },
          page: PAGE,
          left: fraction("Left", -1e6, 1e6),
          top: fraction("Top", -1e6, 1e6),
          width: fraction("Width", 0, 1e6),
          height: fraction("Height", 0, 1e6),
        },
      },
      limit: MAX_MATCHES,
      example: `[{"text":0,${BOX}}]`,
    },
    password: COMMON_OPTIONS.password,
  },
  // A job's record outlives its secrets, so these name a text only by its number.
  warnings: {
    redaction_no_match: {
      label: "A text was not found",
      message: "Nothing was found for these texts, by their number in your list: {numbers}. Check their spelling.",
    },
    redaction_pictures_read: {
      label: "Pictures were searched by OCR",
      message: "Pictures were searched by OCR, which misses handwriting and poor print. Look at these pages: {pages}.",
      level: "note",
    },
    redaction_script_unread: {
      label: "Pictures were not searched",
      message:
        "This server's OCR cannot read the script of these texts, by their number in your list: {numbers}. They may still be in pictures.",
    },
    redaction_attachments_removed: {
      label: "Removes attached files",
      message: "Attached files that hold one of the texts, or that cannot be searched, were removed: {count}.",
    },
    redaction_notes_removed: {
      label: "Removes notes and fields",
      message: "Notes and form fields that reach into an area were removed whole: {count}.",
    },
  },
} as const satisfies ToolDefinition;
