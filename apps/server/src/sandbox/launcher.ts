import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, statfsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { constants, setPriority } from "node:os";
import { delimiter, join } from "node:path";
import { diskFull } from "../errors.ts";
import { sourcePath } from "../paths.ts";
import type { Settings } from "../settings.ts";
import { bubblewrapArguments } from "./bubblewrap.ts";

const STDERR_KEPT = 16_000;
const NEARLY_FULL_BYTES = 65_536;

export interface LaunchOptions {
  env?: Record<string, string>;
  /** Other paths to show, read-only. The system and the engines' folder are always there. */
  readOnly?: string[];
  /** For long work, so that it gives way to small jobs. */
  lowPriority?: boolean;
}

export interface Launched {
  child: ChildProcessWithoutNullStreams;
  /** The exit status, or null after a signal. By then its children and its scratch folder are gone. */
  ended: Promise<number | null>;
  /** The end of what it printed as errors. */
  stderr(): string;
  kill(): void;
}

/** Starts programs: inside bubblewrap where `isolated`, and always with an environment of their own. */
export class Launcher {
  constructor(
    readonly settings: Settings,
    /** Where job folders and scratch folders are made. */
    readonly workFolder: string,
    readonly isolated: boolean,
  ) {
    mkdirSync(workFolder, { recursive: true });
  }

  get searchPath(): string {
    const system = this.isolated ? "/usr/local/bin:/usr/bin:/bin" : process.env.PATH;
    return [join(this.settings.FILEWRIGHT_ENGINES_DIR, "python/bin"), system].join(delimiter);
  }

  freeBytes(): number {
    const { bavail, bsize } = statfsSync(this.workFolder);
    return bavail * bsize;
  }

  /** Engines report a full disk in their own ways, or not at all, so it is asked before their files are removed. */
  checkRoom(): void {
    if (this.freeBytes() < NEARLY_FULL_BYTES) throw diskFull();
  }

  makeFolder(purpose: string): string {
    return mkdtempSync(join(this.workFolder, `${purpose}-`));
  }

  launch(command: string[], folder: string, options: LaunchOptions = {}): Launched {
    const scratch = this.makeFolder("scratch");
    const [program = "", ...args] = this.isolated ? this.#enclose(command, folder, scratch, options) : command;
    const home = this.isolated ? "/tmp" : scratch;
    const child = spawn(program, args, {
      cwd: folder,
      detached: true,
      env: {
        PATH: this.searchPath,
        HOME: home,
        TMPDIR: home,
        LANG: "C.UTF-8",
        TZ: "UTC",
        PYTHONPATH: sourcePath("sandbox/python"),
        PYTHONDONTWRITEBYTECODE: "1",
        ...options.env,
      },
    });
    if (options.lowPriority && child.pid) setPriority(child.pid, constants.priority.PRIORITY_BELOW_NORMAL);

    let stderr = "";
    const remember = (text: string): void => {
      stderr = (stderr + text).slice(-STDERR_KEPT);
    };
    child.stderr.setEncoding("utf8").on("data", remember);
    child.on("error", (error) => remember(error.message));
    // A program may end without reading its input; its status tells the story.
    child.stdin.on("error", () => {});

    let isGone = false;
    const kill = (): void => {
      if (!isGone && child.pid) killGroup(child.pid);
    };
    child.on("exit", () => {
      kill();
      isGone = true;
    });
    const ended = new Promise<number | null>((resolve) => child.on("close", resolve)).then(async (status) => {
      await rm(scratch, { recursive: true, force: true, maxRetries: 3 });
      return status;
    });
    return { child, ended, stderr: () => stderr, kill };
  }

  #enclose(command: string[], folder: string, scratch: string, { readOnly = [] }: LaunchOptions): string[] {
    return [
      // The cap is on data, since one on address space breaks WebAssembly.
      ...["prlimit", `--data=${this.settings.FILEWRIGHT_MAX_ENGINE_BYTES}`, "--core=0", "--"],
      ...["bwrap", ...bubblewrapArguments(this.settings, { folder, scratch, readOnly }), "--"],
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
