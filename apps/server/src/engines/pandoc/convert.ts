import { type WarningCode, warning } from "@filewright/protocol/catalogue";
import { damagedFile } from "../../errors.ts";
import { PICTURELESS, WORD_PACKAGES } from "../../families/document/formats.ts";
import { simplifiedPath } from "../../families/document/reader.ts";
import { titleOf } from "../../families/document/title.ts";
import { sourcePath } from "../../paths.ts";
import type { Finished } from "../../sandbox/run-program.ts";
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
/** Their writers cannot run in Pandoc's own sandbox, so they get a tree that no longer links to anything. */
const PACKAGES = ["docx", "pptx", "epub"];
/** Its statuses for input that it cannot parse or decode. */
const UNREADABLE = [64, 65, 92];
/** A larger nursery than the default halves the time that long documents spend collecting garbage. */
const PANDOC = ["pandoc", "+RTS", "-A32m", "-RTS"];

function picturePolicy(target: string): string {
  if (PICTURELESS.includes(target)) return "drop";
  return PACKAGES.includes(target) ? "embed" : "embed or link";
}

/** With `--sandbox`, no reader follows an include, a frame or a link. */
async function read({ input, target, options, workspace }: Step, output: string[]): Promise<void> {
  const { format } = input.facts;
  const path = await simplifiedPath(workspace, input, options, "pandoc");
  const filter = `--lua-filter=${sourcePath("engines/pandoc/prepare.lua")}`;
  const env = { FALLBACK_TITLE: titleOf(input), SOURCE: format, TARGET: target.id, PICTURES: picturePolicy(target.id) };
  const readAs = (reader: string): Promise<Finished> =>
    workspace.run([...PANDOC, "--sandbox", `--from=${reader}`, filter, path, ...output], {
      env,
      accept: [0, ...UNREADABLE],
    });
  const first = await readAs(READERS[format] ?? format);
  // Any text is Markdown. It fails only where what lies between two opening rules is no YAML.
  const { status, stdout, stderr } =
    first.status !== 0 && format === "md" ? await readAs(`${READERS.md}-yaml_metadata_block`) : first;
  if (status !== 0) throw damagedFile(format.toUpperCase());
  for (const code of new Set(stdout.match(/\w+/g) as WarningCode[] | null)) {
    workspace.warn(warning(code, { format: target.id.toUpperCase() }));
  }
  if (stderr.includes("Could not load include file")) workspace.warn(warning("included_files_lost"));
}

export async function convert(step: Step): Promise<StepOutput[]> {
  const { target, workspace } = step;
  const path = workspace.pathFor(`result.${target.id}`);
  const output = [`--to=${WRITERS[target.id] ?? target.id}`, "--wrap=none", "--mathml", `--output=${path}`];
  if (PACKAGES.includes(target.id)) {
    const tree = workspace.pathFor("tree.json");
    await read(step, [`--output=${tree}`]);
    const styles = target.id === "docx" ? [`--reference-doc=${await writeReferenceDocument(workspace)}`] : [];
    await workspace.run([...PANDOC, tree, ...styles, ...output]);
  } else {
    await read(step, STANDALONE.includes(target.id) ? ["--standalone", ...output] : output);
  }
  return [{ path }];
}
