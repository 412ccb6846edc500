import { lstatSync } from "node:fs";
import { findFormat } from "@filewright/protocol/catalogue";
import PQueue from "p-queue";
import { ensure } from "../families/family.ts";
import type { FileStore } from "../files/file-store.ts";
import { FILE_OVERHEAD_BYTES, type Meter } from "../files/storage-quota.ts";
import { newId } from "../platform/ids.ts";
import type { ToolOutputs } from "../tools/tool.ts";
import type { StoredOutput } from "./job-store.ts";

const STORED_AT_ONCE = 16;

/** Stores a tool's outputs, and removes them again unless `record` confirms that they are in the database. */
export async function storeOutputs(
  files: FileStore,
  results: ToolOutputs,
  meter: Meter,
  record: (outputs: StoredOutput[]) => Promise<boolean>,
): Promise<boolean> {
  const outputs: StoredOutput[] = [];
  const writes = new PQueue({ concurrency: STORED_AT_ONCE });
  const failures: unknown[] = [];
  let isRecorded = false;
  try {
    for await (const { path, name, format, variant, modified, mode } of results) {
      const status = lstatSync(path);
      ensure(status.isFile(), "it is not a plain file");
      await meter(status.size + FILE_OVERHEAD_BYTES);
      const id = newId();
      outputs.push({
        id,
        name,
        variant,
        modified,
        mode,
        size: status.size,
        mime: (format && findFormat(format)?.mime) || "application/octet-stream",
      });
      const store = (): Promise<void> => files.storage.put(id, path).then(() => files.storage.flush?.(id));
      writes.add(() => store().catch((error: unknown) => failures.push(error)));
      await writes.onSizeLessThan(STORED_AT_ONCE);
      if (failures.length > 0) break;
    }
    await writes.onIdle();
    if (failures.length > 0) throw failures[0];
    isRecorded = await record(outputs);
    return isRecorded;
  } finally {
    await writes.onIdle();
    if (!isRecorded) for (const { id } of outputs) await files.removeIfUnrecorded(id);
  }
}
