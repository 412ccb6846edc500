import type { Http } from "../http/http.ts";
import type { ResultFile, UploadOptions } from "../types.ts";
import { CHUNK_BYTES, type Outgoing } from "./adapter.ts";

/** A result is read by ranges, so that a large one never sits in memory. */
export async function outgoing(http: Http, source: ResultFile | File, options: UploadOptions): Promise<Outgoing> {
  const { signal, onProgress } = options;
  const file = "url" in source && (http.basic || source.size <= CHUNK_BYTES) ? await source.file({ signal }) : source;
  return {
    name: file.name.split("/").pop() ?? "",
    size: file.size,
    async chunkAt(offset): Promise<Blob> {
      onProgress?.(offset && offset / file.size);
      const end = Math.min(offset + CHUNK_BYTES, file.size);
      if (!("url" in file)) return file.slice(offset, end, file.type);
      const headers = { range: `bytes=${offset}-${end - 1}` };
      const response = await http.request(`download/${encodeURIComponent(file.id)}`, { headers, signal });
      const blob = await response.blob();
      return response.status === 206 ? blob : blob.slice(offset, end, blob.type);
    },
  };
}
