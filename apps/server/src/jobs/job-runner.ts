import { hasEnded } from "@filewright/protocol";
import { warning } from "@filewright/protocol/catalogue";
import { hasUnusedPassword } from "@filewright/protocol/rules/passwords";
import type { Logger } from "pino";
import type { Meter } from "../files/storage-quota.ts";
import { watchDisk } from "../files/watch-disk.ts";
import type { JobRow } from "../platform/database/tables.ts";
import { explainFailure } from "../platform/explain-failure.ts";
import { ProgramFailure } from "../platform/sandbox/failure.ts";
import type { Sandbox } from "../platform/sandbox/sandbox.ts";
import type { Reporter } from "../platform/sandbox/workspace.ts";
import type { StagedInput } from "../tools/tool.ts";
import type { JobContext } from "./context.ts";
import { checkCredits } from "./credits.ts";
import { deliver } from "./delivery/deliver.ts";
import { JobReporter } from "./job-reporter.ts";
import type { Metrics } from "./metrics.ts";
import { storeOutputs } from "./store-outputs.ts";
import { timedOut, timeLimitMs } from "./time-limit.ts";

const MAX_ATTEMPTS = 3;
const WATCHDOG_MS = 2000;
const CANCELLED = new Error("The job was cancelled.");
const SERVER_STOPPING = new Error("The server is stopping.");

/** A crash or a broken connection may not happen again. A refusal would. */
function isTransient(error: unknown): boolean {
  if (error instanceof ProgramFailure) return error.crashed;
  return error instanceof Error && "code" in error && ["ECONNRESET", "ETIMEDOUT", "EPIPE"].includes(String(error.code));
}

type RunnerContext = Omit<JobContext, "secret" | "wal" | "queue"> & { sandbox: Sandbox; metrics: Metrics };

/** Runs a job, retries it after a transient error, and records how it ended. */
export class JobRunner {
  readonly #running = new Set<AbortController>();

  constructor(private readonly context: RunnerContext) {}

  /** Never rejects: if even the failure cannot be recorded, the job stays unfinished and is queued again later. */
  async run(id: string): Promise<void> {
    const log = this.context.log.child({ job: id });
    try {
      let outcome = await this.#attempt(id, log);
      while (outcome === "retry") outcome = await this.#attempt(id, log);
    } catch (error) {
      log.error({ err: error }, "the job's end could not be recorded");
    }
  }

  /** Stops the running jobs, and leaves them queued for the next start. */
  interrupt(): void {
    for (const control of this.#running) control.abort(SERVER_STOPPING);
  }

  async #attempt(id: string, log: Logger): Promise<"retry" | "done"> {
    const { jobStore, events } = this.context;
    const control = new AbortController();
    const unsubscribe = events.subscribe(id, (status) => hasEnded(status) && control.abort(CANCELLED));
    this.#running.add(control);
    try {
      const job = await jobStore.claim(id);
      return job ? await this.#runClaimed(job, control, log) : "done";
    } finally {
      this.#running.delete(control);
      unsubscribe();
    }
  }

  async #runClaimed(job: JobRow, control: AbortController, log: Logger): Promise<"retry" | "done"> {
    const { settings, database, quota, jobStore, metrics } = this.context;
    const reporter = new JobReporter((fraction, stage) => {
      jobStore.report(job, fraction, stage).catch((error: unknown) => log.warn({ err: error }, "progress not saved"));
    });
    // The event of a cancellation can be lost, and another worker can take the job over.
    const watchdog = setInterval(async () => {
      if (!(await jobStore.isCurrent(job).catch(() => true))) control.abort(CANCELLED);
    }, WATCHDOG_MS);
    if (job.attempts === 1) metrics.started(job);
    try {
      // Reached when the job crashed the whole process on each attempt.
      if (job.attempts > MAX_ATTEMPTS) throw new ProgramFailure("the server", null, "");
      await checkCredits(database, settings, job.caller);
      await quota.metered(job.caller, (meter) => this.#work(job, control, reporter, meter, log));
    } catch (thrown) {
      const error: unknown = control.signal.reason ?? thrown;
      if (error === SERVER_STOPPING) await jobStore.requeue(job);
      else if (isTransient(error) && job.attempts < MAX_ATTEMPTS) {
        log.warn({ attempt: job.attempts }, "the attempt broke off; trying again");
        return "retry";
      } else if (error !== CANCELLED) {
        const failure = explainFailure(error, log);
        await jobStore.fail(job, failure.toReply());
        metrics.failed(job, reporter.engine, failure.code);
        log.info({ tool: job.tool, engine: reporter.engine, code: failure.code }, "job failed");
      }
    } finally {
      clearInterval(watchdog);
      reporter.stop();
    }
    return "done";
  }

  async #work(job: JobRow, control: AbortController, reporter: JobReporter, meter: Meter, log: Logger): Promise<void> {
    const { settings, sandbox, installation, jobStore, files, uploads, vault, metrics } = this.context;
    const tool = installation.tool(job.tool);
    reporter.note({ engine: tool.engines[0]?.id });
    const queue = Date.now() - job.created_at;
    const { progress, warn } = reporter;
    const note: Reporter["note"] = (details) => {
      for (const path of details.results ?? []) files.storage.flushAhead?.(path);
      reporter.note(details);
    };
    const { caller, tenant } = job;
    const folders = new Set<string>();
    const lowPriority = job.cost === "heavy";
    const options = { caller, tenant, folders, signal: control.signal, lowPriority, progress, warn, note };

    await sandbox.inWorkspace(options, async (workspace) => {
      folders.add(workspace.folder);
      const inputIds = await jobStore.inputIdsOf(job.id);
      const inputs: StagedInput[] = [];
      for (const file of await files.getAll(inputIds)) inputs.push(await uploads.stage(file, workspace, job));
      const started = performance.now();
      const { converter } = installation;
      const given = vault.open(job);
      if (hasUnusedPassword(tool.name, given, inputs)) warn(warning("password_unused"));
      const limitMs = timeLimitMs(settings, tool, inputs);
      const timer = setTimeout(() => control.abort(timedOut(limitMs)), limitMs);
      const finished = new AbortController();
      const watched = { caller, folders, countedBytes: job.input_bytes, signal: finished.signal };
      const watching = watchDisk(this.context, watched, meter).catch((error: unknown) => control.abort(error));
      const results = await tool.run({ inputs, options: given, converter, settings, workspace }).finally(() => {
        clearTimeout(timer);
        finished.abort();
        return watching;
      });
      const verify = Math.round(reporter.verifyMs);
      const timings = { queue, engine: Math.max(0, Math.round(performance.now() - started) - verify), verify };

      const removeInputs = async (): Promise<void> => {
        if (job.keep_inputs) return;
        await files.removeUsedUploads(inputIds).catch((err: unknown) => log.warn({ err }, "uploads left to expire"));
      };
      const isRecorded = await storeOutputs(files, results, meter, async (outputs) => {
        if (job.delivery) {
          progress(1, "delivering");
          await deliver(this.context, job.delivery, outputs, control.signal);
        }
        const success = { outputs, expiresAt: files.expiry(), warnings: reporter.warnings, timings };
        return jobStore.succeed(job, success, removeInputs);
      });
      if (!isRecorded) return;
      metrics.succeeded(job, reporter.engine, timings);
      log.info({ tool: job.tool, engine: reporter.engine, timings }, "job succeeded");
    });
  }
}
