import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Locker } from "@tus/server";
import type { Redis } from "ioredis";
import { pino } from "pino";
import { Accounts } from "./accounts/accounts.ts";
import { revokeUntrustedKeys } from "./accounts/api-keys.ts";
import { FileStore } from "./files/file-store.ts";
import { ResumableUploads } from "./files/resumable-uploads.ts";
import { StorageQuota } from "./files/storage-quota.ts";
import { Uploads } from "./files/uploads.ts";
import type { JobContext } from "./jobs/context.ts";
import { JobRunner } from "./jobs/job-runner.ts";
import { JobStore } from "./jobs/job-store.ts";
import { startMaintenance } from "./jobs/maintenance.ts";
import { Metrics } from "./jobs/metrics.ts";
import { OptionVault } from "./jobs/option-vault.ts";
import { topicsFor } from "./jobs/topics.ts";
import { claimFolder, installationSecret } from "./platform/data-folder.ts";
import { openDatabaseWithLog } from "./platform/database/open-database.ts";
import { idForLog } from "./platform/ids.ts";
import { Sandbox } from "./platform/sandbox/sandbox.ts";
import { dropBallast } from "./platform/storage/disk-space.ts";
import { openCoordination, openStorage } from "./platform/stores.ts";
import type { Settings } from "./settings.ts";
import { Installation } from "./tools/installation.ts";

/** The parts of a running installation, without HTTP. Only commands and routes get all of them. */
export interface Service extends JobContext {
  /** These two exist only in a cluster. */
  redis?: Redis;
  locker?: Locker;
  resumable: ResumableUploads;
  sandbox: Sandbox;
  metrics: Metrics;
  accounts: Accounts;
  restoreBallast(): Promise<void>;
  close(): Promise<void>;
}

export async function openService(settings: Settings): Promise<Service> {
  const folder = claimFolder(settings);
  const log = pino({ level: settings.FILEWRIGHT_LOG_LEVEL, base: undefined, serializers: { job: idForLog } });
  const workFolder = join(folder.path, "work");
  await rm(workFolder, { recursive: true, force: true });
  const restoreBallast = await dropBallast(folder.path);
  const secret = installationSecret(settings);

  const sandbox = await Sandbox.open(settings, workFolder);
  const [installation, { database, wal }, { storage, partialUploads }, coordination] = await Promise.all([
    Installation.survey(sandbox),
    openDatabaseWithLog(settings),
    openStorage(settings),
    openCoordination(settings, log),
  ]);
  const files = new FileStore(database, wal, storage, settings.FILEWRIGHT_RETENTION);
  // Nobody else writes to this disk, so a file without a row was left by a process that crashed.
  if (!settings.S3_BUCKET) await files.recover();
  const jobStore = new JobStore(database, wal, coordination.events);
  if (!coordination.redis) await jobStore.clearStartTimes();
  const quota = new StorageQuota(database, settings, workFolder);
  const accounts = new Accounts(settings, secret, log, (userId) => revokeUntrustedKeys(database, userId));

  return {
    ...coordination,
    settings,
    secret,
    log,
    database,
    wal,
    resumable: new ResumableUploads(database, partialUploads, quota),
    quota,
    sandbox,
    installation,
    files,
    uploads: new Uploads(files, quota, sandbox, installation, log),
    jobStore,
    metrics: new Metrics(jobStore),
    vault: new OptionVault(secret),
    accounts,
    restoreBallast,
    async close() {
      await accounts.close();
      await sandbox.close();
      await coordination.queue.close();
      coordination.close();
      await database.destroy();
      folder.release();
    },
  };
}

/** Runs jobs, first those that an earlier process left. Returns a function that gives them `graceMs`, then stops. */
export function startWorking(service: Service, topics: string[] = topicsFor()): (graceMs: number) => Promise<void> {
  const runner = new JobRunner(service);
  const stopMaintenance = startMaintenance(service);
  service.queue.work((id) => runner.run(id), topics);
  return async (graceMs) => {
    const timer = setTimeout(() => runner.interrupt(), graceMs);
    await Promise.all([stopMaintenance(), service.queue.close()]);
    clearTimeout(timer);
  };
}
