import { rm } from "node:fs/promises";
import { join } from "node:path";
import { type Logger, pino } from "pino";
import { Accounts } from "./accounts/accounts.ts";
import { installationSecret, lockDataFolder } from "./data-folder.ts";
import { openDatabase } from "./database/open-database.ts";
import type { Database } from "./database/tables.ts";
import { FileStore } from "./files/file-store.ts";
import { Uploads } from "./files/uploads.ts";
import { keepHouse, repeat } from "./jobs/housekeeping.ts";
import { JobRunner } from "./jobs/job-runner.ts";
import { JobStore } from "./jobs/job-store.ts";
import { OptionVault } from "./jobs/option-vault.ts";
import type { JobEvents, JobQueue } from "./queue/job-queue.ts";
import { LocalEvents } from "./queue/local-events.ts";
import { LocalQueue } from "./queue/local-queue.ts";
import { Sandbox } from "./sandbox/sandbox.ts";
import type { Settings } from "./settings.ts";
import { DiskStorage } from "./storage/disk-storage.ts";
import { Installation } from "./tools/installation.ts";

/** The parts of a running installation, with no HTTP in it. */
export interface Service {
  settings: Settings;
  secret: string;
  log: Logger;
  database: Database;
  queue: JobQueue;
  events: JobEvents;
  sandbox: Sandbox;
  installation: Installation;
  files: FileStore;
  uploads: Uploads;
  jobStore: JobStore;
  vault: OptionVault;
  accounts: Accounts;
  close(): Promise<void>;
}

export async function openService(settings: Settings): Promise<Service> {
  const dataFolder = settings.FILEWRIGHT_DATA_DIR;
  const unlock = lockDataFolder(dataFolder);
  const log = pino({ level: settings.FILEWRIGHT_LOG_LEVEL, base: undefined });
  const secret = installationSecret(settings);

  const workFolder = join(dataFolder, "work");
  await rm(workFolder, { recursive: true, force: true });
  const sandbox = await Sandbox.open(settings, workFolder);
  const [installation, database] = await Promise.all([Installation.survey(sandbox), openDatabase(settings)]);
  const files = new FileStore(database, new DiskStorage(join(dataFolder, "files")), settings.FILEWRIGHT_RETENTION);
  await files.removeOrphans(Number.POSITIVE_INFINITY);
  const events = new LocalEvents();
  const accounts = new Accounts(settings, secret, log);

  return {
    settings,
    secret,
    log,
    database,
    queue: new LocalQueue(settings.FILEWRIGHT_CONCURRENCY),
    events,
    sandbox,
    installation,
    files,
    uploads: new Uploads(files, sandbox, installation.converter, log),
    jobStore: new JobStore(database, events),
    vault: new OptionVault(secret),
    accounts,
    async close() {
      await accounts.close();
      await sandbox.close();
      await database.destroy();
      unlock();
    },
  };
}

/** Runs jobs, those left by an earlier process first. The result lets them finish for a while, then stops. */
export async function startWorking(service: Service): Promise<(graceMs: number) => Promise<void>> {
  const runner = new JobRunner(service);
  await keepHouse(service);
  const stopHousekeeping = repeat(service, () => keepHouse(service));
  service.queue.work((id) => runner.run(id));
  return async (graceMs) => {
    const patience = setTimeout(() => runner.interrupt(), graceMs);
    await Promise.all([stopHousekeeping(), service.queue.close()]);
    clearTimeout(patience);
  };
}
