import { once } from "node:events";
import { createServer, request as send } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { describeOptions, TOOL_NAMES } from "@filewright/protocol/catalogue";
import { onTestFinished } from "vitest";

const ADDRESS_OPTIONS = TOOL_NAMES.flatMap(describeOptions).filter(({ type }) => type === "url");
const takesAddress = (field: string) =>
  /url$|^deliver_to$/i.test(field) || ADDRESS_OPTIONS.some(({ name }) => name === field);

export interface Pins {
  /** Stands in for every address in a request. */
  address: string;
  /** Real values for these fields and for the segment after these paths. */
  fields: Record<string, string>;
  paths: Record<string, string>;
  /** The real input for each tool that does not take the one in `fields`. */
  inputsByTool: Map<unknown, string>;
  /** For a tool that needs one of several options, which a schema cannot say. The generated ones are added to these. */
  optionsByTool: Map<unknown, object>;
}

/** Made-up ids all end in `not_found`, so about half of them are swapped for real ones, the examples' too. */
function sometimes(real: string | undefined, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => sometimes(real, item));
  return real && typeof value === "string" && value.length % 2 === 1 ? real : value;
}

function pinnedBody(body: Buffer, { address, fields, inputsByTool, optionsByTool }: Pins) {
  function pin(this: { tool?: unknown }, field: string, value: unknown) {
    if (takesAddress(field) && typeof value === "string") return address;
    if (takesAddress(field) && value && typeof value === "object") {
      return Object.fromEntries(Object.keys(value).map((name) => [name, address]));
    }
    const real = Object.hasOwn(fields, field) ? fields[field] : undefined;
    return sometimes((field === "inputs" && inputsByTool.get(this.tool)) || real, value);
  }
  try {
    const request = JSON.parse(body.toString(), pin);
    const needed = optionsByTool.get(request?.tool);
    if (needed && typeof (request.options ?? {}) === "object") request.options = { ...needed, ...request.options };
    return Buffer.from(JSON.stringify(request));
  } catch {
    // What cannot be read here must not be readable to the server either.
    return Buffer.from("{");
  }
}

/** Stands between a fuzzer and the server, so that no generated address is ever looked up or connected to. */
export async function startPinningProxy(server: string, pins: Pins) {
  const { hostname, port } = new URL(server);
  const statuses = new Set<number>();
  const proxy = createServer(async (request, response) => {
    const given = await buffer(request);
    // No form has a field for an address.
    const isForm = request.headers["content-type"]?.startsWith("multipart/form-data");
    const body = isForm || given.length === 0 ? given : pinnedBody(given, pins);
    const { method, url = "" } = request;
    const swap = (_: string, route: string, id: string) => route + sometimes(pins.paths[route], id);
    const path = method === "DELETE" ? url : url.replace(/^(\/api\/\w+\/)([^/?]+)/, swap);
    const { "transfer-encoding": _, ...headers } = request.headers;
    send({ hostname, port, method, path, headers: { ...headers, "content-length": body.length } }, (reply) => {
      statuses.add(reply.statusCode ?? 0);
      reply.pipe(response.writeHead(reply.statusCode ?? 0, reply.headers));
    })
      .on("error", () => response.destroy())
      .end(body);
  });
  // The server's own answer to malformed HTTP is not under test.
  proxy.on("clientError", (_, socket) => {
    const reply = JSON.stringify({ error: "Malformed HTTP.", code: "invalid_request" });
    socket.end(`HTTP/1.1 400 Bad Request\r\ncontent-type: application/json\r\nconnection: close\r\n\r\n${reply}`);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`, statuses };
}
