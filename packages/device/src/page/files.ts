import { goneFile } from "@filewright/protocol/rules/errors";
import type { DeviceHost, ResultFile } from "@filewright/sdk";
import type { Findings } from "../families/examine.ts";
import type { Input, Output } from "../tools/tool.ts";
import type { Workers } from "./workers.ts";

/** A download of a large result may still be reading its file after the result has been removed. */
const DOWNLOAD_GRACE_MS = 5 * 60_000;

interface FinishedJob {
  id: string;
  /** The name of the archive that it extracted. */
  archive?: string;
  /** Called when nothing uses its results. */
  release(): void;
  /** How many results, copies and inputs read its storage. */
  users: number;
}

interface Entry {
  /** Weak for a result, which lasts as long as the page refers to it. */
  content: Pick<WeakRef<Blob>, "deref">;
  name: string;
  /** For a result. */
  job?: FinishedJob;
  /** For an input that was a result. */
  source?: FinishedJob;
  /** A result is examined when it is first shown or used. */
  findings?: Findings;
}

function leave(job: FinishedJob): void {
  if (--job.users === 0) setTimeout(() => job.users === 0 && job.release(), DOWNLOAD_GRACE_MS);
}

/** The files that the device's backend knows by id: those that were added, and its results. */
export class Files {
  readonly #entries = new Map<string, Entry>();
  readonly #origins = new WeakMap<Blob, FinishedJob>();
  readonly #collectedCopies = new FinalizationRegistry(leave);
  readonly #collected = new FinalizationRegistry((id: string) => this.delete(id));

  constructor(
    private readonly host: DeviceHost,
    private readonly workers: Workers,
  ) {}

  addInput({ content, name, findings }: Input): string {
    const id = `device-${this.host.randomId()}`;
    // A result's storage must last while another tool has it as an input.
    const source = this.#origins.get(content);
    if (source) source.users++;
    this.#entries.set(id, { content: { deref: () => content }, name, findings, source });
    return id;
  }

  addResults(outputs: Output[], origin: Omit<FinishedJob, "users">): ResultFile[] {
    const job = { ...origin, users: outputs.length };
    return outputs.map(({ file, ...rest }) => {
      const result = Object.assign(this.host.toResult(file), rest);
      this.#entries.set(result.id, { content: new WeakRef(file), name: file.name, job });
      this.#origins.set(file, job);
      const read = result.file;
      result.file = async () => {
        const copy = await read();
        // A copy reads the result's storage, and a form may hold it long after its row has gone.
        job.users++;
        this.#collectedCopies.register(copy, job);
        return copy;
      };
      this.#collected.register(file, result.id);
      return result;
    });
  }

  jobOf(id: string): FinishedJob | undefined {
    return this.#entries.get(id)?.job;
  }

  contentOf(id: string): Blob | undefined {
    return this.#entries.get(id)?.content.deref();
  }

  /** Rejects with `not_found` if the file is gone. */
  async get(id: string, signal?: AbortSignal): Promise<Input> {
    const entry = this.#entries.get(id);
    const content = entry?.content.deref();
    if (!entry || !content) throw this.host.toError(goneFile().toReply());
    const { name } = entry;
    entry.findings ??= (await this.workers.inspection((api) => api.examine(content, name), { signal })).findings;
    return { content, name, findings: entry.findings };
  }

  delete(id: string): void {
    const job = this.jobOf(id) ?? this.#entries.get(id)?.source;
    this.#entries.delete(id);
    if (job) leave(job);
  }

  /** As on a server, a job's inputs go when it succeeds, but earlier results stay. */
  deleteInput(id: string): void {
    if (!this.jobOf(id)) this.delete(id);
  }
}
