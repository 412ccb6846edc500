import { join } from "node:path";
import type { ConvertOptions } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import type { Needs } from "../../../platform/sandbox/needs.ts";
import { pythonCommand, type WarmProgram } from "../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";
import { factsOf, type StagedFile } from "../../facts.ts";
import type { Candidate } from "../../family.ts";
import type { DocumentFacts } from "../facts.ts";
import { PLAIN_TEXT } from "../formats.ts";

/** Inspects, decodes and decrypts documents. */
export const READER: WarmProgram = {
  id: "document-reader",
  command: pythonCommand("families/document/inspect/worker.py"),
  requestsPerProcess: 2000,
};

export const READER_NEEDS: Needs = {
  programs: ["python3"],
  modules: ["chardetng_py", "webencodings", "olefile", "msoffcrypto"],
  pip: ["chardetng-py==0.3.5", "webencodings==0.6.1", "olefile==0.47", "msoffcrypto-tool==5.3.1"],
};

/** Engines load a whole document into memory, so their limit also applies to its unpacked size. */
export function maxUnpackedBytes({ settings }: Workspace): number {
  return Math.min(settings.FILEWRIGHT_MAX_UNPACKED_BYTES, settings.FILEWRIGHT_MAX_ENGINE_BYTES);
}

export async function inspect(file: Candidate, workspace: Workspace): Promise<DocumentFacts> {
  const request = {
    task: PLAIN_TEXT.includes(file.format.id) ? "inspect_text" : "inspect",
    format: file.format.id,
    extension: file.extension,
    password: file.password,
    max_bytes: maxUnpackedBytes(workspace),
  };
  const { result } = await workspace.call<Omit<DocumentFacts, "family">>(READER, request, { input: file.path });
  return { family: "document", ...result };
}

/**
 * The path of a copy that engines can read: text in UTF-8 with line feeds, a Microsoft Office file decrypted, or RTF
 * without links to local files. Any other file keeps its own path. Callers must declare `READER_NEEDS`.
 */
export async function readablePath(workspace: Workspace, file: StagedFile, options: ConvertOptions): Promise<string> {
  const { format, encrypted, has } = factsOf("document", file);
  const copy = async (request: object): Promise<string> => {
    const { result: encoding, folder } = await workspace.call<string | null>(READER, request, { input: file.path });
    if (encoding) workspace.warn(warning("encoding_guessed", { encoding }));
    return join(folder, "output");
  };
  if (encrypted) return copy({ task: "decrypt", password: options.password });
  if (format === "rtf" && has.includes("local_links")) return copy({ task: "unlink_rtf" });
  return PLAIN_TEXT.includes(format) ? copy({ task: "decode", format, encoding: options.encoding }) : file.path;
}
