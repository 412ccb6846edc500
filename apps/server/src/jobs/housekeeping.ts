import type { Service } from "../service.ts";
import { forgetAddresses } from "./credits.ts";
import { WebhookSender } from "./webhooks/webhook-sender.ts";

const LONGEST_INTERVAL_MS = 15_000;
const WEBHOOK_INTERVAL_MS = 500;
/** In a shared bucket, bytes without a row may be another node's work in progress. */
const ORPHAN_AGE_MS = 3_600_000;

/** Runs `task` now and at intervals, never twice at once. The result stops it. */
function repeat({ log }: Service, intervalMs: number, task: () => Promise<unknown>): () => Promise<void> {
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

/** Queues whatever the database holds as unfinished. */
async function reconcile({ jobStore, queue }: Service): Promise<void> {
  for (const ticket of await jobStore.unfinishedTickets()) await queue.add(ticket);
}

async function removeExpired({ settings, database, files, partialUploads, jobStore }: Service): Promise<void> {
  await files.removeExpired();
  await forgetAddresses(database);
  await jobStore.removeAnonymous(Date.now() - settings.FILEWRIGHT_RETENTION);
  await partialUploads.removeAbandoned();
}

/** Every process does this, and doing it twice harms nothing. The result stops it. */
export function keepHouse(service: Service): () => Promise<unknown> {
  const interval = Math.min(service.settings.FILEWRIGHT_RETENTION / 4, LONGEST_INTERVAL_MS);
  const webhooks = new WebhookSender(service);
  const stops = [
    repeat(service, WEBHOOK_INTERVAL_MS, () => webhooks.sendDue()),
    repeat(service, interval, () => reconcile(service)),
    repeat(service, interval, () => removeExpired(service)),
    repeat(service, ORPHAN_AGE_MS, () => service.files.removeOrphans(Date.now() - ORPHAN_AGE_MS)),
  ];
  return () => Promise.all(stops.map((stop) => stop())).then(() => webhooks.stop());
}
