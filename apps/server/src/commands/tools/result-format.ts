import type { OptionDescriptor } from "@filewright/protocol";
import { describeOptions, findFormat, splitName } from "@filewright/protocol/catalogue";
import type { Invocation } from "./invocation.ts";

/** One spelling for each format, such as `jpg` for `JPEG`. */
const usualExtension = (spelling: string): string => findFormat(spelling)?.extensions[0] ?? spelling.toLowerCase();

export const extensionOf = (name: string): string => usualExtension(splitName(name).extension);

/** The option that decides the result's format, if the tool has one. */
function formatOption({ tool, outputs: { format } }: Invocation): OptionDescriptor | undefined {
  return format.from === "option" ? describeOptions(tool).find(({ name }) => name === format.option) : undefined;
}

/** The extension that the result of this input will have, if that is known in advance. */
export function resultExtension(invocation: Invocation, input = ""): string | undefined {
  const { format } = invocation.outputs;
  if (format.from === "input") return extensionOf(input);
  if (format.from === "fixed") return usualExtension(format.id);
  const option = formatOption(invocation);
  const chosen = option && (invocation.options[option.name] ?? option.default);
  return chosen ? usualExtension(String(chosen)) : undefined;
}

/** The format that the result's name implies, as options: `archive photos --save-as photos.7z` needs no `--format`. */
export function impliedOptions(invocation: Invocation): Record<string, string> {
  const { saveAs, name } = invocation.flags;
  const option = formatOption(invocation);
  if (option?.type === "text" && saveAs && findFormat(extensionOf(saveAs)))
    return { [option.name]: extensionOf(saveAs) };
  if (option?.type !== "choice") return {};
  const wanted = extensionOf(saveAs || (invocation.inputs.kind === "files" && name) || "");
  const choice = option.choices.find(({ value }) => usualExtension(value) === wanted);
  return choice ? { [option.name]: choice.value } : {};
}
