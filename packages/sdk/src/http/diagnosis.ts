import { FilewrightError } from "../errors.ts";
import { ignore, isOffline } from "../waiting.ts";

export function wrongBaseUrl(url: string, status?: number): FilewrightError {
  const message = `"${url}" is not a Filewright server. Set baseUrl to the server's address, without /api.`;
  return new FilewrightError("wrong_base_url", message, { params: { url }, status });
}

/** A browser tells a script nothing about why a request failed, so two probes find it out. */
export async function explainSilence(url: string, cause: unknown, send = fetch): Promise<FilewrightError> {
  const origin = globalThis.location?.origin ?? "";
  const details = { params: { url, origin }, cause };
  const probe = async (mode: RequestMode): Promise<Response | undefined> =>
    send(`${url}/api/stats`, { mode, cache: "no-store", signal: AbortSignal.timeout(5000) }).catch(ignore);

  const answer = isOffline() ? undefined : await probe("cors");
  if (isOffline()) return new FilewrightError("offline", "You are offline. Reconnect to go on.", details);
  if (answer && answer.status < 500) {
    return new FilewrightError("connection_lost", "The connection to the server broke. Try again.", details);
  }
  // The second look tells a refusal from a server that came back between the probes.
  if (!answer && origin && (await probe("no-cors")) && !(await probe("cors"))) {
    const message = `${url} refuses requests from ${origin} (CORS). Check baseUrl, or add this origin to the server's FILEWRIGHT_CORS_ORIGINS.`;
    return new FilewrightError("cors_refused", message, details);
  }
  return new FilewrightError("unreachable", `No server answers at ${url}. Check baseUrl, and that it runs.`, details);
}
