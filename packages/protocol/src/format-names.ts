import type { FormatInfo } from "./wire.generated.ts";

/** Splits a list of names, and puts each in lower case. */
export function parseFormatNames(list: string | readonly string[] = []): string[] {
  return (
    String(list)
      .toLowerCase()
      .match(/\w[\w./*+-]*/g) ?? []
  );
}

/** Whether one of the names is the format's id, family, extension or MIME type, or a pattern such as `image/*`. */
export function matchesFormat({ id, group, extensions, mime }: FormatInfo, names: string[]): boolean {
  return [id, group, mime, mime.replace(/\/.*/, "/*"), ...extensions].some((name) => names.includes(name));
}
