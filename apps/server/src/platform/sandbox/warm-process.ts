import { linkSync, mkdirSync, renameSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { ServiceError } from "../../errors.ts";
import { failureOf, failureToStart } from "./failure.ts";
import type { Launched, Launcher, OnBusy } from "./launcher.ts";
import type { WarmProgram, WorkerMessage } from "./warm-program.ts";

const START_LIMIT_MS = 120_000;

export interface WarmRequest {
  body: object;
  /** The files to show, as name in the program's working folder → path. */
  files: Record<string, string>;
  /** Where that folder goes afterwards. */
  destination: string;
  signal: AbortSignal;
  onBusy: OnBusy;
  onProgress(fraction: number): void;
}

/** One running process of a warm program. It sees a request's files only while it serves that request. */
export class WarmProcess {
  readonly ready: Promise<void>;
  readonly ended: Promise<void>;
  readonly #program: WarmProgram;
  readonly #home: string;
  readonly #launched: Launched;
  readonly #lines: AsyncIterator<string>;
  readonly #rehearsals: object[];
  #served = 0;
  #isBroken = false;
  #isIdle = false;
  #exchange: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly launcher: Launcher,
    program: WarmProgram,
  ) {
    this.#program = program;
    this.#rehearsals = [...(program.rehearsals ?? [])];
    this.#home = launcher.makeFolder("warm");
    this.#launched = launcher.launch(program.command, this.#home, program, () => this.#isIdle);
    this.#lines = createInterface({ input: this.#launched.child.stdout })[Symbol.asyncIterator]();
    const startTimeout = setTimeout(() => this.stop(), START_LIMIT_MS);
    this.ready = this.#nextMessage()
      .then(
        () => {
          this.#isIdle = true;
        },
        async (error: unknown) => {
          this.stop();
          throw failureToStart(error, await this.#launched.ended);
        },
      )
      .finally(() => clearTimeout(startTimeout));
    this.ended = this.#launched.ended.then(async () => {
      this.#isBroken = true;
      await Promise.allSettled([this.#exchange]);
      await rm(this.#home, { recursive: true, force: true });
    });
  }

  get isStopped(): boolean {
    return this.#isBroken || this.#launched.wasEvicted();
  }

  get isUsedUp(): boolean {
    return this.isStopped || this.#served >= (this.#program.requestsPerProcess ?? 200);
  }

  get canRehearse(): boolean {
    return !this.isStopped && this.#rehearsals.length > 0;
  }

  stop(): void {
    this.#isBroken = true;
    this.#launched.kill();
  }

  /** Sends the next rehearsal. The process counts as idle meanwhile, since stopping it would fail no job. */
  async rehearse(): Promise<void> {
    const timeout = setTimeout(() => this.stop(), START_LIMIT_MS);
    this.#launched.child.stdin.write(`${JSON.stringify({ folder: this.#home, body: this.#rehearsals.shift() })}\n`);
    await this.#awaitResult(() => {}).catch(() => this.stop());
    clearTimeout(timeout);
  }

  serve(request: WarmRequest): Promise<unknown> {
    this.#served += 1;
    this.#exchange = this.#serveInFolder(request);
    return this.#exchange;
  }

  async #serveInFolder({ body, files, destination, signal, onBusy, onProgress }: WarmRequest): Promise<unknown> {
    const folder = join(this.#home, `request-${this.#served}`);
    const stop = (): void => this.stop();
    signal.addEventListener("abort", stop);
    this.#isIdle = false;
    const done = onBusy(this.#launched.child.pid, [folder, this.#launched.scratch], this.#program.lowPriority);
    try {
      signal.throwIfAborted();
      // These calls copy no data, so they are faster than their asynchronous forms.
      mkdirSync(folder);
      for (const [name, path] of Object.entries(files)) {
        if (name.includes("/")) mkdirSync(dirname(join(folder, name)), { recursive: true });
        linkSync(path, join(folder, name));
      }
      this.#launched.child.stdin.write(`${JSON.stringify({ folder, body })}\n`);
      const value = await this.#awaitResult(onProgress).finally(() => this.launcher.checkDiskSpace());
      renameSync(folder, destination);
      return value;
    } catch (error) {
      // After any error but a `ServiceError`, the program's state is unknown.
      if (!(error instanceof ServiceError)) this.stop();
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
      throw signal.aborted ? signal.reason : error;
    } finally {
      this.#isIdle = true;
      done();
      signal.removeEventListener("abort", stop);
    }
  }

  async #awaitResult(onProgress: (fraction: number) => void): Promise<unknown> {
    for (;;) {
      const message = await this.#nextMessage();
      if (message.type === "progress") onProgress(message.fraction);
      if (message.type === "result") return message.value;
      if (message.type === "refusal") throw ServiceError.from(message.reply);
      if (message.type === "failure") {
        this.stop();
        throw failureOf(this.#program.id, 1, message.detail);
      }
    }
  }

  async #nextMessage(): Promise<WorkerMessage> {
    const { done, value } = await this.#lines.next();
    if (!done) return JSON.parse(value);
    await this.#launched.ended;
    throw this.#launched.failure(this.#program.id, null);
  }
}
