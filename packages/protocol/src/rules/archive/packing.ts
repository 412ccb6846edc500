import type { ParsedToolOptions } from "../../tools/index.ts";
import { ServiceError } from "../errors.ts";
import { renamed } from "../output-name.ts";
import { type Entry, type RawEntry, totalSize } from "./entry.ts";
import { firstBytes, safePath } from "./safe-path.ts";

export const FORMATS_WITH_PASSWORD = ["zip", "7z"];
const MAX_PATH_BYTES = 4000;

/** Names the archive after its only file, or after the folder that contains all its files. */
export async function archiveName(entries: AsyncIterable<Entry> | Entry[], format: string): Promise<string> {
  let only: { top: string; isFile: boolean } | undefined;
  for await (const { name, kind } of entries) {
    const [top = ""] = name.split("/");
    if (only && only.top !== top) return `archive.${format}`;
    only = { top, isFile: kind === "file" && top === name };
  }
  return only?.isFile ? renamed(only.top, format) : `${only?.top}.${format}`;
}

/** Throws if these files cannot be packed with these options. */
export function checkPacking(
  inputs: { size: number }[],
  { format, password, paths, dates, modes, folders = [] }: ParsedToolOptions<"archive">,
  limits: { entries: number; bytes: number },
): void {
  if (inputs.length === 0 && !folders.some(safePath)) {
    throw new ServiceError("invalid_request", "The archive tool takes at least 1 file or folder, but got none.", {
      visitor_text: "Add a file or a folder first.",
    });
  }
  if (password && !FORMATS_WITH_PASSWORD.includes(format)) {
    const message = `${format.toUpperCase()} archives cannot have a password. Choose ZIP or 7z, or leave it out.`;
    throw new ServiceError("invalid_request", message);
  }
  if (password && /\p{Cc}/u.test(password)) {
    throw new ServiceError("invalid_request", "A password cannot hold line breaks or control characters.");
  }
  for (const [name, list] of Object.entries({ paths, dates, modes })) {
    if (!list || list.length === inputs.length) continue;
    throw new ServiceError(
      "invalid_request",
      `There are ${list.length} ${name} for ${inputs.length} files. Give one for each.`,
    );
  }
  const wrongDate = dates?.find((date) => date && Number.isNaN(Date.parse(date)));
  if (wrongDate) throw new ServiceError("invalid_request", `“${wrongDate}” in “dates” is not a real date.`);
  if ([...(paths ?? []), ...folders].some((path) => firstBytes(path, MAX_PATH_BYTES) !== path)) {
    throw new ServiceError("limit_exceeded", "A path is too long for an archive. Use fewer folders.");
  }
  const count = inputs.length + folders.length;
  if (count > limits.entries || totalSize(inputs) > limits.bytes) {
    throw new ServiceError("limit_exceeded", "These files are past the limit for one archive. Make several.");
  }
}

/** The entries that the options ask for. A file's `place` is its index. */
export function entriesToPack(
  inputs: { name: string; size: number }[],
  { paths, dates, modes, folders = [] }: ParsedToolOptions<"archive">,
): RawEntry[] {
  const files = inputs.map(({ name, size }, index): RawEntry => {
    const [date, mode] = [dates?.[index], modes?.[index]];
    return {
      kind: "file",
      name: paths?.[index] || name,
      size,
      modified: date ? Math.floor(Date.parse(date) / 1000) : undefined,
      mode: mode ? Number.parseInt(mode, 8) : undefined,
      place: { file: `${index}` },
    };
  });
  return [...folders.map((name): RawEntry => ({ kind: "folder", name, size: 0 })), ...files];
}
