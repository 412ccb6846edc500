import { createWriteStream, openSync } from "node:fs";
import { link, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { UploadReply } from "@filewright/protocol";
import PQueue from "p-queue";
import type { Logger } from "pino";
import type { FileRow } from "../database/tables.ts";
import { ServiceError } from "../errors.ts";
import { examine, type Findings, pathForFormat } from "../families/examine.ts";
import { newId } from "../ids.ts";
import type { Caller } from "../jobs/caller.ts";
import { explainFailure } from "../jobs/explain-failure.ts";
import { ProgramFailure } from "../sandbox/failure.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Workspace } from "../sandbox/workspace.ts";
import type { Converter, Offer } from "../tools/convert/converter.ts";
import { safeName } from "../tools/output-name.ts";
import type { StagedInput } from "../tools/tool.ts";
import type { FileStore } from "./file-store.ts";
import { uploadReply } from "./upload-reply.ts";

const MAX_NAME_LENGTH = 255;
const WRITE_BUFFER_BYTES = 2 ** 20;

/** Takes files in, and says what they are and what they can become. */
export class Uploads {
  readonly #inspections: PQueue;

  constructor(
    private readonly files: FileStore,
    private readonly sandbox: Sandbox,
    private readonly converter: Converter,
    private readonly log: Logger,
  ) {
    this.#inspections = new PQueue({ concurrency: sandbox.launcher.settings.FILEWRIGHT_CONCURRENCY * 4 });
  }

  /** The most bytes that this caller may send now. */
  room(caller: Caller): number {
    const { launcher } = this.sandbox;
    return Math.min(launcher.settings.FILEWRIGHT_MAX_UPLOAD_BYTES, caller.maxBytes ?? Infinity, launcher.freeBytes());
  }

  /** Streams a file to storage. Nothing is kept if the stream fails or passes the caller's room. */
  async receive(content: Readable, name: string, caller: Caller): Promise<UploadReply> {
    const room = this.room(caller);
    return this.store(newId(), name, caller, (path) =>
      pipeline(
        content,
        async function* limit(chunks: AsyncIterable<Buffer>) {
          let size = 0;
          for await (const chunk of chunks) {
            size += chunk.length;
            if (size > room) throw uploadTooLarge(room);
            yield chunk;
          }
        },
        // Opened at once, or a stream that fails early could make its file after the tidying.
        createWriteStream(path, { fd: openSync(path, "w"), highWaterMark: WRITE_BUFFER_BYTES }),
      ),
    );
  }

  async describe(id: string): Promise<UploadReply> {
    const file = await this.files.get(id);
    const findings = await this.findingsOf(file);
    return uploadReply(file, findings, this.#offers(findings));
  }

  /** Results are examined only when they become another job's input. */
  async findingsOf(file: FileRow): Promise<Findings> {
    if (file.findings) return JSON.parse(file.findings);
    const findings = await this.#examine(file.name, (path) => this.files.storage.stage(file.id, path));
    await this.files.saveFindings(file.id, findings);
    return findings;
  }

  /** Puts a stored file in a workspace. */
  async stage(file: FileRow, workspace: Workspace): Promise<StagedInput> {
    const findings = await this.findingsOf(file);
    const path = pathForFormat(workspace, findings.format);
    await this.files.storage.stage(file.id, path);
    return { name: file.name, size: file.size, findings, path };
  }

  #offers({ facts }: Findings): Offer[] {
    return facts ? this.converter.offers(facts) : [];
  }

  /** Keeps the file that `write` puts at a path. */
  async store(
    id: string,
    givenName: string,
    caller: Caller,
    write: (path: string) => Promise<void>,
  ): Promise<UploadReply> {
    const name = safeName([...givenName].slice(-MAX_NAME_LENGTH).join(""), "file");
    const path = join(this.sandbox.launcher.workFolder, `upload-${newId()}`);
    try {
      await write(path);
      const findings = await this.#examine(name, (copy) => link(path, copy));
      const offers = this.#offers(findings);
      this.#warmUpFor(offers);
      const { size } = await stat(path);
      const row = {
        id,
        name,
        size,
        owner_id: caller.userId ?? null,
        mime: findings.mime,
        findings: JSON.stringify(findings),
      };
      return uploadReply(await this.files.add({ ...row, kind: "upload" }, path), findings, offers);
    } finally {
      await rm(path, { force: true });
    }
  }

  /** Never fails for the file's sake: an upload accepts any bytes, and it is the tool that refuses. */
  async #examine(name: string, place: (path: string) => Promise<void>): Promise<Findings> {
    const { FILEWRIGHT_TIME_LIMIT: timeLimit } = this.sandbox.launcher.settings;
    const attempt = (): Promise<Findings> =>
      this.sandbox.inWorkspace({ signal: AbortSignal.timeout(timeLimit) }, async (workspace) => {
        const path = workspace.pathFor("upload");
        await place(path);
        return examine(workspace, path, name);
      });
    try {
      return await this.#inspections.add(() =>
        // The inspector may have died for a reason of its own.
        attempt().catch((error: unknown) => (error instanceof ProgramFailure ? attempt() : Promise.reject(error))),
      );
    } catch (error) {
      if (error instanceof ServiceError) throw error;
      return { mime: "application/octet-stream", format: null, problem: explainFailure(error, this.log).toReply() };
    }
  }

  /** Starts the engine behind most of the file's targets while the user is still choosing one. */
  #warmUpFor(offers: Offer[]): void {
    const programs = offers.flatMap(({ plan }) => plan[0].route.warm ?? []);
    const uses = (id: string): number => programs.filter((program) => program.id === id).length;
    const [likely] = [...new Set(programs)].sort((a, b) => uses(b.id) - uses(a.id));
    if (likely) this.sandbox.warmUp(likely);
  }
}

export function uploadTooLarge(room: number): ServiceError {
  const message = `This file is larger than the ${room.toLocaleString("en")} bytes that the server can take. Send a smaller one.`;
  return new ServiceError("limit_exceeded", message, { limit: "upload_bytes", max: room });
}
