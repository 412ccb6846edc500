import type { GivenOptions, OptionDescriptor, ParsedOptions } from "../options/descriptor.ts";
import { archive } from "./archive.ts";
import { capture } from "./capture.ts";
import { compress } from "./compress.ts";
import { convert } from "./convert.ts";
import type { ToolDefinition } from "./definition.ts";
import { extract } from "./extract.ts";
import { fill } from "./fill.ts";
import { merge } from "./merge.ts";
import { ocr } from "./ocr.ts";
import { organize } from "./organize.ts";
import { prepare } from "./prepare.ts";
import { protect } from "./protect.ts";
import { redact } from "./redact.ts";
import { repair } from "./repair.ts";
import { split } from "./split.ts";
import { stamp } from "./stamp.ts";
import { transcribe } from "./transcribe.ts";
import { unlock } from "./unlock.ts";
import { youtubeDownload } from "./youtube-download.ts";
import { youtubeTranscript } from "./youtube-transcript.ts";

/** Every tool, under its name in camelCase. Each entry becomes a method of the SDK, with the comment that it has here. */
export const TOOL_DEFINITIONS = {
  /** Converts a file to the format `to`. */
  convert,
  /** Makes a PDF, PNG or JPEG smaller. */
  compress,
  /** Makes a scan or picture searchable. */
  ocr,
  /** Joins PDFs, pictures and documents into one PDF, in order. */
  merge,
  /** Puts text, page numbers or a picture on the pages of a PDF. The picture is the second file. */
  stamp,
  /** Fills in a PDF form, and adds text and pictures anywhere. The pictures follow the PDF. */
  fill,
  /** Cuts a PDF into several: by ranges, by a count of pages, at its bookmarks or by size. */
  split,
  /** Orders, rotates, repeats and removes the pages of one or several PDFs. */
  organize,
  /** Encrypts a PDF with a password, and restricts what its readers may do. */
  protect,
  /** Removes a PDF's password and restrictions. */
  unlock,
  /** Recovers the pages of a damaged PDF. The warnings say what was recovered. */
  repair,
  /** Removes words and areas from a PDF, and proves that they are gone. */
  redact,
  /** Makes files fit your rules in one job: it converts, combines, crops, fits a size and makes variants. */
  prepare,
  /** Packs files and folders into an archive. */
  archive,
  /** Gives one result for each file in the archive, named by its path. */
  extract,
  /** Saves a web page as PDF, PNG, JPEG or Markdown. */
  capture,
  /** Turns the speech in audio or video into text or subtitles. */
  transcribe,
  /** Saves the captions of a YouTube video. */
  youtubeTranscript,
  /** Saves a YouTube video, or its sound. */
  youtubeDownload,
};

export type ToolDefinitions = typeof TOOL_DEFINITIONS;
type AnyDefinition = ToolDefinitions[keyof ToolDefinitions];
export type ToolName = AnyDefinition["name"];
type DeclaredOptions = { [Definition in AnyDefinition as Definition["name"]]: Definition["options"] };

export type ToolOptions<Name extends ToolName> = GivenOptions<DeclaredOptions[Name]>;
export type ParsedToolOptions<Name extends ToolName> = ParsedOptions<DeclaredOptions[Name]>;

const ALL = Object.values(TOOL_DEFINITIONS);
const BY_NAME = Object.fromEntries<ToolDefinition>(ALL.map((tool) => [tool.name, tool]));

export const TOOL_NAMES: ToolName[] = ALL.map(({ name }) => name);

export function definitionOf(tool: ToolName): ToolDefinition {
  return BY_NAME[tool] as ToolDefinition;
}

/** The least and the most files that one job of the tool takes. */
export function inputCountOf(tool: ToolName): { min: number; max: number } {
  const { inputs } = definitionOf(tool);
  if (inputs.kind === "files") return inputs;
  return inputs.kind === "file" ? { min: 1, max: 1 } : { min: 0, max: 0 };
}

export function describeOptions(tool: ToolName): OptionDescriptor[] {
  return Object.entries(definitionOf(tool).options).map(([name, declaration]) => ({ name, ...declaration }));
}
