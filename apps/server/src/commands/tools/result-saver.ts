import { existsSync } from "node:fs";
import { chmod, mkdir, realpath, rm, stat, utimes, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { splitName } from "@filewright/protocol/catalogue";
import { uniqueNamer } from "@filewright/protocol/rules/unique-names";
import type { ResultFile } from "@filewright/sdk";
import { isSideFileName } from "../../tools/convert/side-files.ts";
import { STANDARD_STREAM } from "./find-files.ts";
import type { Invocation } from "./invocation.ts";
import type { Work } from "./plan-work.ts";
import { resultExtension } from "./result-format.ts";

export interface SavedFile {
  path: string;
  size: number;
}

function fileExistsError(path: string): Error {
  return Object.assign(new Error(`${path} exists. Add --force to replace it.`), { code: "file_exists" });
}

function onlyResult([first, ...others]: ResultFile[]): ResultFile {
  if (first && others.length === 0) return first;
  throw new Error(`It gave ${others.length + (first ? 1 : 0)} files. Name a folder with --out.`);
}

function pathFor({ folder, stem }: Work, name: string): string {
  if (relative(folder, resolve(folder, name)).split(sep)[0] === "..") {
    throw new Error(`The result's name “${name}” leads out of ${folder}.`);
  }
  return join(folder, stem ? stem + name.slice(splitName(name).stem.length) : name);
}

/** An extracted file gets its date and permissions back. As in `tar`, the umask still applies. */
async function restoreAttributes(path: string, { modified, mode }: ResultFile): Promise<void> {
  if (modified) await utimes(path, new Date(), new Date(modified));
  if (!mode) return;
  // A new file shows who may read and write under the umask. Those who may read may also run it.
  const allowed = (await stat(path)).mode & 0o666;
  await chmod(path, Number.parseInt(mode, 8) & (allowed | ((allowed & 0o444) >> 2)));
}

/** Writes results. It never replaces an input or another result of the same run, and other files only with `--force`. */
export class ResultSaver {
  readonly #unique = uniqueNamer();

  private constructor(
    private readonly invocation: Invocation,
    private readonly inputs: Set<string>,
  ) {}

  static async for(invocation: Invocation, plan: Work[]): Promise<ResultSaver> {
    const contents = plan.flatMap(({ sources }) => sources.map(({ content }) => content));
    const files = contents.filter((content) => typeof content === "string");
    const inputs = await Promise.all(files.map((path) => realpath(path).catch(() => path)));
    return new ResultSaver(invocation, new Set(inputs));
  }

  /** Fails before the job runs if the result would replace a file. One file's result is named after it, so its path is known. */
  async checkDestination(work: Work): Promise<void> {
    const { inputs, outputs, flags } = this.invocation;
    if (flags.force || flags.out === STANDARD_STREAM) return;
    const input = inputs.kind === "file" && outputs.count === "one" ? work.sources[0]?.name : undefined;
    const extension = input && resultExtension(this.invocation, input);
    const expected = flags.saveAs ?? (extension && join(work.folder, `${splitName(input).stem}.${extension}`));
    const path = expected && (await this.#avoidInputs(expected));
    if (path && existsSync(path)) throw fileExistsError(path);
  }

  /** Yields each file when it is complete. If one of the paths already exists, no file is written. */
  async *save(work: Work, results: ResultFile[], signal: AbortSignal): AsyncGenerator<SavedFile> {
    const { out, saveAs, force } = this.invocation.flags;
    if (out === STANDARD_STREAM) return yield await this.#print(onlyResult(results), signal);
    const mayLink = this.invocation.options.pictures === "files" && results[0]?.name.endsWith(".md");
    const sideFiles = new Set(results.filter(({ name }) => mayLink && !name.endsWith(".md") && isSideFileName(name)));
    if (saveAs) onlyResult(results.filter((result) => !sideFiles.has(result)));
    // One name cannot serve several results, so they keep their own.
    const named = results.length > 1 ? { ...work, stem: undefined } : work;
    const targets: [string, ResultFile][] = [];
    const placeholders = new Set<string>();
    try {
      for (const result of results) {
        // A document links to its side files by name. That name holds a hash, so a file that has it is the same file.
        const isLinked = sideFiles.has(result);
        const path = isLinked
          ? join(saveAs ? dirname(saveAs) : work.folder, result.name)
          : await this.#claim(saveAs ?? pathFor(named, result.name));
        await mkdir(dirname(path), { recursive: true });
        if (isLinked && !force && existsSync(path)) continue;
        if (!force) {
          // Checking first and writing later would overwrite a file that appears in between.
          await writeFile(path, "", { flag: "wx" }).catch((error: NodeJS.ErrnoException) => {
            throw error.code === "EEXIST" ? fileExistsError(path) : error;
          });
          placeholders.add(path);
        }
        targets.push([path, result]);
      }
      for (const [path, result] of targets) {
        await result.save(path, { signal });
        placeholders.delete(path);
        // Some file systems keep neither.
        await restoreAttributes(path, result).catch(() => {});
        yield { path, size: result.size };
      }
    } finally {
      for (const path of placeholders) await rm(path, { force: true });
    }
  }

  async #print(only: ResultFile, signal: AbortSignal): Promise<SavedFile> {
    await pipeline(await only.stream({ signal }), process.stdout, { end: false });
    return { path: STANDARD_STREAM, size: only.size };
  }

  async #avoidInputs(path: string): Promise<string> {
    if (!this.inputs.has(await realpath(path).catch(() => ""))) return path;
    const { stem } = splitName(path);
    return this.#avoidInputs(`${stem}-${this.invocation.tool}${path.slice(stem.length)}`);
  }

  async #claim(wanted: string): Promise<string> {
    const path = await this.#avoidInputs(wanted);
    return join(dirname(path), basename(this.#unique(resolve(path))));
  }
}
