import { ARCHIVE_OPTIONS, EXTRACT_OPTIONS } from "./archives.ts";
import { COMMON_OPTIONS } from "./common.ts";
import type { GivenOptions, OptionDeclarations, OptionDescriptor, ParsedOptions } from "./descriptor.ts";
import { DOCUMENT_OPTIONS } from "./documents.ts";
import { MEDIA_OPTIONS, TRANSCRIBE_OPTIONS } from "./media.ts";
import { COMPRESS_OPTIONS, MERGE_OPTIONS, OCR_OPTIONS } from "./pdf.ts";
import { PICTURE_OPTIONS } from "./pictures.ts";
import { CAPTURE_OPTIONS, YOUTUBE_DOWNLOAD_OPTIONS, YOUTUBE_TRANSCRIPT_OPTIONS } from "./web.ts";

/** These have no defaults here: each engine picks what suits its format. */
export const CONVERT_OPTIONS = {
  ...COMMON_OPTIONS,
  ...PICTURE_OPTIONS,
  ...MEDIA_OPTIONS,
  ...DOCUMENT_OPTIONS,
} as const;

export const TOOL_OPTIONS = {
  convert: {
    target_format: { type: "text", label: "Convert to", example: "pdf", required: true },
    ...CONVERT_OPTIONS,
  },
  compress: COMPRESS_OPTIONS,
  ocr: OCR_OPTIONS,
  merge: MERGE_OPTIONS,
  archive: ARCHIVE_OPTIONS,
  extract: EXTRACT_OPTIONS,
  capture: CAPTURE_OPTIONS,
  transcribe: TRANSCRIBE_OPTIONS,
  "youtube-transcript": YOUTUBE_TRANSCRIPT_OPTIONS,
  "youtube-download": YOUTUBE_DOWNLOAD_OPTIONS,
} as const satisfies Record<string, OptionDeclarations>;

export type ToolName = keyof typeof TOOL_OPTIONS;
export const TOOL_NAMES = Object.keys(TOOL_OPTIONS) as ToolName[];

export type ToolOptions<Name extends ToolName> = GivenOptions<(typeof TOOL_OPTIONS)[Name]>;
export type ParsedToolOptions<Name extends ToolName> = ParsedOptions<(typeof TOOL_OPTIONS)[Name]>;
export type ConvertOptions = GivenOptions<typeof CONVERT_OPTIONS>;
export type ConvertOptionName = keyof typeof CONVERT_OPTIONS;

export function describeOptions(tool: ToolName): OptionDescriptor[] {
  const declarations: OptionDeclarations = TOOL_OPTIONS[tool];
  return Object.entries(declarations).map(([name, declaration]) => ({ name, ...declaration }));
}
