import type { IncomingHttpHeaders, RequestListener } from "node:http";
import { buffer } from "node:stream/consumers";
import { ALLOWED, startSite } from "./site.ts";

export const SIGNATURE = "signature=very-secret";

/** A site that keeps what is sent to `/a` and `/b`. `before` answers the first requests instead. */
export async function startBucket(...before: RequestListener[]) {
  const stored: Record<string, { headers: IncomingHttpHeaders; content: Buffer }> = {};
  const keep: RequestListener = async (request, response) => {
    const content = await buffer(request);
    const other = before.shift();
    if (other) return other(request, response);
    stored[request.url?.[1] ?? ""] = { headers: request.headers, content };
    response.end();
  };
  const site = await startSite(ALLOWED, { "/a": keep, "/b": keep });
  return { site, stored, a: `${site.origin}/a?${SIGNATURE}`, b: `${site.origin}/b?${SIGNATURE}` };
}
