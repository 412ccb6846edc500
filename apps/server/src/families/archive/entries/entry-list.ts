import { open } from "node:fs/promises";
import { join } from "node:path";
import type { Warning } from "@filewright/protocol";
import type { Entry } from "@filewright/protocol/rules/archive/entry";
import type { Contents } from "@filewright/protocol/rules/archive/facts";
import type { KeptLinks } from "@filewright/protocol/rules/archive/sanitise";
import { ServiceError, sizeLimit } from "../../../errors.ts";
import { nodeCommand, type WarmProgram } from "../../../platform/sandbox/warm-program.ts";
import type { Workspace } from "../../../platform/sandbox/workspace.ts";

/** This needs all names in memory, and a hostile archive can make it very slow, so it runs outside the server. */
const SANITISER: WarmProgram = {
  id: "archive-sanitiser",
  command: nodeCommand("families/archive/entries/sanitise.worker.ts"),
};

export interface SanitiseRequest {
  keptLinks?: KeptLinks;
  /** Renames what Windows could not unpack. */
  forWindows?: boolean;
  /** The name for a file that has none. */
  defaultName?: string;
}

export interface SanitiseReply {
  contents: Contents;
  warnings: Warning[];
}

/** A file with one `Entry` a line. */
export interface EntryList {
  path: string;
  contents: Contents;
}

/** Sanitises the `RawEntry` array in a JSON file, and warns of what was renamed or left out. */
export async function sanitiseEntries(workspace: Workspace, raw: string, request: SanitiseRequest): Promise<EntryList> {
  const { result, folder } = await workspace.call<SanitiseReply>(SANITISER, request, { "raw-entries.json": raw });
  const limit = workspace.settings.FILEWRIGHT_MAX_UNPACKED_BYTES;
  if (result.contents.bytes > limit) {
    const message = `With its links as copies, this archive is more than ${limit.toLocaleString("en")} bytes, the limit here. Split it up.`;
    throw new ServiceError("limit_exceeded", message, {
      max_bytes: limit,
      ...sizeLimit("With its links as copies, this archive is larger than the limit of {size}. Split it up.", limit),
    });
  }
  result.warnings.forEach(workspace.warn);
  return { path: join(folder, "entries.jsonl"), contents: result.contents };
}

export async function* entriesOf({ path }: EntryList): AsyncGenerator<Entry> {
  const file = await open(path);
  try {
    for await (const line of file.readLines()) yield JSON.parse(line);
  } finally {
    await file.close();
  }
}
