import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { type Settings, StartError } from "../settings.ts";

const STICKY_BIT = 0o1000;

export interface LockedFolder {
  path: string;
  release(): void;
}

/** A folder that was made for the server is usually readable by every user. A common one such as `/tmp` must stay so. */
function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  const { uid, mode } = statSync(path);
  if (uid === process.getuid?.() && mode & 0o077 && !(mode & STICKY_BIT)) chmodSync(path, 0o700);
}

/** SQLite's lock is used because it is released when its process ends, even after a crash. */
function tryToLock(path: string, timeoutMs: number): LockedFolder | undefined {
  makePrivateFolder(path);
  const lock = new Sqlite(join(path, "server.lock"));
  try {
    // A journal file could not be written on a full disk.
    lock.exec(`pragma busy_timeout = ${timeoutMs}; pragma journal_mode = memory; begin exclusive`);
  } catch (error) {
    lock.close();
    if (error instanceof Error && "code" in error && error.code === "SQLITE_BUSY") return undefined;
    throw error;
  }
  return {
    path,
    release() {
      lock.exec("rollback");
      lock.close();
    },
  };
}

/** Only one server may use the data folder. A cluster's processes keep only scratch files, each in a free subfolder. */
export function claimFolder({ FILEWRIGHT_DATA_DIR: folder, REDIS_URL }: Settings): LockedFolder {
  for (let slot = 1; REDIS_URL; slot++) {
    const own = tryToLock(join(folder, `node-${slot}`), 0);
    if (own) return own;
  }
  const own = tryToLock(folder, 2000);
  if (own) return own;
  throw new StartError(`Another server is using ${folder}. Stop it, or set FILEWRIGHT_DATA_DIR to another folder.`);
}

/** `FILEWRIGHT_SECRET`, or one made at the first start and kept in the data folder. */
export function installationSecret(settings: Settings): string {
  if (settings.FILEWRIGHT_SECRET) return settings.FILEWRIGHT_SECRET;
  const path = join(settings.FILEWRIGHT_DATA_DIR, "secret");
  if (!existsSync(path)) {
    writeFileSync(`${path}.new`, randomBytes(32).toString("hex"), { mode: 0o600 });
    renameSync(`${path}.new`, path);
  }
  return readFileSync(path, "utf8");
}
