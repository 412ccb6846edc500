import type { Stats } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { findFormat, splitName } from "@filewright/protocol/catalogue";
import { uniqueNamer } from "@filewright/protocol/rules/unique-names";
import type { NamedContent } from "@filewright/sdk";
import { StartError } from "../../settings.ts";
import { isSideFileName } from "../../tools/convert/side-files.ts";
import { contentOf, type FoundFile, findFiles, nameOf, STANDARD_STREAM } from "./find-files.ts";
import type { Invocation } from "./invocation.ts";
import { extensionOf, resultExtension } from "./result-format.ts";

/** One job, and where its results go. */
export interface Work {
  /** The name under which the input is reported. */
  label: string;
  sources: NamedContent[];
  /** Options of this job only, in addition to those from the flags. */
  options?: Record<string, unknown>;
  folder: string;
  /** Replaces the name that the server gives the result, before its extension. */
  stem?: string;
}

/** One job for each URL. Standard input has one URL on each line. */
async function workForUrls({ given, flags }: Invocation): Promise<Work[]> {
  const lines = given.includes(STANDARD_STREAM) ? (await text(process.stdin)).split("\n") : [];
  const listed = lines.map((line) => line.trim()).filter(Boolean);
  return given
    .flatMap((url) => (url === STANDARD_STREAM ? listed : url))
    .map((url) => ({ label: url, sources: [], options: { url }, folder: flags.out ?? "." }));
}

/** Results are saved beside their inputs, so a second run on a folder would otherwise process those of the first. */
function withoutEarlierResults(invocation: Invocation, files: FoundFile[]): FoundFile[] {
  const { tool, outputs } = invocation;
  const { format } = outputs;
  const paths = new Set(files.map(({ path }) => path));
  const isResult = (path: string): boolean => {
    const extension = extensionOf(path);
    if (extension !== resultExtension(invocation, path)) return false;
    if (format.from === "option" && !format.alsoInputs?.includes(extension)) return true;
    // Inputs and results have the same format, so a result can only be recognised by its name.
    if (outputs.count === "many") return paths.has(`${dirname(path)}.${extension}`);
    const original = path.replace(new RegExp(`-${tool}(?:ed)?(?=\\.\\w+$)`), "");
    return original !== path && paths.has(original);
  };
  return files.filter(({ path, within }) => !within || !isResult(path));
}

/** The pictures that an earlier run saved beside its Markdown. A name alone cannot tell them from the user's own. */
async function findSideFiles(files: FoundFile[]): Promise<Set<string>> {
  const paths = files.filter(({ within }) => within).map(({ path }) => path);
  const candidates = paths.filter((path) => isSideFileName(basename(path)));
  const folders = new Set(candidates.map((path) => dirname(path)));
  const linked = new Set<string>();
  for (const path of paths.filter((one) => one.endsWith(".md") && folders.has(dirname(one)))) {
    const markdown = await readFile(path, "utf8").catch(() => "");
    for (const [name] of markdown.matchAll(/(?<=\]\()[^\s():]+/g)) linked.add(join(dirname(path), name));
  }
  return new Set(candidates.filter((path) => linked.has(join(path))));
}

async function workForEach(invocation: Invocation): Promise<Work[]> {
  const { outputs, given, flags } = invocation;
  const found = await findFiles(given, { except: flags.out });
  const isMarkdown = resultExtension(invocation, "") === "md";
  const sideFiles = isMarkdown ? await findSideFiles(found) : undefined;
  const inputs = found.filter(({ path }) => !sideFiles?.has(path));
  const files = flags.out ? inputs : withoutEarlierResults(invocation, inputs);
  const unique = uniqueNamer();
  return files.map(({ path, within }) => {
    const folder = flags.out ? join(flags.out, dirname(within?.path ?? ".")) : dirname(path);
    const own = (path === STANDARD_STREAM && flags.name) || nameOf(path);
    // a.png and a.gif would both become a.jpg. Numbering them before any has finished gives the same names each time.
    const { stem } = splitName(own);
    const ending = `.${resultExtension(invocation, own) || "out"}`;
    const numbered = splitName(basename(unique(resolve(folder, stem + ending)))).stem;
    const hasOwnFolder = outputs.count === "many" && !(flags.out && files.length === 1);
    return {
      label: path,
      sources: [{ content: contentOf(path), name: numbered + own.slice(stem.length) }],
      folder: hasOwnFolder ? join(folder, /^\.*$/.test(numbered) ? "extracted" : numbered) : folder,
    };
  });
}

const withoutFormat = (name: string): string => (findFormat(splitName(name).extension) ? splitName(name).stem : name);

/** A file that cannot be read has none, and fails later with its own error. */
async function datesAndModes(files: FoundFile[]): Promise<Record<string, string[]>> {
  const read = ({ path }: FoundFile): Promise<Stats | undefined> => stat(path).catch(() => undefined);
  const all = await Promise.all(files.map((file) => (file.path === STANDARD_STREAM ? undefined : read(file))));
  return {
    dates: all.map((stats) => stats?.mtime.toISOString() ?? ""),
    modes: all.map((stats) => stats?.mode.toString(8).slice(-3) ?? ""),
  };
}

async function workForAll({ inputs, given, options, flags: { out, name } }: Invocation): Promise<Work[]> {
  const keepsPaths = "paths" in inputs;
  const found = await findFiles(given, { everything: keepsPaths, except: out });
  const innerPath = ({ within }: FoundFile): string | undefined =>
    keepsPaths && within ? join(nameOf(within.folder), within.path) : undefined;
  const files = found.filter(({ isEmptyFolder }) => !isEmptyFolder);
  const empty = found.filter(({ isEmptyFolder }) => isEmptyFolder).map(innerPath);
  const onlyFolder = given.length === 1 ? found[0]?.within?.folder : undefined;
  const work: Work = {
    label: given.length === 1 ? given.join() : `${files.length} files`,
    sources: files.map((file) => ({ content: contentOf(file.path), name: nameOf(file.path), path: innerPath(file) })),
    options: {
      ...(keepsPaths && (await datesAndModes(files))),
      ...options,
      ...(empty.length > 0 && { folders: [options.folders ?? [], empty].flat() }),
    },
    folder: out ?? ".",
    stem: name ? withoutFormat(name) : onlyFolder && nameOf(onlyFolder),
  };
  return found.length > 0 ? [work] : [];
}

const PLANNERS = { url: workForUrls, file: workForEach, files: workForAll };

export async function planWork(invocation: Invocation): Promise<Work[]> {
  const { tool, inputs, given } = invocation;
  if (given.filter((path) => path === STANDARD_STREAM).length > 1)
    throw new StartError("Standard input can be read only once.");
  const plan = await PLANNERS[inputs.kind](invocation);
  if (plan.length > 0) return plan;
  if (inputs.kind === "url") throw new StartError("Standard input holds no address.");
  throw new StartError(`There are no files to ${tool} in ${given.join(", ")}.`);
}
