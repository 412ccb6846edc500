// The manual's pages that are made from the declarations. A test compares the files with these; `npm run docs` rewrites them.
import type { FormatInfo } from "@filewright/protocol";
import {
  describeOptions,
  FORMAT_GROUPS,
  TOOL_DEFINITIONS,
  TOOL_NAMES,
  type ToolDefinition,
  WARNINGS,
} from "@filewright/protocol/catalogue";
import { ENGINES } from "../apps/server/src/families/engines.ts";
import { Planner } from "../apps/server/src/tools/convert/planner.ts";
import { listFormats } from "../apps/server/src/tools/formats-reply.ts";

const NOTICE = "This page is made from the declarations by `npm run docs`.";

function table(columns: string[], rows: string[][]): string {
  const lines = [columns, columns.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`).join("\n");
}

const page = (...blocks: string[]): string => `${blocks.join("\n\n")}\n`;
const code = (names: string[]): string => names.map((name) => `\`${name}\``).join(", ");

export function formatsPage(): string {
  const formats = listFormats(new Planner(ENGINES));
  const written = new Set(formats.flatMap(({ targets }) => targets));
  const proved = formats.filter(({ unproved }) => !unproved);
  const row = ({ id, name, extensions, targets }: FormatInfo): string[] => {
    const groups = FORMAT_GROUPS.filter((group) =>
      formats.some((one) => one.group === group && targets.includes(one.id)),
    );
    return [
      code([id]),
      name,
      extensions.join(", "),
      written.has(id) ? "yes" : "no",
      `${targets.length}: ${groups.join(", ")}`,
    ];
  };
  return page(
    "# Formats",
    `${proved.length} formats, ${proved.filter(({ id }) => written.has(id)).length} of which can also be written. ` +
      "A format counts when `npm run test:formats` converts a real file of it and checks the content. " +
      "`GET /api/formats` lists each format's targets on your installation, and `filewright formats FILE` those of one file.",
    NOTICE,
    ...FORMAT_GROUPS.flatMap((group) => [
      `## ${group.charAt(0).toUpperCase()}${group.slice(1)}`,
      table(
        ["Id", "Name", "Extensions", "Written", "Targets"],
        proved.filter((format) => format.group === group).map(row),
      ),
    ]),
    "## Accepted but unproved",
    "An engine reads these, but no test converts a real file of them, and they are not counted.",
    `${code(formats.filter(({ unproved }) => unproved).map(({ id }) => id))}.`,
  );
}

export function enginesPage(): string {
  const rows = ENGINES.map(({ id, name, licence, needs: { pip = [], pipLatest = [], programs = [] } }) => {
    const packages = [...pip, ...pipLatest].map((requirement) => requirement.replace(/[=>[].*/, ""));
    return [code([id]), name, licence, [...new Set([...programs, ...packages])].join(", ")];
  });
  return page(
    "# Engines and their licences",
    "Filewright's own code is under the MIT licence. The engines are not part of it: `filewright setup` installs them " +
      "from Debian and PyPI, and they run as separate programs. Some are under the GPL or the AGPL, and UnRAR is free " +
      "to run but not open source. Read their terms before you distribute an image that holds them, or change one that " +
      "you offer as a service. FFmpeg's codecs may be under patents where you live.",
    "A missing engine removes its formats and tools. `/api/health` and `filewright doctor` name it by its id, " +
      "and [set-up](self-hosting.md#what-set-up-does) says why it could not be installed.",
    NOTICE,
    table(["Id", "Engine", "Licence", "Programs and Python packages"], rows),
  );
}

function describeInputs({ inputs }: ToolDefinition): string {
  if (inputs.kind !== "files") return inputs.kind === "file" ? "a file" : "a URL";
  const count = `${inputs.min > 0 ? `${inputs.min} to` : "up to"} ${inputs.max.toLocaleString("en")} files`;
  return inputs.paths ? `${count}, with their paths` : count;
}

function describeOutputs({ outputs: { count, format, paths } }: ToolDefinition): string {
  const parts = [
    count === "one" ? "a file" : "files",
    format.from === "fixed" && `as ${format.id.toUpperCase()}`,
    format.from === "input" && "in the input's format",
    format.from === "option" && `as ${code([format.option])} says`,
    paths && "named by their paths",
  ];
  return parts.filter(Boolean).join(" ");
}

export function toolsPage(): string {
  const rows = Object.entries<ToolDefinition>(TOOL_DEFINITIONS).map(([method, tool]) => [
    `[${code([tool.name])}](options.md#${tool.name})`,
    tool.summary,
    describeInputs(tool),
    describeOutputs(tool),
    code([method]),
  ]);
  return page(
    "# Tools",
    "A tool has the same name in [the API](api.md), in [the command](command.md) (`filewright NAME`) and as " +
      '[a widget](embedding.md#tools) (`<ToolWidget tool="NAME" />` or `<filewright-NAME>`). Each name links to its options. ' +
      "A conversion gives several files where the target cannot contain all pages or sheets.",
    NOTICE,
    table(["Tool", "Use it to", "A job takes", "It gives", "SDK method"], rows),
  );
}

export function optionsPage(): string {
  const tools = TOOL_NAMES.flatMap((tool) => {
    const rows = describeOptions(tool).map((option) => {
      const steps = "step" in option && option.step ? `, in steps of ${option.step}` : "";
      const range = "min" in option && `${option.min} to ${option.max} ${option.unit ?? ""}`.trim() + steps;
      const box = option.type === "box" && "`{left, top, width, height}`, in fractions from 0 to 1";
      const limit = "limit" in option && `up to ${option.limit} items, such as \`${option.example}\``;
      const choices = "choices" in option && code(option.choices.map(({ value }) => value));
      const example = "example" in option && option.example && `such as \`${option.example}\``;
      const fallback = option.required ? "required" : String(option.default ?? "");
      return [
        code([option.name]),
        `${option.label}. ${option.help ?? ""}`.trim(),
        range || box || limit || choices || example || option.type,
        fallback,
      ];
    });
    return [`## ${tool}`, table(["Option", "Meaning", "Values", "Default"], rows)];
  });
  return page(
    "# Options and warnings",
    "These are the names on the wire. The SDK writes them in camel case, and the command with hyphens. " +
      "An option that does not apply to a conversion is ignored, with the warning `option_ignored`. " +
      "`pages`, `crop`, `trim_start` and `trim_end` are refused instead, since the result would hold more than was asked for.",
    NOTICE,
    ...tools,
    "## Warnings",
    'A warning names what this file lost. One with `level: "note"` names what every file of the pair loses.',
    table(
      ["Code", "Level", "Message"],
      Object.entries(WARNINGS).map(([name, one]) => [code([name]), ("level" in one && one.level) || "", one.message]),
    ),
  );
}
