import type { ExpressionBuilder, ExpressionWrapper, SqlBool } from "kysely";
import { batchesOf } from "../database/batches.ts";
import type { Database, FileRow, Tables } from "../database/tables.ts";
import { goneFile } from "../errors.ts";
import type { Findings } from "../families/examine.ts";
import type { Storage } from "../storage/storage.ts";

type NewFile = Pick<FileRow, "id" | "kind" | "name" | "size" | "mime"> &
  Partial<Pick<FileRow, "owner_id" | "job_id" | "findings">>;

type Files = ExpressionBuilder<Tables, "files">;
type Condition = (files: Files) => ExpressionWrapper<Tables, "files", SqlBool>;

const isUnused: Condition = ({ not, exists, selectFrom }) =>
  not(exists(selectFrom("job_inputs").select("job_id").whereRef("file_id", "=", "files.id")));

/** Uploads and results: a row in the database and bytes in storage. Bytes come before their row and go after it. */
export class FileStore {
  constructor(
    private readonly database: Database,
    readonly storage: Storage,
    private readonly retentionMs: number,
  ) {}

  /** When a file that is stored now is due to be removed. */
  expiry(): number {
    return Date.now() + this.retentionMs;
  }

  async add(file: NewFile, path: string): Promise<FileRow> {
    const row = { owner_id: null, job_id: null, position: 0, findings: null, expires_at: this.expiry(), ...file };
    await this.storage.put(row.id, path);
    try {
      await this.database.insertInto("files").values(row).execute();
    } catch (error) {
      await this.removeIfUnrecorded(row.id);
      throw error;
    }
    return row;
  }

  find(id: string): Promise<FileRow | undefined> {
    return this.database.selectFrom("files").selectAll().where("id", "=", id).executeTakeFirst();
  }

  async get(id: string): Promise<FileRow> {
    const row = await this.find(id);
    if (!row) throw goneFile();
    return row;
  }

  /** In the order given. */
  async getAll(ids: string[]): Promise<FileRow[]> {
    const byId = new Map<string, FileRow>();
    for (const batch of batchesOf(ids)) {
      const rows = await this.database.selectFrom("files").selectAll().where("id", "in", batch).execute();
      for (const row of rows) byId.set(row.id, row);
    }
    return ids.map((id) => {
      const row = byId.get(id);
      if (!row) throw goneFile();
      return row;
    });
  }

  async saveFindings(id: string, findings: Findings): Promise<void> {
    await this.database
      .updateTable("files")
      .set({ findings: JSON.stringify(findings) })
      .where("id", "=", id)
      .execute();
  }

  removeUpload(id: string): Promise<void> {
    return this.#remove((file) => file.and({ id, kind: "upload" }));
  }

  /** Another unfinished job may still need one of them. */
  async removeUsedUploads(ids: string[]): Promise<void> {
    for (const batch of batchesOf(ids)) {
      await this.#remove((file) => file.and([file("id", "in", batch), file("kind", "=", "upload"), isUnused(file)]));
    }
  }

  removeOfJob(jobId: string): Promise<void> {
    return this.#remove((file) => file("job_id", "=", jobId));
  }

  removeOfOwner(ownerId: string): Promise<void> {
    return this.#remove((file) => file("owner_id", "=", ownerId));
  }

  removeExpired(): Promise<void> {
    return this.#remove((file) => file.and([file("expires_at", "<=", Date.now()), isUnused(file)]));
  }

  /** Bytes without a row are left by a process that died between the two. */
  async removeOrphans(storedBefore: number): Promise<void> {
    for await (const { id, storedAt } of this.storage.list()) {
      if (storedAt < storedBefore) await this.removeIfUnrecorded(id);
    }
  }

  /** It asks the database, since a write that seemed to fail may have gone through. */
  async removeIfUnrecorded(id: string): Promise<void> {
    if (!(await this.find(id))) await this.storage.remove(id);
  }

  async #remove(condition: Condition): Promise<void> {
    const removed = await this.database.deleteFrom("files").where(condition).returning("id").execute();
    for (const batch of batchesOf(removed)) await Promise.all(batch.map(({ id }) => this.storage.remove(id)));
  }
}
