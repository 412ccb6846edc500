import { basename, dirname, join, resolve } from "node:path";
import { findFormat, splitName } from "@filewright/protocol/catalogue";
import type { NamedContent } from "@filewright/sdk";
import { StartError } from "../../settings.ts";
import { uniqueNamer } from "../../tools/unique-names.ts";
import type { Invocation } from "./declare.ts";
import { contentOf, type FoundFile, findFiles, nameOf, STANDARD_STREAM } from "./find-files.ts";

/** One job, and where its results go. */
export interface Work {
  /** The input as the user knows it. */
  label: string;
  sources: NamedContent[];
  url?: string;
  folder: string;
  /** Replaces the name that the server gives the result, before its extension. */
  stem?: string;
}

function workForEach({ tool, flags: { out, name } }: Invocation, files: FoundFile[]): Work[] {
  const unique = uniqueNamer();
  return files.map(({ path, within }) => {
    const folder = out ? join(out, dirname(within?.path ?? ".")) : dirname(path);
    const own = (path === STANDARD_STREAM && name) || nameOf(path);
    // a.png and a.gif would both become a.jpg. Numbering them before any has finished gives the same names each time.
    const { stem } = splitName(own);
    const numbered = basename(unique(resolve(folder, `${stem}.out`)), ".out");
    const hasOwnFolder = tool === "extract" && !(out && files.length === 1);
    return {
      label: path,
      sources: [{ content: contentOf(path), name: numbered + own.slice(stem.length) }],
      folder: hasOwnFolder ? join(folder, /^\.*$/.test(numbered) ? "extracted" : numbered) : folder,
    };
  });
}

function workForAll({ tool, given, flags: { out, name } }: Invocation, files: FoundFile[]): Work {
  const sources = files.map(({ path, within }) => ({
    content: contentOf(path),
    name: nameOf(path),
    path: tool === "archive" && within ? join(nameOf(within.folder), within.path) : undefined,
  }));
  const onlyFolder = given.length === 1 ? files[0]?.within?.folder : undefined;
  const stem = name
    ? findFormat(splitName(name).extension)
      ? splitName(name).stem
      : name
    : onlyFolder && nameOf(onlyFolder);
  return { label: given.length === 1 ? given.join() : `${files.length} files`, sources, folder: out ?? ".", stem };
}

export async function planWork(invocation: Invocation): Promise<Work[]> {
  const { tool, takes, given, options, flags } = invocation;
  if (takes === "addresses") return given.map((url) => ({ label: url, sources: [], url, folder: flags.out ?? "." }));
  if (given.filter((path) => path === STANDARD_STREAM).length > 1)
    throw new StartError("Standard input can be read only once.");

  const target = flags.out ? undefined : findFormat(String(options.target_format));
  const isDone = ({ path, within }: FoundFile): boolean =>
    Boolean(within && target && findFormat(splitName(basename(path)).extension) === target);
  const files = (await findFiles(given, { withHidden: tool === "archive", except: flags.out })).filter(
    (file) => !isDone(file),
  );
  if (files.length === 0) throw new StartError(`There are no files to ${tool} in ${given.join(", ")}.`);
  return takes === "all" ? [workForAll(invocation, files)] : workForEach(invocation, files);
}
