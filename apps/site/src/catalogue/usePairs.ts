import { useFormats } from "@filewright/react-widgets";
import type { FormatInfo } from "@filewright/sdk";
import { PAIRS, type Pair } from "./pairs.ts";

/** The pairs that this installation can convert. All of them until it has answered. */
export function usePairs(): Pair[] {
  const formats = useFormats().data?.formats;
  if (!formats) return PAIRS;
  const find = (name: string): FormatInfo | undefined =>
    formats.find(({ id }) => id === name) ?? formats.find(({ extensions }) => extensions.includes(name));
  return PAIRS.filter(({ from, to }) => find(from)?.targets.includes(find(to)?.id ?? ""));
}
