import type { Redis } from "ioredis";
import type { ResumableUploads } from "../files/resumable-uploads.ts";
import type { JobContext } from "./context.ts";
import { forgetAddresses } from "./credits.ts";
import { promoteStarved } from "./promote-starved.ts";
import { removeExpiredQuotas } from "./tokens/job-quota.ts";
import { type SenderContext, WebhookSender } from "./webhooks/webhook-sender.ts";

const MAX_INTERVAL_MS = 15_000;
const HISTORY_INTERVAL_MS = 600_000;
const STARVED_INTERVAL_MS = 1000;
const WEBHOOK_INTERVAL_MS = 500;
/** In a shared bucket, bytes without a row may be another node's work in progress. */
const ORPHAN_AGE_MS = 3_600_000;

interface MaintenanceContext extends SenderContext, Pick<JobContext, "wal" | "queue" | "quota" | "files"> {
  resumable: ResumableUploads;
  redis?: Redis;
  restoreBallast(): Promise<void>;
}

/** Runs `task` now and at intervals, never twice at once. Returns a function that stops it. */
function repeat(log: JobContext["log"], intervalMs: number, task: () => Promise<unknown>): () => Promise<void> {
  let current: Promise<unknown> | undefined;
  const tick = (): void => {
    current ??= task()
      .catch((error: unknown) => log.error({ err: error }, "housekeeping failed"))
      .finally(() => {
        current = undefined;
      });
  };
  tick();
  const timer = setInterval(tick, intervalMs).unref();
  return async () => {
    clearInterval(timer);
    await current;
  };
}

async function queueUnfinishedJobs({ jobStore, queue }: MaintenanceContext): Promise<void> {
  for (const ticket of await jobStore.unfinishedTickets()) await queue.add(ticket);
}

/** A step that fails, as on a full disk, must not stop the later steps from freeing space. */
async function removeExpired(context: MaintenanceContext): Promise<void> {
  const { settings, database, wal, files, resumable, jobStore, quota } = context;
  const before = Date.now() - settings.FILEWRIGHT_RETENTION;
  const steps = [
    () => resumable.removeAbandoned(before),
    () => files.removeExpired(),
    () => forgetAddresses(database),
    () => removeExpiredQuotas(database),
    () => jobStore.removeAnonymous(before),
    () => wal.erase(),
    () => context.restoreBallast(),
  ];
  const failures: unknown[] = [];
  for (const step of steps) await step().catch((error: unknown) => failures.push(error));
  quota.forgetIdleCallers();
  if (failures.length > 0) throw failures[0];
}

/** Every process runs these tasks, and running one twice is safe. Returns a function that stops them. */
export function startMaintenance(context: MaintenanceContext): () => Promise<unknown> {
  const { settings, log, database, queue, files, jobStore, redis } = context;
  const interval = Math.min(settings.FILEWRIGHT_RETENTION / 4, MAX_INTERVAL_MS);
  const webhooks = new WebhookSender(context);
  const stops = [
    repeat(log, WEBHOOK_INTERVAL_MS, () => webhooks.sendDue()),
    repeat(log, interval, () => queueUnfinishedJobs(context)),
    repeat(log, interval, () => removeExpired(context)),
    repeat(log, HISTORY_INTERVAL_MS, () => jobStore.trimHistories(Date.now() - settings.FILEWRIGHT_RETENTION)),
    repeat(log, ORPHAN_AGE_MS, () => files.removeOrphans(Date.now() - ORPHAN_AGE_MS)),
    ...(redis ? [repeat(log, STARVED_INTERVAL_MS, () => promoteStarved(database, queue))] : []),
  ];
  return () => Promise.all(stops.map((stop) => stop())).then(() => webhooks.stop());
}
