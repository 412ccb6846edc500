import type { Sandbox } from "../../platform/sandbox/sandbox.ts";
import type { Converter } from "../../tools/convert/converter.ts";
import type { FileStore } from "../file-store.ts";
import type { StorageQuota } from "../storage-quota.ts";
import type { Uploads } from "../uploads.ts";

export interface PreviewContext {
  files: FileStore;
  uploads: Uploads;
  sandbox: Sandbox;
  quota: StorageQuota;
  installation: { converter: Converter };
}
