import { ServiceError } from "../errors.ts";
import type { Caller } from "../platform/caller.ts";
import { FairSlots } from "../platform/queue/fair-slots.ts";
import type { Sandbox } from "../platform/sandbox/sandbox.ts";
import type { Workspace } from "../platform/sandbox/workspace.ts";
import type { Meter, StorageQuota } from "./storage-quota.ts";
import { watchDisk } from "./watch-disk.ts";

const MS_PER_MEGABYTE = 200;

/** Whom the work is for, and a signal that aborts when they disconnect. */
export interface Requester {
  caller: string;
  /** Whose warm engines do it, if not the caller's. */
  tenant?: string | null;
  signal: AbortSignal;
}

export function requesterFor({ key, tenant }: Caller, signal: AbortSignal): Requester {
  return { caller: key, tenant, signal };
}

/**
 * Runs inspections and previews, which a request waits for. Callers take turns. The work stops at a time limit, at the
 * caller's quota, or when the client disconnects. Time spent waiting for a turn does not count.
 */
export class ShortWork {
  readonly #slots: FairSlots;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly quota: StorageQuota,
    concurrency: number,
    private readonly options: { lowPriority?: boolean; timeFactor?: number } = {},
  ) {
    this.#slots = new FairSlots(concurrency);
  }

  run<Result>(
    { caller, tenant, signal }: Requester,
    size: number,
    work: (workspace: Workspace) => Promise<Result>,
  ): Promise<Result> {
    const { sandbox, quota } = this;
    const { lowPriority = false, timeFactor = 1 } = this.options;
    const baseMs = sandbox.launcher.settings.FILEWRIGHT_MAX_INSPECTION_TIME * timeFactor;
    const limitMs = baseMs + (size / 1e6) * MS_PER_MEGABYTE;
    async function task(meter: Meter): Promise<Result> {
      const [limits, finished, folders] = [new AbortController(), new AbortController(), new Set<string>()];
      const timer = setTimeout(() => limits.abort(tookTooLong(limitMs)), limitMs);
      const watched = { caller, folders, countedBytes: size, signal: finished.signal };
      const watching = watchDisk({ quota, sandbox }, watched, meter).catch((error: unknown) => limits.abort(error));
      const options = { caller, tenant, folders, lowPriority, signal: AbortSignal.any([signal, limits.signal]) };
      try {
        return await sandbox.inWorkspace(options, (workspace) => {
          folders.add(workspace.folder);
          return work(workspace);
        });
      } finally {
        clearTimeout(timer);
        finished.abort();
        await watching;
      }
    }
    return this.#slots.run(caller, () => quota.metered(caller, task), signal);
  }
}

function tookTooLong(limitMs: number): ServiceError {
  const max = Math.round(limitMs / 1000);
  const message = `Reading this file took longer than the ${max} seconds that the server allows. Save it again, or send a part of it.`;
  return new ServiceError("timeout", message, { limit: "inspection_seconds", max });
}
