import { existsSync, linkSync } from "node:fs";
import type { ErrorReply } from "@filewright/protocol";
import { formatOf } from "@filewright/protocol/catalogue";
import { damagedFile, passwordRequired, ServiceError, unknownContent, wrongPassword } from "../errors.ts";
import { ProgramFailure } from "../platform/sandbox/failure.ts";
import type { Workspace } from "../platform/sandbox/workspace.ts";
import { containerOf } from "./archive/recognise.ts";
import { detectFormat, takeSample } from "./detect.ts";
import type { Facts, StagedFile } from "./facts.ts";
import { type Candidate, ensure } from "./family.ts";
import { familyOf } from "./index.ts";

/** The result of examining a file: its facts, or the reason why it cannot be converted. */
export type Findings = {
  mime: string;
  format: string | null;
  /** Whether its bytes are an archive's, as those of a DOCX are. */
  isContainer?: boolean;
} & ({ facts: Facts; problem?: undefined } | { facts?: undefined; problem: ErrorReply });

/** A path in the workspace with the extension that programs expect for the format. */
export function pathForFormat(workspace: Workspace, format: string | null): string {
  return workspace.pathFor(`file.${format ? formatOf(format).extensions[0] : "bin"}`);
}

async function inspect(
  sample: Omit<Candidate, "format">,
  id: string,
  workspace: Workspace,
  password?: string,
): Promise<Facts> {
  const format = formatOf(id);
  const family = familyOf(id);
  if (!family) throw new Error(`No family has the format "${id}".`);
  const path = pathForFormat(workspace, id);
  linkSync(sample.path, path);
  try {
    return await family.inspect({ ...sample, path, format, password }, workspace.reportingTo({ progress() {} }));
  } catch (error) {
    if (!(error instanceof ProgramFailure) || error.crashed) throw error;
    if (!error.isMissing) throw Object.assign(damagedFile(id.toUpperCase()), { cause: error });
    throw new ServiceError("engine_missing", `This server lacks the program that reads ${id.toUpperCase()} files.`);
  }
}

/** Detects a file's format by its content and inspects it. `path` is in the workspace. */
export async function examine(workspace: Workspace, path: string, name: string): Promise<Findings> {
  const sample = await takeSample(path, name);
  const format = sample.size > 0 ? await detectFormat(sample) : undefined;
  if (!format) {
    const mime = sample.magic?.mime ?? "application/octet-stream";
    return { mime, format: null, problem: unknownContent(sample).toReply() };
  }
  const isContainer = containerOf(sample) !== undefined;
  try {
    const facts = await inspect(sample, format, workspace);
    return { mime: formatOf(facts.format).mime, format: facts.format, isContainer, facts };
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    return { mime: formatOf(format).mime, format, isContainer, problem: error.toReply() };
  }
}

/** Inspects a protected file again, with its password. Any other file is returned as it is. */
export async function unlock(workspace: Workspace, file: StagedFile, password?: string): Promise<StagedFile> {
  if (!file.facts.locked) return file;
  if (!password) throw passwordRequired();
  const facts = await inspect(await takeSample(file.path, file.name), file.facts.format, workspace, password);
  if (facts.locked) throw wrongPassword();
  return { ...file, facts };
}

/** Reopens what an engine wrote, as if it had been uploaded, and fails unless it is a valid file of `format`. */
export async function examineResult(
  workspace: Workspace,
  result: { path: string; name: string; format: string; password?: string },
): Promise<StagedFile> {
  const { name, format, password } = result;
  const label = format.toUpperCase();
  const path = pathForFormat(workspace, format);
  ensure(existsSync(result.path), "the converter wrote nothing");
  linkSync(result.path, path);
  const sample = await takeSample(path, path);
  ensure(sample.size > 0, "it came out empty");
  const detected = await detectFormat(sample, familyOf(format));
  ensure(detected, `it is not a real ${label} file`);
  const facts = await inspect({ ...sample, isResult: true }, detected, workspace, password).catch((error: unknown) => {
    ensure(!(error instanceof ServiceError && error.code === "damaged_file"), "it could not be opened again");
    throw error;
  });
  ensure(facts.format === format, `it came out as ${facts.format.toUpperCase()}, not ${label}`);
  return { path, name, size: sample.size, facts };
}
