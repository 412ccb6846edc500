import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

export default async function makeScratchRoot() {
  if (process.env.FILEWRIGHT_TEST_SCRATCH) return undefined;
  const root = await mkdtemp(join(tmpdir(), "fw-"));
  process.env.FILEWRIGHT_TEST_SCRATCH = root;
  return () => rm(root, { recursive: true, force: true, maxRetries: 3 });
}
