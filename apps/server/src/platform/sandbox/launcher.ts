import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, statfsSync } from "node:fs";
import { setPriority } from "node:os";
import { delimiter, join } from "node:path";
import type { Writable } from "node:stream";
import which from "which";
import { diskFull, outOfMemory } from "../../errors.ts";
import { sourcePath } from "../../paths.ts";
import type { Settings } from "../../settings.ts";
import { bubblewrapArguments } from "./bubblewrap.ts";
import { CpuShares, lowPriorityNiceness } from "./cpu-shares.ts";
import { failureOf } from "./failure.ts";
import { MemoryGuard } from "./memory-guard.ts";
import { removeFolder } from "./remove-folder.ts";
import { engineSearchPath } from "./search-path.ts";
import { SYSTEM_CALL_FILTER } from "./system-call-filter.ts";

const STDERR_KEPT = 16_000;
const NEARLY_FULL_BYTES = 65_536;
const SANDBOX_PATH = "/usr/local/bin:/usr/bin:/bin";
const FILTER_DESCRIPTOR = 3;
/** It runs outside the sandbox, so the operator's own path decides which one it is. */
const BUBBLEWRAP = which.sync("bwrap", { nothrow: true }) ?? "bwrap";

export interface LaunchOptions {
  env?: Record<string, string>;
  /** Folders of shared Python modules, by their paths from `src`. */
  pythonPath?: string[];
  /** Other paths to mount, read-only. The system and the engines' folder are always there. */
  readOnly?: string[];
  /** For long work, so that small jobs run first. */
  lowPriority?: boolean;
}

export interface Launched {
  /** Its temporary folder. */
  scratch: string;
  child: ChildProcessWithoutNullStreams;
  /** The exit status, or null after a signal. By then its children and its scratch folder are gone. */
  ended: Promise<number | null>;
  /** The end of its standard error. */
  stderr(): string;
  /** Whether it was ended to free memory. */
  wasEvicted(): boolean;
  /** The error to throw when it has failed. */
  failure(program: string, status: number | null): Error;
  kill(): void;
}

/** Called when a program starts working in these folders. Returns the function to call when it is done. */
export type OnBusy = (pid: number | undefined, folders: string[], lowPriority?: boolean) => () => void;

/** Starts programs: inside bubblewrap where `isolated`, and always with an environment of their own. */
export class Launcher {
  readonly cpu = process.platform === "linux" ? new CpuShares() : undefined;
  readonly searchPath: string;
  readonly #memory: MemoryGuard | undefined;

  constructor(
    readonly settings: Settings,
    /** Where job folders and scratch folders are made. */
    readonly workFolder: string,
    readonly isolated: boolean,
  ) {
    this.searchPath = engineSearchPath(settings.FILEWRIGHT_ENGINES_DIR, isolated ? SANDBOX_PATH : undefined);
    mkdirSync(workFolder, { recursive: true });
    if (process.platform === "linux") this.#memory = new MemoryGuard(settings.FILEWRIGHT_MAX_MEMORY_BYTES);
  }

  freeBytes(): number {
    const { bavail, bsize } = statfsSync(this.workFolder);
    return bavail * bsize;
  }

  /** Engines report a full disk in different ways, or not at all, so check before their files are removed. */
  checkDiskSpace(): void {
    if (this.freeBytes() < NEARLY_FULL_BYTES) throw diskFull();
  }

  makeFolder(purpose: string): string {
    return mkdtempSync(join(this.workFolder, `${purpose}-`));
  }

  launch(command: string[], folder: string, options: LaunchOptions = {}, isIdle = (): boolean => false): Launched {
    const scratch = this.makeFolder("scratch");
    const [program = "", ...args] = this.isolated ? this.#inSandbox(command, folder, scratch, options) : command;
    const home = this.isolated ? "/tmp" : scratch;
    const filter = this.isolated ? SYSTEM_CALL_FILTER : undefined;
    const child = spawn(program, args, {
      cwd: folder,
      detached: true,
      stdio: ["pipe", "pipe", "pipe", filter ? "pipe" : "ignore"],
      env: {
        PATH: this.searchPath,
        HOME: home,
        TMPDIR: home,
        LANG: "C.UTF-8",
        TZ: "UTC",
        PYTHONPATH: ["platform/sandbox/python", ...(options.pythonPath ?? [])].map(sourcePath).join(delimiter),
        PYTHONDONTWRITEBYTECODE: "1",
        ...options.env,
      },
    }) as ChildProcessWithoutNullStreams;
    if (options.lowPriority && child.pid) setPriority(child.pid, lowPriorityNiceness());

    let stderr = "";
    const remember = (text: string): void => {
      stderr = (stderr + text).slice(-STDERR_KEPT);
    };
    child.stderr.setEncoding("utf8").on("data", remember);
    child.on("error", (error) => remember(error.message));
    // A program may exit without reading its input. Its exit status reports any failure.
    child.stdin.on("error", () => {});
    if (filter) (child.stdio[FILTER_DESCRIPTOR] as Writable).on("error", () => {}).end(filter);

    let hasExited = false;
    const kill = (): void => {
      if (!hasExited && child.pid) killGroup(child.pid);
    };
    let wasEvicted = false;
    const evict = (): void => {
      wasEvicted = true;
      kill();
    };
    const unwatch = child.pid ? this.#memory?.watch({ pid: child.pid, isIdle, evict }) : undefined;
    child.on("exit", () => {
      unwatch?.();
      kill();
      hasExited = true;
    });
    const ended = new Promise<number | null>((resolve) => child.on("close", resolve)).then(async (status) => {
      await removeFolder(scratch);
      return status;
    });
    return {
      child,
      scratch,
      ended,
      kill,
      stderr: () => stderr,
      wasEvicted: () => wasEvicted,
      failure: (name, status) => (wasEvicted ? outOfMemory() : failureOf(name, status, stderr)),
    };
  }

  #inSandbox(command: string[], folder: string, scratch: string, { readOnly = [] }: LaunchOptions): string[] {
    return [
      // The cap is on data, since one on address space breaks WebAssembly.
      ...["prlimit", `--data=${this.settings.FILEWRIGHT_MAX_ENGINE_BYTES}`, "--core=0", "--"],
      ...[BUBBLEWRAP, ...bubblewrapArguments(this.settings, { folder, scratch, readOnly })],
      ...(SYSTEM_CALL_FILTER ? ["--seccomp", String(FILTER_DESCRIPTOR)] : []),
      "--",
      ...command,
    ];
  }
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // The whole group has ended already.
  }
}
