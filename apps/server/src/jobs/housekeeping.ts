import type { Service } from "../service.ts";
import { forgetAddresses } from "./credits.ts";

const LONGEST_INTERVAL_MS = 60_000;

/** Runs `task` often enough that nothing outstays the retention by much. The result stops it. */
export function repeat({ settings, log }: Service, task: () => Promise<unknown>): () => Promise<void> {
  let current: Promise<unknown> | undefined;
  const tick = (): void => {
    current ??= task()
      .catch((error: unknown) => log.error({ err: error }, "housekeeping failed"))
      .finally(() => {
        current = undefined;
      });
  };
  const timer = setInterval(tick, Math.min(settings.FILEWRIGHT_RETENTION / 4, LONGEST_INTERVAL_MS)).unref();
  return async () => {
    clearInterval(timer);
    await current;
  };
}

/** Removes what has expired, and queues whatever the database holds as unfinished. */
export async function keepHouse({ settings, database, files, jobStore, queue }: Service): Promise<void> {
  await files.removeExpired();
  await forgetAddresses(database);
  await jobStore.removeAnonymous(Date.now() - settings.FILEWRIGHT_RETENTION);
  for (const ticket of await jobStore.unfinishedTickets()) await queue.add(ticket);
}
