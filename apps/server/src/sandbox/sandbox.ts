import { setMaxListeners } from "node:events";
import { rm } from "node:fs/promises";
import type { Settings } from "../settings.ts";
import { ProgramFailure } from "./failure.ts";
import { Launcher } from "./launcher.ts";
import { WarmPool } from "./warm-pool.ts";
import type { WarmProgram } from "./warm-program.ts";
import { createWorkspace, type Workspace, type WorkspaceOptions } from "./workspace.ts";

/** The supervisor of every program that touches a user's file. */
export class Sandbox {
  readonly #pools = new Map<string, WarmPool>();

  private constructor(readonly launcher: Launcher) {}

  /** Falls back to plain processes where bubblewrap does not work; `isolated` tells which it is. */
  static async open(settings: Settings, workFolder: string): Promise<Sandbox> {
    if (settings.FILEWRIGHT_SANDBOX) {
      const sandbox = new Sandbox(new Launcher(settings, workFolder, true));
      const trial = sandbox.inWorkspace({ signal: AbortSignal.timeout(60_000) }, ({ run }) => run(["true"]));
      const [outcome] = await Promise.allSettled([trial]);
      if (outcome.status === "fulfilled") return sandbox;
      // A full disk or a slow start says nothing about bubblewrap, and must not turn isolation off.
      if (!(outcome.reason instanceof ProgramFailure)) throw outcome.reason;
    }
    return new Sandbox(new Launcher(settings, workFolder, false));
  }

  get isolated(): boolean {
    return this.launcher.isolated;
  }

  /** Lends a fresh folder. When `work` ends, the folder and any program still running in it are removed. */
  async inWorkspace<Result>(
    options: WorkspaceOptions,
    work: (workspace: Workspace) => Promise<Result>,
  ): Promise<Result> {
    const folder = this.launcher.makeFolder("job");
    const lifetime = new AbortController();
    const abort = (): void => lifetime.abort(options.signal.reason);
    setMaxListeners(0, lifetime.signal);
    options.signal.addEventListener("abort", abort);
    try {
      options.signal.throwIfAborted();
      const poolOf = (program: WarmProgram): WarmPool => this.#poolOf(program);
      return await work(createWorkspace(this.launcher, poolOf, folder, { ...options, signal: lifetime.signal }));
    } finally {
      options.signal.removeEventListener("abort", abort);
      lifetime.abort();
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  warmUp(program: WarmProgram): void {
    this.#poolOf(program).warmUp();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#pools.values()].map((pool) => pool.close()));
  }

  #poolOf(program: WarmProgram): WarmPool {
    const pool = this.#pools.get(program.id) ?? new WarmPool(this.launcher, program);
    this.#pools.set(program.id, pool);
    return pool;
  }
}
