import type { FilewrightErrorCode } from "../errors.ts";

/**
 * A browser tells a script nothing about why a request got no answer, so further requests find it out. Resolves with
 * nothing if the server is simply out of reach.
 */
export async function probe(
  url: string,
  origin: string,
  send: typeof fetch,
): Promise<[code: FilewrightErrorCode, message: string] | undefined> {
  const ask = (mode: RequestMode): Promise<Response | null> =>
    send(`${url}/api/stats`, { mode, cache: "no-store", signal: AbortSignal.timeout(5000) }).catch(() => null);

  const answer = await ask("cors");
  if (answer && answer.status < 500) return ["connection_lost", "The connection to the server broke. Try again."];
  // The second look tells a refusal from a server that came back between the requests.
  if (answer || !origin || !(await ask("no-cors")) || (await ask("cors"))) return undefined;
  const remedy = "Check baseUrl, or add this origin to the server's FILEWRIGHT_CORS_ORIGINS.";
  return ["cors_refused", `${url} refuses requests from ${origin} (CORS). ${remedy}`];
}
