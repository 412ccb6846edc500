import type { Launcher } from "./launcher.ts";
import { WarmProcess, type WarmRequest } from "./warm-process.ts";
import type { WarmProgram } from "./warm-program.ts";

/** A program that cannot start must not be tried for each request to warm it. */
const PAUSE_AFTER_FAILURE_MS = 60_000;

interface Waiter {
  caller: string;
  resolve(process: WarmProcess): void;
  reject(reason: unknown): void;
}

/**
 * The processes of one warm program: started on demand, replaced when used up, and stopped when idle.
 * A process belongs to the first caller that it serves, so what it has read can never reach another caller.
 * Pool libraries hand any idle process to any caller, so none is used.
 */
export class WarmPool {
  /** Each process with its caller. An unused process has none yet. */
  readonly #owners = new Map<WarmProcess, string | undefined>();
  /** In the order in which they became idle. */
  readonly #idle = new Map<WarmProcess, NodeJS.Timeout>();
  readonly #waiters = new Set<Waiter>();
  /** Callers who have asked in advance. Two are enough to know that there are several. */
  readonly #expected = new Set<string>();
  readonly #maxPerCaller: number;
  #noSpareUntil = 0;
  #starting = 0;
  #didLastStartFail = false;
  #isClosed = false;

  constructor(
    private readonly launcher: Launcher,
    private readonly program: WarmProgram,
  ) {
    this.#maxPerCaller = program.instances ?? launcher.settings.FILEWRIGHT_CONCURRENCY + 1;
  }

  /**
   * Starts a process in advance, unless one could already serve this caller: that one then stays for longer. Without a
   * caller, it must be unused. So however many callers ask, they get one unused process between them.
   */
  warmUp(caller?: string): void {
    if (caller !== undefined && this.#expected.size < 2) this.#expected.add(caller);
    const idle = this.#idleOf(caller) ?? this.#idleOf(undefined);
    if (idle) this.#idle.get(idle)?.refresh();
    const isCovered = this.#countOf(caller) + this.#countOf(undefined) > 0;
    if (!isCovered && performance.now() >= this.#noSpareUntil) this.#start();
  }

  async serve(caller: string, request: WarmRequest): Promise<unknown> {
    const process = await this.#acquire(caller, request.signal);
    try {
      return await process.serve(request);
    } finally {
      this.#release(process);
      // Replace it now, so that the next request does not wait for a start.
      if (process.isUsedUp) void process.ended.then(() => this.warmUp(caller));
      // With several callers, keep a spare for the next one. A server with one user needs none.
      else if ([...this.#owners.values(), ...this.#expected].some((owner = caller) => owner !== caller)) this.warmUp();
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const waiter of this.#waiters) waiter.reject(new Error("The sandbox has closed."));
    for (const process of this.#owners.keys()) process.stop();
    await Promise.all([...this.#owners.keys()].map((process) => process.ended));
  }

  #countOf(caller: string | undefined): number {
    return [...this.#owners].filter(([process, owner]) => owner === caller && !process.isStopped).length;
  }

  /** The last one used, so that the others can reach their idle timeout. */
  #idleOf(owner: string | undefined): WarmProcess | undefined {
    return [...this.#idle.keys()].findLast((process) => !process.isUsedUp && this.#owners.get(process) === owner);
  }

  #mayTakeUnused(caller: string): boolean {
    return this.#countOf(caller) < this.#maxPerCaller;
  }

  #acquire(caller: string, signal: AbortSignal): Promise<WarmProcess> {
    signal.throwIfAborted();
    if (this.#isClosed) throw new Error("The sandbox has closed.");
    const process = this.#idleOf(caller) ?? (this.#mayTakeUnused(caller) ? this.#idleOf(undefined) : undefined);
    if (process) {
      this.#leaveIdle(process);
      this.#owners.set(process, caller);
      return Promise.resolve(process);
    }
    return new Promise((resolve, reject) => {
      const abort = (): void => waiter.reject(signal.reason);
      const settle =
        <Value>(finish: (value: Value) => void) =>
        (value: Value): void => {
          this.#waiters.delete(waiter);
          signal.removeEventListener("abort", abort);
          finish(value);
        };
      const waiter: Waiter = { caller, resolve: settle(resolve), reject: settle(reject) };
      signal.addEventListener("abort", abort);
      this.#waiters.add(waiter);
      this.#grow();
    });
  }

  /** An unused process goes to a caller who has none, before a caller who wants another. */
  #nextFor(process: WarmProcess): Waiter | undefined {
    const owner = this.#owners.get(process);
    const waiters = [...this.#waiters];
    if (owner !== undefined) return waiters.find(({ caller }) => caller === owner);
    return (
      waiters.find(({ caller }) => this.#countOf(caller) === 0) ??
      waiters.find(({ caller }) => this.#mayTakeUnused(caller))
    );
  }

  /** A waiter takes whichever comes first: a busy process of its own that finishes, or a new one that is ready. */
  #release(process: WarmProcess): void {
    const waiter = this.#nextFor(process);
    if (process.isUsedUp) process.stop();
    else if (waiter) {
      this.#owners.set(process, waiter.caller);
      waiter.resolve(process);
    } else this.#enterIdle(process);
  }

  #enterIdle(process: WarmProcess): void {
    this.#idle.set(process, setTimeout(() => process.stop(), this.launcher.settings.FILEWRIGHT_ENGINE_IDLE).unref());
    // Limit idle processes, or every past caller would keep one.
    const used = [...this.#idle.keys()].filter((idle) => !idle.isStopped && this.#owners.get(idle) !== undefined);
    for (const idle of used.slice(0, -2 * this.#maxPerCaller)) idle.stop();
  }

  #leaveIdle(process: WarmProcess): void {
    clearTimeout(this.#idle.get(process));
    this.#idle.delete(process);
  }

  /** Each caller without a process gets one. More start one at a time: starting is costly, and one is often enough. */
  #grow(): void {
    const callers = [...new Set([...this.#waiters].map(({ caller }) => caller))];
    const newcomers = callers.filter((caller) => this.#countOf(caller) === 0).length;
    const wanted = newcomers || Number(callers.some((caller) => this.#mayTakeUnused(caller)));
    for (let missing = wanted - this.#starting; missing > 0; missing--) this.#start();
  }

  #start(): void {
    if (this.#isClosed) return;
    try {
      this.#watch(new WarmProcess(this.launcher, this.program));
    } catch (error) {
      // The disk may be full. This is also called in the background, where throwing would crash the server.
      for (const waiter of this.#waiters) if (this.#countOf(waiter.caller) === 0) waiter.reject(error);
    }
  }

  #pauseSpares(): void {
    this.#noSpareUntil = performance.now() + PAUSE_AFTER_FAILURE_MS;
  }

  #watch(process: WarmProcess): void {
    this.#owners.set(process, undefined);
    this.#starting += 1;
    void process.ready
      .then(
        async () => {
          this.#didLastStartFail = false;
          while (process.canRehearse && !this.#nextFor(process)) await process.rehearse();
          if (process.isStopped) this.#pauseSpares();
          this.#release(process);
        },
        (error: unknown) => {
          process.stop();
          this.#pauseSpares();
          // A program also exits like this if one of its children was killed, so it gets a second start.
          if (this.#didLastStartFail) this.#nextFor(process)?.reject(error);
          this.#didLastStartFail = true;
        },
      )
      .then(() => {
        this.#starting -= 1;
        this.#grow();
      });
    void process.ended.then(() => {
      this.#owners.delete(process);
      this.#leaveIdle(process);
      if (this.#owners.size === 0) this.#expected.clear();
      this.#grow();
    });
  }
}
