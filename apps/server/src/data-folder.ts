import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { type Settings, StartError } from "./settings.ts";

/** Keeps a second server out of the folder. SQLite's lock is used since it ends with its process, however that dies. */
export function lockDataFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const lock = new Sqlite(join(folder, "server.lock"), { timeout: 2000 });
  try {
    lock.exec("begin exclusive");
  } catch {
    throw new StartError(`Another server is using ${folder}. Stop it, or set FILEWRIGHT_DATA_DIR to another folder.`);
  }
  return () => {
    lock.exec("rollback");
    lock.close();
  };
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
