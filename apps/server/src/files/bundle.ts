import { createWriteStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { JobOutput } from "@filewright/protocol";
import { ZipFile } from "yazl";
import { ServiceError } from "../errors.ts";
import { newId } from "../ids.ts";
import type { Caller } from "../jobs/caller.ts";
import type { Service } from "../service.ts";
import { renamed, safeName } from "../tools/output-name.ts";
import { uniqueNamer } from "../tools/unique-names.ts";
import { uploadTooLarge } from "./uploads.ts";

/** Packs results as one ZIP, which is stored like a result so that a plain link can download it. */
export async function bundle(
  { files, uploads, sandbox }: Service,
  { ids, name, caller, signal }: { ids: string[]; name: string; caller: Caller; signal: AbortSignal },
): Promise<JobOutput> {
  const members = await files.getAll([...new Set(ids)]);
  if (members.some(({ kind }) => kind !== "output")) {
    throw new ServiceError("invalid_request", "Only the results of jobs can be bundled.");
  }
  const room = uploads.room({ key: caller.key });
  if (members.reduce((sum, { size }) => sum + size, 0) > room) throw uploadTooLarge(room);

  return sandbox.inWorkspace({ signal }, async (workspace) => {
    const path = workspace.pathFor("bundle.zip");
    const zip = new ZipFile();
    const failure = new AbortController();
    zip.on("error", (error) => failure.abort(error));
    const unique = uniqueNamer();
    for (const member of members) {
      // A drive letter would make the entry's path absolute.
      const entry = unique(member.name.replace(/^([a-z]):/i, "$1_"));
      // Results are mostly compressed already, and storing them keeps the server's process free.
      zip.addReadStreamLazy(entry, { compress: false, size: member.size }, (deliver) => {
        files.storage.read(member.id).then(
          (content) => deliver(null, content),
          (error: unknown) => failure.abort(error),
        );
      });
    }
    zip.end();
    const either = AbortSignal.any([signal, failure.signal]);
    await pipeline(zip.outputStream, createWriteStream(path), { signal: either }).catch((error: unknown) => {
      throw either.reason ?? error;
    });

    const [first] = members;
    const isOfOneJob = members.every(({ job_id }) => job_id === first?.job_id);
    const stored = await files.add(
      {
        id: newId(),
        kind: "bundle",
        name: renamed(safeName(name, "files"), "zip"),
        size: (await stat(path)).size,
        mime: "application/zip",
        owner_id: caller.userId ?? null,
        job_id: isOfOneJob ? first?.job_id : null,
      },
      path,
    );
    return { file: stored.id, name: stored.name, size: stored.size };
  });
}
