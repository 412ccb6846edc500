import type { Content, NamedContent, ResultFile, Source, Upload } from "../types.ts";

interface LocalSource {
  content: Content;
  name: string;
  /** Its place in a dropped folder, or its name. */
  path: string;
}

export const isOnServer = (source: Source): source is Upload | ResultFile =>
  typeof source === "object" && "id" in source && ("url" in source || "targets" in source);

export function describeSource(source: Content | NamedContent): LocalSource {
  const named = typeof source === "object" && "content" in source ? source : { content: source };
  const content = named.content instanceof Uint8Array ? new Blob([named.content as BlobPart]) : named.content;
  // A dropped File and a Node file stream both carry their path.
  const found = content as { name?: string; path?: unknown; relativePath?: string; webkitRelativePath?: string };
  const location = typeof content === "string" ? content : String(found.path ?? "");
  const name = named.name || found.name || location.split(/[\\/]/).pop() || "file";
  const path = named.path || found.webkitRelativePath || found.relativePath?.replace(/^\.?\//, "") || name;
  return { content, name, path };
}
