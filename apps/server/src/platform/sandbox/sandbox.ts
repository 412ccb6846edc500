import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Settings } from "../../settings.ts";
import { diagnoseSandbox } from "./diagnosis.ts";
import { ProgramFailure } from "./failure.ts";
import { Launcher } from "./launcher.ts";
import { removeFolder } from "./remove-folder.ts";
import { WarmPool } from "./warm-pool.ts";
import type { WarmProgram } from "./warm-program.ts";
import { createWorkspace, type Workspace, type WorkspaceOptions } from "./workspace.ts";

/** By then the reply has been sent, and the request that usually follows it has been answered too. */
const REMOVAL_DELAY_MS = 20;
const WORK_ENDED = new Error("The work has ended.");

/** Runs every program that reads a user's file. */
export class Sandbox {
  readonly #pools = new Map<string, WarmPool>();
  readonly #removals = new Set<Promise<unknown>>();

  private constructor(
    readonly launcher: Launcher,
    /** Why there is no isolation although the settings ask for it, and the remedy. */
    readonly fault?: string,
  ) {}

  /** Falls back to plain processes where bubblewrap does not work; `isolated` is then false. */
  static async open(settings: Settings, workFolder: string): Promise<Sandbox> {
    if (!settings.FILEWRIGHT_SANDBOX) return new Sandbox(new Launcher(settings, workFolder, false));
    const sandbox = new Sandbox(new Launcher(settings, workFolder, true));
    const trial = sandbox.inWorkspace({ signal: AbortSignal.timeout(60_000) }, ({ run }) => run(["true"]));
    const [outcome] = await Promise.allSettled([trial]);
    if (outcome.status === "fulfilled") return sandbox;
    const failure = outcome.reason.cause ?? outcome.reason;
    // A full disk or a slow start says nothing about bubblewrap, and must not turn isolation off.
    if (!(failure instanceof ProgramFailure)) throw outcome.reason;
    return new Sandbox(new Launcher(settings, workFolder, false), diagnoseSandbox(failure.stderr));
  }

  get isolated(): boolean {
    return this.launcher.isolated;
  }

  /** Runs `work` in a new folder. When `work` ends, the folder and any program still running in it are removed. */
  async inWorkspace<Result>(
    options: WorkspaceOptions,
    work: (workspace: Workspace) => Promise<Result>,
  ): Promise<Result> {
    const folder = this.launcher.makeFolder("job");
    let hasSucceeded = false;
    const lifetime = new AbortController();
    const abort = (): void => lifetime.abort(options.signal.reason);
    setMaxListeners(0, lifetime.signal);
    options.signal.addEventListener("abort", abort);
    try {
      options.signal.throwIfAborted();
      const poolOf = (program: WarmProgram): WarmPool => this.#poolOf(program);
      const result = await work(
        createWorkspace(this.launcher, poolOf, folder, { ...options, signal: lifetime.signal }),
      );
      hasSucceeded = true;
      return result;
    } finally {
      options.signal.removeEventListener("abort", abort);
      lifetime.abort(WORK_ENDED);
      // A result need not wait for the removal. A failure does, since the disk may be too full to record it.
      if (hasSucceeded) void this.#remove(folder, REMOVAL_DELAY_MS);
      else await this.#remove(folder, 0);
    }
  }

  warmUp(program: WarmProgram, caller?: string): void {
    this.#poolOf(program).warmUp(caller);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#pools.values()].map((pool) => pool.close()));
    await Promise.all(this.#removals);
  }

  /** What cannot be removed now is removed when the server next starts. */
  #remove(folder: string, delayMs: number): Promise<unknown> {
    const removal = Promise.allSettled([sleep(delayMs).then(() => removeFolder(folder))]);
    this.#removals.add(removal);
    return removal.then(() => this.#removals.delete(removal));
  }

  #poolOf(program: WarmProgram): WarmPool {
    const pool = this.#pools.get(program.id) ?? new WarmPool(this.launcher, program);
    this.#pools.set(program.id, pool);
    return pool;
  }
}
