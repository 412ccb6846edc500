import { withoutLocation } from "@filewright/protocol/rules/picture/location";
import type { KnownFile } from "../family.ts";

/**
 * The same picture without its location. Returns its content itself if it has none, and undefined if only encoding it
 * again would remove it.
 */
export async function contentWithoutLocation({ content, facts }: KnownFile): Promise<Blob | undefined> {
  const { result, cleaned } = withoutLocation(new Uint8Array(await content.arrayBuffer()), facts.format);
  return result === "unknown" ? undefined : result === "none" ? content : new Blob([cleaned]);
}
