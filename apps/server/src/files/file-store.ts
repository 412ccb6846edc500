import { createWriteStream } from "node:fs";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ExpressionBuilder, ExpressionWrapper, SqlBool } from "kysely";
import { goneFile } from "../errors.ts";
import type { Findings } from "../families/examine.ts";
import { batchesOf } from "../platform/database/batches.ts";
import type { Database, FileRow, Tables } from "../platform/database/tables.ts";
import type { WriteAheadLog } from "../platform/database/write-ahead-log.ts";
import type { ByteRange, Storage } from "../platform/storage/storage.ts";
import { inArchiveFolders, type Output } from "./bundle-folders.ts";
import { type Member, zipStream } from "./zip-stream.ts";

export type NewFile = Pick<FileRow, "id" | "name" | "size" | "mime" | "caller" | "owner_id" | "quota_bytes"> &
  Partial<Pick<FileRow, "job_id" | "tenant" | "subject">>;

type NewPreview = Pick<FileRow, "id" | "size" | "mime" | "findings" | "caller" | "quota_bytes">;

/** The kernel has already flushed any file that is older than this. */
const UNFLUSHED_MS = 600_000;

type Files = ExpressionBuilder<Tables, "files">;
type Condition = (files: Files) => ExpressionWrapper<Tables, "files", SqlBool>;

const isUnused: Condition = ({ not, exists, selectFrom }) =>
  not(exists(selectFrom("job_inputs").select("job_id").whereRef("file_id", "=", "files.id")));

/**
 * Uploads and results: a row in the database and bytes in storage. The bytes are written before the row. They are also
 * removed first, because a database on a full disk cannot even delete. A bundle has no bytes: each read packs it.
 */
export class FileStore {
  /** Uploads whose flush is in progress, or has failed. */
  readonly #flushes = new Map<string, Promise<void>>();

  constructor(
    private readonly database: Database,
    private readonly wal: WriteAheadLog,
    readonly storage: Storage,
    private readonly retentionMs: number,
  ) {}

  /** When a file that is stored now is due to be removed. */
  expiry(): number {
    return Date.now() + this.retentionMs;
  }

  /**
   * The bytes are stored while the file is still being inspected. If that fails, nothing is kept.
   * The flush is awaited only when a job uses the file.
   */
  async addUpload(file: NewFile, path: string, examined?: Promise<Findings | undefined>): Promise<FileRow> {
    const stored = this.storage.put(file.id, path).then(() => this.#beginFlush(file.id));
    try {
      const [findings] = await Promise.all([examined, stored]);
      const row = { ...this.#rowOf("upload", file), findings: findings ? JSON.stringify(findings) : null };
      await this.database.insertInto("files").values(row).execute();
      return row;
    } catch (error) {
      await Promise.allSettled([examined, stored]);
      this.#flushes.delete(file.id);
      await this.removeIfUnrecorded(file.id);
      throw error;
    }
  }

  /** Waits until the bytes of these files are safe from a power cut. */
  async flushed(ids: string[]): Promise<void> {
    for (const id of ids) await this.#flushes.get(id);
  }

  async addBundle(file: NewFile, members: FileRow[]): Promise<void> {
    const expires_at = members.reduce((first, member) => Math.min(first, member.expires_at), this.expiry());
    const rows = members.map(({ id }, position) => ({ bundle_id: file.id, position, file_id: id }));
    await this.database.transaction().execute(async (transaction) => {
      await transaction
        .insertInto("files")
        .values({ ...this.#rowOf("bundle", file), expires_at })
        .execute();
      for (const batch of batchesOf(rows)) await transaction.insertInto("bundle_members").values(batch).execute();
    });
    await this.wal.flush();
  }

  /** Returns the file's one preview, which is another process's if that was quicker. */
  async addPreview(source: FileRow, preview: NewPreview, path?: string): Promise<FileRow> {
    const { id: source_id, name, owner_id, expires_at } = source;
    const row = this.#rowOf("preview", { ...preview, name, owner_id, tenant: source.tenant ?? source.caller });
    try {
      if (path) await this.storage.put(row.id, path).then(() => this.storage.flush?.(row.id));
      await this.database
        .insertInto("files")
        .values({ ...row, source_id, expires_at, findings: preview.findings })
        .onConflict((conflict) => conflict.column("source_id").doNothing())
        .execute();
    } finally {
      await this.removeIfUnrecorded(row.id);
    }
    // The file may have been removed while its preview was being made.
    if (!(await this.find(source_id))) await this.#removePreviewsOf([source_id]);
    const stored = await this.findPreviewOf(source_id);
    if (!stored) throw goneFile();
    return stored;
  }

  findPreviewOf(sourceId: string): Promise<FileRow | undefined> {
    return this.database.selectFrom("files").selectAll().where("source_id", "=", sourceId).executeTakeFirst();
  }

  /** `content` is the file that has the preview's bytes. */
  async getPreview(id: string): Promise<{ preview: FileRow; source: FileRow; content: FileRow }> {
    const preview = await this.find(id);
    if (!preview?.source_id) throw goneFile();
    const source = await this.get(preview.source_id);
    return { preview, source, content: preview.size > 0 ? preview : source };
  }

  async read(file: FileRow, range?: ByteRange): Promise<Readable> {
    if (file.kind !== "bundle") return this.storage.read(file.id, range);
    return zipStream(this.storage, await this.#membersOf(file.id), file.created_at, range);
  }

  /** Makes the bytes available at a local path, for reading only. */
  async stage(file: FileRow, path: string): Promise<void> {
    if (file.kind === "bundle") await pipeline(await this.read(file), createWriteStream(path));
    else await this.storage.stage(file.id, path);
  }

  find(id: string): Promise<FileRow | undefined> {
    return this.database.selectFrom("files").selectAll().where("id", "=", id).executeTakeFirst();
  }

  /** Never a preview: to download one, or to give it to a job, would be a conversion that nobody pays for. */
  async get(id: string): Promise<FileRow> {
    const row = await this.find(id);
    if (!row || row.source_id) throw goneFile();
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
      if (!row || row.source_id) throw goneFile();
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
    return this.#remove((file) =>
      file.and([file("job_id", "=", jobId), file.or([file("kind", "!=", "upload"), isUnused(file)])]),
    );
  }

  removeOfOwner(ownerId: string): Promise<void> {
    return this.#remove((file) => file("owner_id", "=", ownerId));
  }

  removeExpired(): Promise<void> {
    return this.#remove((file) => file.and([file("expires_at", "<=", Date.now()), isUnused(file)]));
  }

  /** Bytes without a row are left by a process that crashed between the two writes. */
  async removeOrphans(storedBefore: number): Promise<void> {
    for await (const { id, storedAt } of this.storage.list()) {
      if (storedAt < storedBefore) await this.removeIfUnrecorded(id);
    }
  }

  /**
   * Runs at start-up, if no other process uses this storage. Removes bytes that have no row and uploads that a
   * power cut truncated, and finishes the flushes that the last process may have left.
   */
  async recover(): Promise<void> {
    for await (const { id, size, storedAt } of this.storage.list()) {
      const file = await this.find(id);
      if (!file) await this.storage.remove(id);
      else if (file.kind !== "upload") continue;
      // Its row is removed when it expires, since the disk may be too full to delete it now.
      else if (file.size !== size) await this.storage.remove(id);
      else if (Date.now() - storedAt < UNFLUSHED_MS) await this.storage.flush?.(id);
    }
  }

  /** It asks the database, since a write that seemed to fail may have succeeded. */
  async removeIfUnrecorded(id: string): Promise<void> {
    if (!(await this.find(id))) await this.storage.remove(id);
  }

  #beginFlush(id: string): void {
    const flush = this.storage.flush?.(id);
    if (!flush) return;
    this.#flushes.set(id, flush);
    flush.then(
      () => this.#flushes.delete(id),
      () => {},
    );
  }

  #rowOf(kind: FileRow["kind"], file: NewFile): FileRow {
    const times = { created_at: Date.now(), expires_at: this.expiry() };
    return { ...file, ...times, kind, job_id: file.job_id ?? null, position: 0, findings: null };
  }

  async #membersOf(bundleId: string): Promise<Member[]> {
    const members = await this.database
      .selectFrom("bundle_members")
      .leftJoin("files", "files.id", "file_id")
      .select(["id", "name", "size", "modified", "mode", "job_id"])
      .where("bundle_id", "=", bundleId)
      .orderBy("bundle_members.position")
      .execute();
    // A member can be removed while its bundle is being made.
    if (members.length === 0 || members.some(({ id }) => id === null)) throw goneFile();
    return inArchiveFolders(this.database, members as Output[]);
  }

  async #remove(condition: Condition): Promise<void> {
    const matching = await this.database.selectFrom("files").select(["id", "kind"]).where(condition).execute();
    for (const batch of batchesOf(matching.filter(({ kind }) => kind !== "bundle"))) {
      await Promise.all(batch.map(({ id }) => this.storage.remove(id)));
    }
    for (const batch of batchesOf(matching)) {
      const ids = batch.map(({ id }) => id);
      for (const id of ids) this.#flushes.delete(id);
      if (batch.some(({ kind }) => kind !== "upload")) await this.#removeRelatedBundles(ids);
      await this.database.deleteFrom("files").where("id", "in", ids).execute();
      await this.#removePreviewsOf(ids);
    }
  }

  #removePreviewsOf(ids: string[]): Promise<void> {
    return this.#remove((file) => file("source_id", "in", ids));
  }

  /** A bundle is removed as soon as one of its members is. */
  async #removeRelatedBundles(ids: string[]): Promise<void> {
    const bundles = await this.database
      .selectFrom("bundle_members")
      .select("bundle_id")
      .distinct()
      .where((member) => member.or([member("file_id", "in", ids), member("bundle_id", "in", ids)]))
      .execute();
    for (const batch of batchesOf(bundles.map(({ bundle_id }) => bundle_id))) {
      await this.database.deleteFrom("files").where("id", "in", batch).execute();
      await this.database.deleteFrom("bundle_members").where("bundle_id", "in", batch).execute();
    }
  }
}
