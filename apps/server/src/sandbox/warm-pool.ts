import type { Launcher } from "./launcher.ts";
import { WarmProcess, type WarmRequest } from "./warm-process.ts";
import type { WarmProgram } from "./warm-program.ts";

interface Waiter {
  resolve(process: WarmProcess): void;
  reject(reason: unknown): void;
}

/** The copies of one warm program: started on demand, replaced when spent, stopped when idle. */
export class WarmPool {
  readonly #all = new Set<WarmProcess>();
  readonly #idle = new Map<WarmProcess, NodeJS.Timeout>();
  readonly #waiters = new Set<Waiter>();
  #starting = 0;
  #isClosed = false;

  constructor(
    private readonly launcher: Launcher,
    private readonly program: WarmProgram,
  ) {}

  warmUp(): void {
    if (this.#all.size === 0) this.#start();
  }

  async serve(request: WarmRequest): Promise<unknown> {
    const process = await this.#acquire(request.signal);
    try {
      return await process.serve(request);
    } finally {
      this.#release(process);
      // Work is coming in, and the next request should not be the one that waits for a start.
      if (process.isSpent) void process.ended.then(() => this.warmUp());
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const waiter of this.#waiters) waiter.reject(new Error("The sandbox has closed."));
    for (const process of this.#all) process.stop();
    await Promise.all([...this.#all].map((process) => process.ended));
  }

  #acquire(signal: AbortSignal): Promise<WarmProcess> {
    signal.throwIfAborted();
    if (this.#isClosed) throw new Error("The sandbox has closed.");
    // The last one used, so that the others can reach their idle limit.
    const process = [...this.#idle.keys()].findLast((candidate) => !candidate.isSpent);
    if (process) {
      this.#leaveIdle(process);
      return Promise.resolve(process);
    }
    return new Promise((resolve, reject) => {
      const giveUp = (): void => waiter.reject(signal.reason);
      const settle =
        <Value>(finish: (value: Value) => void) =>
        (value: Value): void => {
          this.#waiters.delete(waiter);
          signal.removeEventListener("abort", giveUp);
          finish(value);
        };
      const waiter: Waiter = { resolve: settle(resolve), reject: settle(reject) };
      signal.addEventListener("abort", giveUp);
      this.#waiters.add(waiter);
      this.#grow();
    });
  }

  /** A waiter takes whichever comes first: a busy copy that finishes, or a new one that is ready. */
  #release(process: WarmProcess): void {
    const [waiter] = this.#waiters;
    if (process.isSpent) process.stop();
    else if (waiter) waiter.resolve(process);
    else {
      const retire = (): void => process.stop();
      this.#idle.set(process, setTimeout(retire, this.launcher.settings.FILEWRIGHT_ENGINE_IDLE).unref());
    }
  }

  #leaveIdle(process: WarmProcess): void {
    clearTimeout(this.#idle.get(process));
    this.#idle.delete(process);
  }

  /** One at a time: starting is heavy, and the first copy often clears the line alone. */
  #grow(): void {
    const limit = this.program.instances ?? this.launcher.settings.FILEWRIGHT_CONCURRENCY + 1;
    if (this.#waiters.size > 0 && this.#starting === 0 && this.#all.size < limit) this.#start();
  }

  #start(): void {
    if (this.#isClosed) return;
    try {
      this.#watch(new WarmProcess(this.launcher, this.program));
    } catch (error) {
      // As on a full disk. This may run in no request's name, where a throw would end the server.
      if (this.#all.size === 0) for (const waiter of this.#waiters) waiter.reject(error);
    }
  }

  #watch(process: WarmProcess): void {
    this.#all.add(process);
    this.#starting += 1;
    void process.ready
      .then(
        () => this.#release(process),
        (error: unknown) => {
          process.stop();
          const [waiter] = this.#waiters;
          waiter?.reject(error);
        },
      )
      .then(() => {
        this.#starting -= 1;
        this.#grow();
      });
    void process.ended.then(() => {
      this.#all.delete(process);
      this.#leaveIdle(process);
      this.#grow();
    });
  }
}
