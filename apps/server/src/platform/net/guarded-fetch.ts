import { unescape as percentDecode } from "node:querystring";
import { Agent, buildConnector, fetch, type RequestInit, type Response } from "undici";
import { explain, notWebAddress } from "./failures.ts";
import {
  CONNECT_TIMEOUT_MS,
  checkNumericHost,
  checkUrl,
  endpointOf,
  type GuardSettings,
  guardedLookup,
} from "./guard.ts";

const IDLE_TIMEOUT_MS = 60_000;

export interface GuardedRequest extends Pick<RequestInit, "method" | "body" | "duplex" | "redirect" | "signal"> {
  headers?: Record<string, string>;
}

/** A connector keeps its TLS sessions. The port is part of the rule for an address, so each port has its own. */
const MAX_CONNECTORS = 16;

const agents = new WeakMap<GuardSettings, Agent>();

function agentFor(settings: GuardSettings): Agent {
  const known = agents.get(settings);
  if (known) return known;
  const connectors = new Map<number, buildConnector.connector>();
  function connectorFor(port: number): buildConnector.connector {
    if (connectors.size > MAX_CONNECTORS) connectors.clear();
    const connector =
      connectors.get(port) ?? buildConnector({ lookup: guardedLookup(port, settings), timeout: CONNECT_TIMEOUT_MS });
    connectors.set(port, connector);
    return connector;
  }
  const agent = new Agent({
    headersTimeout: IDLE_TIMEOUT_MS,
    bodyTimeout: IDLE_TIMEOUT_MS,
    connect(options, done) {
      try {
        const endpoint = endpointOf(options);
        checkNumericHost(endpoint, settings);
        connectorFor(endpoint.port)(options, done);
      } catch (error) {
        done(error as Error, null);
      }
    },
  });
  agents.set(settings, agent);
  return agent;
}

/**
 * `fetch` for an address that a user chose. Every connection is checked, those of redirects too. It throws
 * `url_not_allowed` or `fetch_failed`; an HTTP error is a response, whose body the caller reads or cancels.
 */
export async function guardedFetch(
  address: string,
  settings: GuardSettings,
  request: GuardedRequest = {},
): Promise<Response> {
  const url = checkUrl(address, settings);
  const headers: Record<string, string> = { "user-agent": "Filewright", ...request.headers };
  if (url.username || url.password) {
    // `fetch` takes no credentials in an address. It drops this header when a redirect leaves the origin.
    headers.authorization = `Basic ${Buffer.from(percentDecode(`${url.username}:${url.password}`)).toString("base64")}`;
    url.username = "";
    url.password = "";
  }
  try {
    return await fetch(url, { ...request, headers, dispatcher: agentFor(settings) });
  } catch (error) {
    request.signal?.throwIfAborted();
    throw /scheme/.test(String((error as Error).cause)) ? notWebAddress() : explain(url.hostname, error);
  }
}
