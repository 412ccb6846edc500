import { randomUUID } from "node:crypto";

// A bucket in memory. With S3 or the like, replace this file with its client's presigned PUT and its copy command.

/** @type {Map<string, Buffer>} */
export const objects = new Map();
/** @type {Map<string, { key: string, expires: number }>} */
const grants = new Map();

/**
 * A path that anyone who knows it may write one object to, for ten minutes.
 * @param {string} key
 * @returns {string}
 */
export function presign(key) {
  const path = `/put/${randomUUID()}`;
  grants.set(path, { key, expires: Date.now() + 600_000 });
  return path;
}

/**
 * @param {string} path
 * @param {Buffer} content
 * @returns {boolean} Whether the path allowed it.
 */
export function put(path, content) {
  const grant = grants.get(path);
  if (!grant || grant.expires < Date.now()) return false;
  objects.set(grant.key, content);
  return true;
}
