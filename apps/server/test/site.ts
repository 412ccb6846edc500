import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** A server under test that has `FILEWRIGHT_ALLOWED_HOSTS=127.0.0.2` may reach the first and not the second. */
export const [ALLOWED, FORBIDDEN] = ["127.0.0.2", "127.0.0.1"];

export const content =
  (type: string, body: string | Buffer, headers = {}): RequestListener =>
  (_, response) =>
    response.writeHead(200, { "content-type": type, "content-length": Buffer.byteLength(body), ...headers }).end(body);

export const html = (body: string) => content("text/html; charset=utf-8", `<!doctype html>${body}`);

export const answer =
  (status: number, headers = {}): RequestListener =>
  (_, response) =>
    response.writeHead(status, headers).end();

export const redirect = (location: string) => answer(302, { location });

/** Serves `routes` on loopback until the test ends, and counts every connection, even one that asks for nothing. */
export async function startSite(host: string, routes: Record<string, RequestListener>, certificate?: string) {
  const listener: RequestListener = (request, response) => {
    site.asked.push(request.url ?? "");
    (routes[request.url?.split("?")[0] ?? ""] ?? answer(404))(request, response);
  };
  const server = certificate
    ? createSecureServer({ key: certificate, cert: certificate }, listener)
    : createServer(listener);
  server.on("connection", () => {
    site.connections += 1;
  });
  await once(server.listen(0, host), "listening");
  const { port } = server.address() as AddressInfo;
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  const site = {
    origin: `${certificate ? "https" : "http"}://${host}:${port}`,
    port,
    asked: [] as string[],
    connections: 0,
    stop,
  };
  onTestFinished(stop);
  return site;
}
