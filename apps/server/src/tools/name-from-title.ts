import { formatOf } from "@filewright/protocol/catalogue";
import { safeName } from "./output-name.ts";

/** Within what file systems allow, in any script. */
const MAX_STEM_BYTES = 200;

/** A download's name from the title of a page or a video. */
export function nameFromTitle(title: string, fallback: string, format: string): string {
  const { read } = new TextEncoder().encodeInto(title, new Uint8Array(MAX_STEM_BYTES));
  return `${safeName(title.slice(0, read), fallback)}.${formatOf(format).extensions[0]}`;
}
