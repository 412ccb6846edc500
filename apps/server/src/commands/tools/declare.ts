import type { OptionDescriptor } from "@filewright/protocol";
import { definitionOf, describeOptions, TOOL_NAMES } from "@filewright/protocol/catalogue";
import { type Command, InvalidArgumentError, Option } from "commander";
import { optionFromText } from "../../jobs/option-from-text.ts";
import type { ToolFlags } from "./invocation.ts";
import { parseShortList, shortListOf } from "./short-lists.ts";

function describeValues(option: OptionDescriptor): string | undefined {
  if ("step" in option && option.step) return `${option.min} to ${option.max}, in steps of ${option.step}`;
  if ("min" in option) return `${option.min} to ${option.max} ${option.unit ?? ""}`.trim();
  if (option.type === "choice") return option.choices.map(({ value }) => value).join(", ");
  if (option.type === "choices") {
    const values = option.choices.map(({ value }) => value).join(", ");
    return `a list with commas${values && ` of ${values}`}${option.default ? "; or none" : ""}`;
  }
  if (option.type === "texts") return "repeat the flag for each, in order";
  if (option.type === "box") return "left,top,width,height in fractions, such as 0.25,0,0.5,1";
  const shortList = shortListOf(option);
  if (shortList) return `such as ${shortList.example}; or JSON`;
  if (option.type === "list" && option.item.type === "text")
    return `repeat the flag, or JSON such as ${option.example}`;
  if ("item" in option) return `JSON, such as ${option.example}`;
  return "example" in option ? `such as ${option.example}` : undefined;
}

/** The first flag sets the value. A boolean option has a second flag, which turns it off. */
function flagsFor(option: OptionDescriptor): [Option, ...Option[]] {
  const name = option.name === "target_format" ? "to" : option.name.replaceAll("_", "-");
  const notes = [describeValues(option), option.default !== undefined && `default: ${option.default}`].filter(Boolean);
  const help = `${option.label}${notes.length > 0 ? ` (${notes.join("; ")})` : ""}. ${option.help ?? ""}`.trim();
  if (option.type === "boolean") {
    return [new Option(`--${name}`, help), new Option(`--no-${name}`, "Turn that off.").hideHelp(!option.default)];
  }
  const flag = new Option(`--${name} <${name === "to" ? "format" : "value"}>`, help)
    .argParser((text: string, earlier: string[] = []) => {
      // Only here does an error become a message about the flag.
      parseShortList(option, [text]);
      return [...earlier, text];
    })
    .makeOptionMandatory(option.required === true);
  // Other users of a machine can see a command's arguments.
  return [option.type === "text" && option.secret ? flag.env(`FILEWRIGHT_${option.name.toUpperCase()}`) : flag];
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number, 1 or more.");
  return Number(text);
}

export function withConnectionFlags(command: Command): Command {
  return command
    .option("--json", "print the outcome as JSON")
    .addOption(new Option("--server <url>", "use this server instead of the engines here").env("FILEWRIGHT_SERVER"))
    .addOption(new Option("--key <key>", "an API key for that server").env("FILEWRIGHT_API_KEY"));
}

export function declareTools(program: Command): void {
  for (const tool of TOOL_NAMES) {
    const { summary, inputs, outputs } = definitionOf(tool);
    const command = program.command(tool).description(summary);
    if (inputs.kind === "url") command.argument("<urls...>", "web addresses, or - for a list on standard input");
    else command.argument("<files...>", "files, folders, or - for standard input");

    const declared = describeOptions(tool)
      .filter(({ type }) => type !== "url")
      .map((option) => ({ option, flags: flagsFor(option) }));
    for (const flag of declared.flatMap(({ flags }) => flags)) command.addOption(flag);

    command.optionsGroup("Running:").option("-o, --out <folder>", "where the results go, or - for standard output");
    if (outputs.count === "one")
      command.addOption(new Option("--save-as <file>", "the path of the only result").conflicts("out"));
    if (inputs.kind !== "url")
      command.option("--name <name>", `what to call ${inputs.kind === "files" ? "the result" : "standard input"}`);
    command.option("-f, --force", "replace files that exist");
    if (inputs.kind !== "files")
      command.option("--parallel <count>", "how many at once (default: one for each core)", parseCount);

    withConnectionFlags(command).action(async (given: string[], flags: ToolFlags) => {
      const values = declared.flatMap(({ option, flags: [flag] }) => {
        const value: string[] | boolean | undefined = command.getOptionValue(flag.attributeName());
        return value === undefined
          ? []
          : [
              [
                option.name,
                Array.isArray(value) ? (parseShortList(option, value) ?? optionFromText(option, value)) : value,
              ],
            ];
      });
      const { runTool } = await import("./run-tool.ts");
      await runTool({ tool, inputs, outputs, given, options: Object.fromEntries(values), flags });
    });
  }
}
