import type { Runner } from "../backends/backend.ts";
import { requireFeature } from "../backends/require-feature.ts";
import { unsavedResults } from "../leaving.ts";
import type { Abortable } from "../waiting.ts";
import type { FilePreview, PreviewOptions } from "./preview.ts";
import type { ResultFile } from "./result-file.ts";

/** Calls for the files that the backend stores. */
export interface Results {
  /** Reads a result into memory by its id. */
  download(id: string, options?: Abortable): Promise<Blob>;
  /** Packs results as one ZIP on the server. */
  bundle(files: ResultFile[], options?: Abortable & { name?: string }): Promise<ResultFile>;
  /** Saves one result as itself, and several as one ZIP. */
  saveAll(files: ResultFile[], name?: string): Promise<void>;
  /** Opens an upload or a result by its id, to show it in a page. It costs no credits. */
  preview(id: string, options?: PreviewOptions): Promise<FilePreview>;
  deleteUpload(id: string): Promise<void>;
}

export function createResults({ download, bundle, preview, deleteUpload }: Runner): Results {
  return {
    download: async (id, options) => requireFeature(download, "download")(id, options),
    bundle: async (files, options) => requireFeature(bundle, "bundle")(files, options),
    async saveAll(files, name): Promise<void> {
      for (const file of bundle && files.length > 1 ? [await bundle(files, { name })] : files) await file.save();
      for (const file of files) unsavedResults.delete(file);
    },
    preview: async (id, options = {}) => requireFeature(preview, "preview")(id, options),
    deleteUpload: async (id) => deleteUpload?.(id),
  };
}
