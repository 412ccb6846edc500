import { createWriteStream, openSync } from "node:fs";
import { link, rm, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { UploadReply } from "@filewright/protocol";
import { safeName } from "@filewright/protocol/rules/output-name";
import type { Logger } from "pino";
import { goneFile, ServiceError, sizeLimit } from "../errors.ts";
import { type Findings, pathForFormat } from "../families/examine.ts";
import { type Caller, reachesSubject } from "../platform/caller.ts";
import type { FileRow } from "../platform/database/tables.ts";
import { newId } from "../platform/ids.ts";
import type { Sandbox } from "../platform/sandbox/sandbox.ts";
import type { Workspace } from "../platform/sandbox/workspace.ts";
import type { Offer } from "../tools/convert/converter.ts";
import type { Installation } from "../tools/installation.ts";
import type { StagedInput } from "../tools/tool.ts";
import type { FileStore, NewFile } from "./file-store.ts";
import { areCacheable, Inspector } from "./inspector.ts";
import { type Requester, requesterFor } from "./short-work.ts";
import { FILE_OVERHEAD_BYTES, type StorageQuota } from "./storage-quota.ts";
import { uploadReply } from "./upload-reply.ts";

const MAX_NAME_LENGTH = 255;
const WRITE_BUFFER_BYTES = 2 ** 20;

export const uploadName = (given: string): string => safeName([...given].slice(-MAX_NAME_LENGTH).join(""), "file");

async function newUpload(id: string, givenName: string, caller: Caller, path: string): Promise<NewFile> {
  const { size } = await stat(path);
  return {
    id,
    name: uploadName(givenName),
    size,
    mime: "application/octet-stream",
    caller: caller.key,
    tenant: caller.tenant ?? null,
    subject: caller.token?.subject ?? null,
    owner_id: caller.userId ?? null,
    quota_bytes: size + FILE_OVERHEAD_BYTES,
  };
}

/** Takes files in, and says what they are and what they can become. */
export class Uploads {
  readonly #inspector: Inspector;

  constructor(
    private readonly files: FileStore,
    private readonly quota: StorageQuota,
    private readonly sandbox: Sandbox,
    private readonly installation: Installation,
    log: Logger,
  ) {
    this.#inspector = new Inspector(sandbox, quota, log);
  }

  /** The most bytes that one file of this caller may have. */
  maxSize(caller: Caller): number {
    return Math.min(this.sandbox.launcher.settings.FILEWRIGHT_MAX_UPLOAD_BYTES, caller.token?.max_bytes ?? Infinity);
  }

  /** Refuses a file of this size before it is sent. */
  async checkSize(caller: Caller, size: number): Promise<void> {
    if (size > this.maxSize(caller)) throw uploadTooLarge(this.maxSize(caller));
    await this.quota.check(caller.key, size);
  }

  /** Streams a file to storage. Nothing is kept if the stream fails, a limit is exceeded or the client disconnects. */
  receive(content: Readable, name: string, caller: Caller, signal: AbortSignal): Promise<UploadReply> {
    const maxSize = this.maxSize(caller);
    return this.quota.metered(caller.key, (meter) =>
      this.#withTemporaryPath(async (path) => {
        await pipeline(
          content,
          async function* limit(chunks: AsyncIterable<Buffer>) {
            let size = 0;
            await meter(FILE_OVERHEAD_BYTES);
            for await (const chunk of chunks) {
              size += chunk.length;
              if (size > maxSize) throw uploadTooLarge(maxSize);
              await meter(chunk.length);
              yield chunk;
            }
          },
          // Opened at once, or a stream that fails early could create its file after the clean-up.
          createWriteStream(path, { fd: openSync(path, "w"), highWaterMark: WRITE_BUFFER_BYTES }),
        );
        const file = await newUpload(newId(), name, caller, path);
        const requester = requesterFor(caller, signal);
        const examined = this.#inspector.examine(file, (copy) => link(path, copy), requester);
        const cacheable = examined.then((findings) => (areCacheable(findings) ? findings : undefined));
        const row = await this.files.addUpload(file, path, cacheable);
        return this.#reply(row, await examined, requester);
      }),
    );
  }

  /** It counts against the caller's limits as if they had downloaded the result and sent it back. */
  async copyResult(id: string, caller: Caller, signal: AbortSignal): Promise<UploadReply> {
    const file = await this.files.get(id);
    if (file.kind === "upload") throw goneFile();
    await this.checkSize(caller, file.size);
    return this.receive(await this.files.read(file), posix.basename(file.name), caller, signal);
  }

  /** Keeps the file that `write` puts at a path. Its bytes are counted already, and it is examined when first used. */
  store(id: string, name: string, caller: Caller, write: (path: string) => Promise<void>): Promise<FileRow> {
    return this.#withTemporaryPath(async (path) => {
      await write(path);
      return this.files.addUpload(await newUpload(id, name, caller, path), path);
    });
  }

  async describe(id: string, caller: Caller, signal: AbortSignal): Promise<UploadReply> {
    const file = await this.files.get(id);
    if (!reachesSubject(caller, file)) throw goneFile();
    const requester = requesterFor(caller, signal);
    const findings = await this.findingsOf(file, requester);
    return file.findings
      ? uploadReply(this.installation, file, findings, this.#offers(findings))
      : this.#reply(file, findings, requester);
  }

  /** Another subject's upload is treated as one that is gone already. */
  async remove(id: string, caller: Caller): Promise<void> {
    const file = await this.files.find(id);
    if (file && reachesSubject(caller, file)) await this.files.removeUpload(id);
  }

  /** Results are examined only when they become another job's input. */
  async findingsOf(file: FileRow, requester: Requester): Promise<Findings> {
    if (file.findings) return JSON.parse(file.findings);
    // A bundle takes no room until it is written out.
    if (file.kind === "bundle") await this.quota.check(requester.caller, file.size);
    const findings = await this.#inspector.examine(file, (path) => this.files.stage(file, path), requester);
    if (areCacheable(findings)) await this.files.saveFindings(file.id, findings);
    return findings;
  }

  /** Puts a stored file in a workspace. */
  async stage(
    file: FileRow,
    workspace: Workspace,
    { caller, tenant }: Omit<Requester, "signal">,
  ): Promise<StagedInput> {
    const findings = await this.findingsOf(file, { caller, tenant, signal: workspace.signal });
    const path = pathForFormat(workspace, findings.format);
    await this.files.stage(file, path);
    return { name: file.name, size: file.size, findings, path };
  }

  async #withTemporaryPath<Result>(work: (path: string) => Promise<Result>): Promise<Result> {
    const path = join(this.sandbox.launcher.workFolder, `upload-${newId()}`);
    try {
      return await work(path);
    } finally {
      await rm(path, { force: true });
    }
  }

  #offers({ facts }: Findings): Offer[] {
    return facts ? this.installation.converter.offers(facts) : [];
  }

  /** Also starts the engine that is needed for most of the file's targets, while the user is still choosing one. */
  #reply(file: FileRow, findings: Findings, { caller, tenant }: Requester): UploadReply {
    const offers = this.#offers(findings);
    const programs = offers.flatMap(({ plan }) => plan[0].route.warm ?? []);
    const uses = (id: string): number => programs.filter((program) => program.id === id).length;
    const [likely] = [...new Set(programs)].sort((a, b) => uses(b.id) - uses(a.id));
    if (likely && this.installation.convertsFiles) this.sandbox.warmUp(likely, tenant ?? caller);
    return uploadReply(this.installation, file, findings, offers);
  }
}

export function uploadTooLarge(max: number): ServiceError {
  const message = `This file is larger than the ${max.toLocaleString("en")} bytes that the server can take. Send a smaller one.`;
  return new ServiceError("limit_exceeded", message, {
    limit: "upload_bytes",
    max,
    ...sizeLimit("This file is larger than the limit of {size}. Choose a smaller one.", max),
  });
}
