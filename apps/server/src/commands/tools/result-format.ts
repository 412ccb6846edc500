import type { OptionDescriptor, ToolName } from "@filewright/protocol";
import { describeOptions, findFormat, splitName } from "@filewright/protocol/catalogue";
import type { Invocation } from "./declare.ts";

/** One spelling for each format, such as `jpg` for `JPEG`. */
const usualExtension = (spelling: string): string => findFormat(spelling)?.extensions[0] ?? spelling.toLowerCase();

export const extensionOf = (name: string): string => usualExtension(splitName(name).extension);

const formatOption = (tool: ToolName): OptionDescriptor | undefined =>
  describeOptions(tool).find(({ name }) => name === "format");

/** The extension that the result of this input will have. An archive's files can have any. */
export function resultExtension({ tool, options }: Invocation, input = ""): string | undefined {
  if (tool === "extract") return undefined;
  if (tool === "compress") return extensionOf(input);
  return usualExtension(String(options.target_format ?? options.format ?? formatOption(tool)?.default ?? "pdf"));
}

/** `archive photos --save-as photos.7z` needs no `--format`. */
export function impliedFormat({ tool, takes, flags: { saveAs, name } }: Invocation): string | undefined {
  const option = formatOption(tool);
  const wanted = extensionOf(saveAs || (takes === "all" && name) || "");
  return option?.type === "choice"
    ? option.choices.find(({ value }) => usualExtension(value) === wanted)?.value
    : undefined;
}
