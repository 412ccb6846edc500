import { lstat, readFile } from "node:fs/promises";
import type {
  ChaptersReply,
  FormFieldsReply,
  PageTextReply,
  PreviewReply,
  SearchReply,
  SearchRequest,
} from "@filewright/protocol";
import { passwordRequired, ServiceError } from "../../errors.ts";
import { unlock } from "../../families/examine.ts";
import { listChapters } from "../../families/pdf/edit/index.ts";
import { searchPdf } from "../../families/pdf/engines/redaction/client.ts";
import { listFields } from "../../families/pdf/engines/stamp/client.ts";
import { drawPage, readPageText } from "../../families/pdf/preview/index.ts";
import type { FileRow } from "../../platform/database/tables.ts";
import { newId } from "../../platform/ids.ts";
import type { Workspace } from "../../platform/sandbox/workspace.ts";
import type { Storage } from "../../platform/storage/storage.ts";
import { known } from "../../tools/tool.ts";
import { type Requester, ShortWork } from "../short-work.ts";
import { FILE_OVERHEAD_BYTES } from "../storage-quota.ts";
import type { PreviewContext } from "./context.ts";
import { LocalCopies } from "./local-copies.ts";
import { canPreview, type Look, type MadePreview, makePreview } from "./make-preview.ts";

/** Opening a preview converts the whole file, so by default it gets the three minutes of a small job. */
const MAKING_TIME_FACTOR = 6;

const lookOf = (preview: FileRow): Look => JSON.parse(preview.findings ?? "{}");

/**
 * Shows uploads and results. A file's preview is made once, stored, and removed with the file. Its id gives the pages
 * or the media to whoever holds it, and nothing else.
 */
export class Previews {
  readonly #making: ShortWork;
  /** Apart, so that a document that is slow to lay out does not hold up the pages of another. */
  readonly #drawing: ShortWork;
  readonly #pdfs: Pick<Storage, "stage">;
  /** The latest request to open each file. The next waits for it, and so finds its work done. */
  readonly #opening = new Map<string, Promise<unknown>>();

  constructor(private readonly context: PreviewContext) {
    const { sandbox, quota, files } = context;
    const { settings, workFolder } = sandbox.launcher;
    this.#making = new ShortWork(sandbox, quota, settings.FILEWRIGHT_CONCURRENCY, { timeFactor: MAKING_TIME_FACTOR });
    this.#drawing = new ShortWork(sandbox, quota, settings.FILEWRIGHT_CONCURRENCY);
    this.#pdfs = settings.S3_BUCKET ? new LocalCopies(files.storage, workFolder) : files.storage;
  }

  open(id: string, requester: Requester, password?: string): Promise<PreviewReply> {
    const open = (): Promise<PreviewReply> => this.#open(id, requester, password);
    const opening = (this.#opening.get(id) ?? Promise.resolve()).then(open, open).finally(() => {
      if (this.#opening.get(id) === opening) this.#opening.delete(id);
    });
    this.#opening.set(id, opening);
    return opening;
  }

  /** A JPEG of a page, which counts from 1. */
  page(id: string, page: number, width: number, viewer: Requester): Promise<Buffer> {
    return this.#readPage(id, page, viewer, async (workspace, path) =>
      readFile(await drawPage(workspace, path, page, width)),
    );
  }

  /** The lines of text on a page, with their places. */
  pageText(id: string, page: number, viewer: Requester): Promise<PageTextReply> {
    return this.#readPage(id, page, viewer, (workspace, path) => readPageText(workspace, path, page));
  }

  /** The fields of the document's form. */
  async fields(id: string, requester: Requester): Promise<FormFieldsReply> {
    return { fields: (await this.#readPdf(id, requester, (workspace, path) => listFields(workspace, { path }))) ?? [] };
  }

  /** What a redaction of these texts would remove. */
  async search(id: string, search: SearchRequest, requester: Requester): Promise<SearchReply> {
    const found = await this.#readPdf(id, requester, (workspace, path) => searchPdf(workspace, path, search));
    if (!found) throw new ServiceError("not_found", "This preview has no pages to search.");
    return found;
  }

  /** Where a split at bookmarks would start its parts. */
  async chapters(id: string, requester: Requester): Promise<ChaptersReply> {
    return { chapters: (await this.#readPdf(id, requester, listChapters)) ?? [] };
  }

  /** The picture, sound or video to send, with a type that the server chose. */
  async media(id: string): Promise<FileRow> {
    const { preview, content } = await this.context.files.getPreview(id);
    if (lookOf(preview).kind === "pages") throw new ServiceError("not_found", "This preview has pages, not media.");
    return { ...content, mime: preview.mime };
  }

  async #readPage<Result>(
    id: string,
    page: number,
    viewer: Requester,
    read: (workspace: Workspace, path: string) => Promise<Result>,
  ): Promise<Result> {
    const { preview, content } = await this.context.files.getPreview(id);
    const { kind, pages } = lookOf(preview);
    if (kind !== "pages" || page > pages.length) throw new ServiceError("not_found", "This preview has no such page.");
    // A page's URL has no credentials, so it is drawn by the warm engines of whoever sent the file.
    return this.#drawing.run({ ...viewer, tenant: preview.tenant }, content.size, async (workspace) => {
      const path = workspace.pathFor("file.pdf");
      await this.#pdfs.stage(content.id, path);
      return read(workspace, path);
    });
  }

  /** Undefined for a preview without pages. */
  async #readPdf<Result>(
    id: string,
    requester: Requester,
    read: (workspace: Workspace, path: string) => Promise<Result>,
  ): Promise<Result | undefined> {
    const { preview, content } = await this.context.files.getPreview(id);
    if (lookOf(preview).kind !== "pages") return undefined;
    return this.#making.run(requester, content.size, async (workspace) => {
      const path = workspace.pathFor("file.pdf");
      await this.#pdfs.stage(content.id, path);
      return read(workspace, path);
    });
  }

  async #open(id: string, requester: Requester, given?: string): Promise<PreviewReply> {
    const { files, uploads, installation } = this.context;
    const { converter } = installation;
    requester.signal.throwIfAborted();
    const row = await files.get(id);
    const none: PreviewReply = { name: row.name, kind: "none", pages: [] };
    if (row.kind === "bundle") return none;
    const findings = await uploads.findingsOf(row, requester);
    if (findings.problem?.code === "unsupported_conversion") return none;
    const { facts } = known({ ...row, findings });
    if (!canPreview(facts, converter)) return none;
    if (facts.locked && !given) throw passwordRequired();

    const password = facts.locked ? given : undefined;
    const stored = await files.findPreviewOf(id);
    const preview =
      stored && !password
        ? stored
        : await this.#making.run(requester, row.size, async (workspace) => {
            const staged = await uploads.stage(await files.get(id), workspace, requester);
            // A stored preview of a protected file is only for those who know its password too.
            const file = await unlock(workspace, known(staged), password);
            return stored ?? this.#store(row, await makePreview({ workspace, converter, file, password }), requester);
          });
    return { id: preview.id, name: row.name, ...lookOf(preview) };
  }

  async #store(source: FileRow, { look, mime, path }: MadePreview, { caller }: Requester): Promise<FileRow> {
    const { files, quota } = this.context;
    const findings = JSON.stringify(look);
    const size = path ? (await lstat(path)).size : 0;
    const quota_bytes = size + findings.length + FILE_OVERHEAD_BYTES;
    return quota.metered(caller, async (meter) => {
      await meter(quota_bytes);
      return files.addPreview(source, { id: newId(), size, mime, findings, caller, quota_bytes }, path);
    });
  }
}
