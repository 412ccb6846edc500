import { formatOf } from "@filewright/protocol/catalogue";
import { firstBytes } from "@filewright/protocol/rules/archive/safe-path";
import { safeName } from "@filewright/protocol/rules/output-name";

/** File systems limit the length of a name in bytes, not in characters. */
const MAX_STEM_BYTES = 200;

/** A download's name from the title of a page or a video. */
export function nameFromTitle(title: string, fallback: string, format: string): string {
  // A site chooses its title, and must not be able to hide the file or make it look like a flag.
  const visible = safeName(title, "").replace(/^[\s.-]+/, "");
  return `${safeName(firstBytes(visible, MAX_STEM_BYTES), fallback)}.${formatOf(format).extensions[0]}`;
}
