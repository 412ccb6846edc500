import type { ToolName } from "@filewright/protocol";
import type { OptionValues, Result, RunOptions, Source, ToolOptions } from "./types.ts";

type Options<Tool extends ToolName> = ToolOptions<Tool> & RunOptions;
type UrlOptions<Tool extends ToolName> = Omit<ToolOptions<Tool>, "url"> & RunOptions;

/** Each method uploads, runs one job and resolves with its results. Aborting the signal cancels the job. */
export interface Tools {
  convert(file: Source, options: Options<"convert">): Promise<Result>;
  /** Makes a PDF, PNG or JPEG smaller. */
  compress(file: Source, options?: Options<"compress">): Promise<Result>;
  /** Makes a scan or picture searchable. */
  ocr(file: Source, options?: Options<"ocr">): Promise<Result>;
  /** Joins PDFs, pictures and documents into one PDF, in order. */
  merge(files: Iterable<Source>, options?: Options<"merge">): Promise<Result>;
  archive(files: Iterable<Source>, options?: Options<"archive">): Promise<Result>;
  /** Gives one result for each file in the archive, named by its path. */
  extract(file: Source, options?: Options<"extract">): Promise<Result>;
  /** Saves a web page as PDF, PNG or JPEG. */
  capture(url: string, options?: UrlOptions<"capture">): Promise<Result>;
  transcribe(file: Source, options?: Options<"transcribe">): Promise<Result>;
  youtubeTranscript(url: string, options?: UrlOptions<"youtube-transcript">): Promise<Result>;
  youtubeDownload(url: string, options?: UrlOptions<"youtube-download">): Promise<Result>;
  /** Any tool by name, for code that builds options from descriptors. */
  run(tool: ToolName, inputs: Source[], options?: OptionValues & RunOptions): Promise<Result>;
}

export function createTools(run: (tool: ToolName, inputs: Source[], options?: object) => Promise<Result>): Tools {
  const onFile = (tool: ToolName) => (file: Source, options?: object) => run(tool, [file], options);
  const onFiles = (tool: ToolName) => (files: Iterable<Source>, options?: object) => run(tool, [...files], options);
  const onUrl = (tool: ToolName) => (url: string, options?: object) => run(tool, [], { ...options, url });
  return {
    run,
    convert: onFile("convert"),
    compress: onFile("compress"),
    ocr: onFile("ocr"),
    merge: onFiles("merge"),
    archive: onFiles("archive"),
    extract: onFile("extract"),
    capture: onUrl("capture"),
    transcribe: onFile("transcribe"),
    youtubeTranscript: onUrl("youtube-transcript"),
    youtubeDownload: onUrl("youtube-download"),
  };
}
