import { randomBytes } from "node:crypto";

/** Whoever knows an id may use it, so it has 128 random bits. */
export function newId(): string {
  return randomBytes(16).toString("hex");
}

/** The start of an id is enough to find its lines in the log, and gives no access to whoever reads them. */
export function idForLog(id: string): string {
  return id.slice(0, 8);
}
