import { warning } from "@filewright/protocol/catalogue";
import { damagedFile } from "../../errors.ts";
import { PICTURELESS, WORD_PACKAGES } from "../../families/document/formats.ts";
import { readablePath, withTextBoxesInline } from "../../families/document/reader.ts";
import { titleOf } from "../../families/document/title.ts";
import { factsOf } from "../../families/facts.ts";
import { sourcePath } from "../../paths.ts";
import type { Step, StepOutput } from "../engine.ts";
import { writeReferenceDocument } from "./reference-document.ts";

/** Where Pandoc's name for a format is not ours. */
const READERS: Record<string, string> = {
  md: "gfm+tex_math_dollars+definition_lists",
  tex: "latex",
  ...Object.fromEntries(WORD_PACKAGES.map((id) => [id, "docx"])),
};
const WRITERS: Record<string, string> = { md: "gfm+tex_math_dollars", txt: "plain", tex: "latex", docbook: "docbook5" };
const STANDALONE = ["html", "tex", "docbook", "ipynb"];
/** These readers follow no link or include. The others run apart, with Pandoc's own sandbox on. */
const SELF_CONTAINED = ["md", "ipynb", "epub", ...WORD_PACKAGES];
/** Its statuses for input that it cannot parse or decode. */
const UNREADABLE = [64, 65, 92];
/** A larger nursery than the default halves the time that long documents spend collecting garbage. */
const PANDOC = ["pandoc", "+RTS", "-A32m", "-RTS"];

async function runPandoc({ input, target, workspace }: Step, args: string[]): Promise<string> {
  const env = { FALLBACK_TITLE: titleOf(input), SOURCE_FORMAT: input.facts.format, PICTURES: picturePolicy(target.id) };
  const { status, stdout } = await workspace.run([...PANDOC, ...args], { env, accept: [0, ...UNREADABLE] });
  if (status !== 0) throw damagedFile(input.facts.format.toUpperCase());
  return stdout;
}

function picturePolicy(target: string): string {
  if (PICTURELESS.includes(target)) return "drop";
  return ["docx", "pptx", "epub"].includes(target) ? "pack" : "inline";
}

async function sourceArguments(step: Step): Promise<string[]> {
  const { input, options, workspace } = step;
  const { format, has } = factsOf("document", input);
  const readable = await readablePath(workspace, input, options);
  const path = has.includes("text_boxes") ? await withTextBoxesInline(workspace, readable) : readable;
  const source = [`--from=${READERS[format] ?? format}`, path];
  if (SELF_CONTAINED.includes(format)) return source;
  const tree = workspace.pathFor("tree.json");
  await runPandoc(step, ["--sandbox", ...source, "--to=json", `--output=${tree}`]);
  return ["--from=json", tree];
}

export async function convert(step: Step): Promise<StepOutput[]> {
  const { target, workspace } = step;
  const path = workspace.pathFor(`result.${target.id}`);
  const printed = await runPandoc(step, [
    ...(await sourceArguments(step)),
    `--to=${WRITERS[target.id] ?? target.id}`,
    `--lua-filter=${sourcePath("engines/pandoc/prepare.lua")}`,
    ...["--wrap=none", "--mathml", `--output=${path}`],
    ...(STANDALONE.includes(target.id) ? ["--standalone"] : []),
    ...(target.id === "docx" ? [`--reference-doc=${await writeReferenceDocument(workspace)}`] : []),
  ]);
  if (printed.includes("missing picture")) workspace.warn(warning("linked_pictures_lost"));
  return [{ path }];
}
