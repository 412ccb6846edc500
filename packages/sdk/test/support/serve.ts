import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** Serves on loopback until the test ends. */
export async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export function reply(response: ServerResponse, status: number, body?: unknown, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", "access-control-allow-origin": "*", ...headers });
  response.end(body === undefined ? undefined : JSON.stringify(body));
}

export const lineOf = (request: IncomingMessage) => `${request.method} ${request.url}`;
