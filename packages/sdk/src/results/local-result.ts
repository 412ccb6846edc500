import { unsavedResults } from "../leaving.ts";
import type { Platform } from "../platform.ts";
import type { NamedContent } from "../uploads/source.ts";
import { randomId } from "../waiting.ts";
import type { ResultFile } from "./result-file.ts";
import { baseName, saveFromMemory } from "./save-link.ts";

/**
 * Wraps an output that a backend gave as a `File`. The result has `content`, so another task takes it like any file of
 * the page.
 */
export function toResultFile(platform: Platform, content: ResultFile | File): ResultFile {
  if (!(content instanceof File)) return content;
  const { name, size, type } = content;
  let url: string | undefined;
  function take(): File {
    unsavedResults.delete(result);
    return content as File;
  }
  const result: ResultFile & NamedContent = {
    id: randomId(),
    name,
    size,
    content,
    // Made on first use, because an object URL keeps its file in memory until the page closes.
    get url(): string {
      url ??= URL.createObjectURL(take());
      return url;
    },
    file: async () => new File([take()], baseName(name), { type }),
    stream: async () => take().stream(),
    save: (destination, options = {}) =>
      platform.save?.(result, destination, options) ?? saveFromMemory(result, options),
  };
  unsavedResults.add(result);
  return result;
}
