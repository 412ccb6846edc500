import { Readable } from "node:stream";
import { DataStore, ERRORS, type Upload } from "@tus/server";
import { goneFile } from "../errors.ts";
import { type Caller, reachesSubject } from "../platform/caller.ts";
import type { Database } from "../platform/database/tables.ts";
import type { PartialUploads } from "../platform/storage/partial-uploads.ts";
import { FILE_OVERHEAD_BYTES, type StorageQuota } from "./storage-quota.ts";

/** The bytes, and a second file that describes them. */
const OVERHEAD_BYTES = 2 * FILE_OVERHEAD_BYTES;

/** How often a long write is recorded, so that its upload does not count as abandoned. */
const TOUCH_INTERVAL_MS = 1000;

const isMissing = (error: unknown): boolean =>
  error === ERRORS.FILE_NOT_FOUND || error === ERRORS.FILE_NO_LONGER_EXISTS;

/** The store of unfinished uploads, with a row for each that says whose it is and what it takes of their quota. */
export class ResumableUploads extends DataStore {
  constructor(
    private readonly database: Database,
    private readonly partial: PartialUploads,
    private readonly quota: StorageQuota,
  ) {
    super();
    this.extensions = partial.store.extensions;
  }

  /** Call it before `create`, which does not get the caller. */
  async admit({ id, size = 0 }: Upload, { key: caller, token }: Caller): Promise<void> {
    await this.quota.check(caller, size + OVERHEAD_BYTES);
    const row = { id, caller, subject: token?.subject, quota_bytes: OVERHEAD_BYTES, touched_at: Date.now() };
    await this.database.insertInto("partial_uploads").values(row).execute();
  }

  /**
   * Throws for another subject's upload. One that began before migration 004 has no row, and is assigned to the caller
   * who continues it.
   */
  async adopt(id: string, caller: Caller): Promise<void> {
    const known = await this.database.selectFrom("partial_uploads").selectAll().where("id", "=", id).executeTakeFirst();
    if (known && !reachesSubject(caller, known)) throw goneFile();
    if (known) return;
    const upload = await this.partial.store.getUpload(id).catch(() => undefined);
    if (!upload) return;
    const row = { id, caller: caller.key, quota_bytes: upload.offset + OVERHEAD_BYTES, touched_at: Date.now() };
    await this.database
      .insertInto("partial_uploads")
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  override create(upload: Upload): Promise<Upload> {
    return this.partial.store.create(upload);
  }

  override async getUpload(id: string): Promise<Upload> {
    await this.#callerOf(id);
    return this.partial.store.getUpload(id);
  }

  override declareUploadLength(id: string, length: number): Promise<void> {
    return this.partial.store.declareUploadLength(id, length);
  }

  override getExpiration(): number {
    return this.partial.store.getExpiration();
  }

  override async write(content: Readable, id: string, offset: number): Promise<number> {
    return this.quota.metered(await this.#callerOf(id), async (meter) => {
      let size = offset;
      let refusal: unknown;
      let touchedAt = 0;
      const touch = async (): Promise<void> => {
        if (Date.now() - touchedAt < TOUCH_INTERVAL_MS) return;
        touchedAt = Date.now();
        await this.database
          .updateTable("partial_uploads")
          .set({ touched_at: touchedAt })
          .where("id", "=", id)
          .execute();
      };
      // The stream ends and does not fail, since the stores would replace the reason with one of their own.
      async function* withinQuota(): AsyncGenerator<Buffer> {
        for await (const chunk of content.iterator({ destroyOnReturn: false })) {
          await Promise.all([meter(chunk.length), touch()]).catch((error: unknown) => {
            refusal = error;
          });
          if (refusal) return;
          size += chunk.length;
          yield chunk;
        }
      }
      try {
        const reached = await this.partial.store.write(Readable.from(withinQuota(), { objectMode: false }), id, offset);
        if (refusal) throw refusal;
        return reached;
      } finally {
        const changes = { quota_bytes: size + OVERHEAD_BYTES, touched_at: Date.now() };
        await this.database.updateTable("partial_uploads").set(changes).where("id", "=", id).execute();
      }
    });
  }

  override async remove(id: string): Promise<void> {
    await this.partial.store.remove(id);
    await this.#forget(id);
  }

  /** Passes a finished upload to `keep`, as a function that writes its bytes to a path. */
  async finish(id: string, keep: (write: (path: string) => Promise<void>) => Promise<unknown>): Promise<void> {
    await keep((path) => this.partial.stage(id, path));
    await this.#forget(id);
  }

  async removeOfCaller(caller: string): Promise<void> {
    const rows = await this.database.selectFrom("partial_uploads").select("id").where("caller", "=", caller).execute();
    for (const { id } of rows) await this.#discard(id);
  }

  /** A row has the time of the last write, which a bucket does not know. The store removes what has no row. */
  async removeAbandoned(touchedBefore: number): Promise<void> {
    await this.partial.removeAbandoned();
    const idle = this.database.selectFrom("partial_uploads").select("id").where("touched_at", "<", touchedBefore);
    for (const { id } of await idle.execute()) await this.#discard(id);
  }

  async #callerOf(id: string): Promise<string> {
    const query = this.database.selectFrom("partial_uploads").select("caller").where("id", "=", id);
    const row = await query.executeTakeFirst();
    if (!row) throw ERRORS.FILE_NOT_FOUND;
    return row.caller;
  }

  async #discard(id: string): Promise<void> {
    await this.remove(id).catch((error: unknown) => (isMissing(error) ? this.#forget(id) : Promise.reject(error)));
  }

  async #forget(id: string): Promise<void> {
    await this.partial.remove(id);
    await this.database.deleteFrom("partial_uploads").where("id", "=", id).execute();
  }
}
