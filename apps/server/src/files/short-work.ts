import { ServiceError } from "../errors.ts";
import { FairSlots } from "../queue/fair-slots.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Workspace } from "../sandbox/workspace.ts";

const MS_PER_MEGABYTE = 200;

/** Whom the work is for, and the signal that they have left. */
export interface Requester {
  caller: string;
  signal: AbortSignal;
}

/**
 * Runs the short work that a request waits for: each caller in turn, within a time limit, and only while the client is
 * there. The limit starts with the work, so that waiting costs a file nothing.
 */
export class ShortWork {
  readonly #slots: FairSlots;

  constructor(
    private readonly sandbox: Sandbox,
    concurrency: number,
    private readonly lowPriority = false,
  ) {
    this.#slots = new FairSlots(concurrency);
  }

  run<Result>(
    { caller, signal }: Requester,
    size: number,
    work: (workspace: Workspace) => Promise<Result>,
  ): Promise<Result> {
    const { sandbox, lowPriority } = this;
    const limitMs = sandbox.launcher.settings.FILEWRIGHT_MAX_INSPECTION_TIME + (size / 1e6) * MS_PER_MEGABYTE;
    async function task(): Promise<Result> {
      const deadline = new AbortController();
      const timer = setTimeout(() => deadline.abort(tookTooLong(limitMs)), limitMs);
      const options = { caller, lowPriority, signal: AbortSignal.any([signal, deadline.signal]) };
      return sandbox.inWorkspace(options, work).finally(() => clearTimeout(timer));
    }
    return this.#slots.run(caller, task, signal);
  }
}

function tookTooLong(limitMs: number): ServiceError {
  const max = Math.round(limitMs / 1000);
  const message = `Reading this file took longer than the ${max} seconds that the server allows. Save it again, or send a part of it.`;
  return new ServiceError("timeout", message, { limit: "inspection_seconds", max });
}
