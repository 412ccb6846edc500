import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp from "sharp";
import { onTestFinished } from "vitest";
import type { ResultFile } from "../../src/index.ts";

export const pngBytes = (width = 40) =>
  sharp({ create: { width, height: 30, channels: 3, background: "teal" } })
    .png()
    .toBuffer();

export const png = async (name = "photo.png", width = 40) => new File([await pngBytes(width)], name);

export const bytesOf = async (result: ResultFile | undefined) =>
  Buffer.from((await (await result?.file())?.arrayBuffer()) ?? []);

export const pictureOf = async (result: ResultFile | undefined) => sharp(await bytesOf(result)).metadata();

/** The same bytes for the same size, with no repeats that could hide a misplaced chunk. */
export const noise = (size: number) => createHash("shake256", { outputLength: size }).update("noise").digest();

export const digest = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");

/** Options that keep an engine busy for far longer than a test needs to cancel it. */
export const SLOW = { to: "avif", width: 12_000, height: 12_000, fit: "fill" } as const;

export function folder() {
  const path = mkdtempSync(join(tmpdir(), "filewright-sdk-"));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}
