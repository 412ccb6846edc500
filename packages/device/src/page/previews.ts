import type { FilePreview, PreviewOptions } from "@filewright/sdk";
import type { Look } from "../families/family.ts";
import type { Input } from "../tools/tool.ts";
import type { Workers } from "./workers.ts";

/** The URL keeps its content in memory until the signal aborts. */
function urlUntil(content: Blob, signal?: AbortSignal): string {
  signal?.throwIfAborted();
  const url = URL.createObjectURL(content);
  signal?.addEventListener("abort", () => URL.revokeObjectURL(url));
  return url;
}

export async function thumbnailUrl(workers: Workers, input: Input, signal?: AbortSignal): Promise<string | null> {
  const picture = await workers.thumbnail((api) => api.thumbnail(input), { signal, isBrief: true });
  return picture ? urlUntil(picture, signal) : null;
}

export async function openPreview(
  workers: Workers,
  key: string,
  input: Input,
  { password, signal }: PreviewOptions,
): Promise<FilePreview> {
  const { name } = input;
  const look = await workers.preview<Look>((api) => api.look(input, password), { signal });
  if (look.kind === "none") return { ...look, name };
  if (look.kind !== "pages") {
    const { content, ...media } = look;
    return { ...media, name, url: urlUntil(content, signal) };
  }
  return {
    ...look,
    name,
    chapters: async () => look.chapters,
    pageText: (page, { signal } = {}) =>
      workers.preview((api) => api.readPage(input, { key, page, password }), { signal, isBrief: true }),
    async pageUrl(page, { width, signal }) {
      const request = { key, page, width, password };
      const picture = await workers.preview((api) => api.drawPage(input, request), { signal, isBrief: true });
      return urlUntil(picture ?? new Blob(), signal);
    },
  };
}
