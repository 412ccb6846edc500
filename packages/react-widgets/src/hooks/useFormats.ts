import type { Formats } from "@filewright/sdk";
import { useFilewright } from "../provider/useFilewright.ts";
import { type Loaded, useLoaded } from "./useLoaded.ts";

/** What the server can convert, and each tool's options. */
export function useFormats(): Loaded<Formats> {
  return useLoaded(useFilewright("useFormats()").client.formats);
}
