import { readdirSync, statSync } from "node:fs";
import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import { basename, join } from "node:path";
import { pipeline } from "node:stream";
import { vi } from "vitest";
import { lineOf, reply, serve } from "./serve.ts";

type Forward = (onAnswer?: (answer: IncomingMessage) => void) => void;
type Fault = (request: IncomingMessage, response: ServerResponse, forward: Forward) => unknown;

/** Stands in front of a server, records what passes, and breaks what a test asks it to. */
export async function startProxy(target: string) {
  const faults: { pattern: RegExp; fault: Fault; left: number }[] = [];
  const seen: { line: string; headers: IncomingHttpHeaders; at: number; open: boolean; others: string[] }[] = [];

  const url = await serve((request, response) => {
    const line = lineOf(request);
    const others = seen.filter(({ open }) => open).map((other) => other.line);
    const entry = { line, headers: request.headers, at: Date.now(), open: true, others };
    seen.push(entry);
    response.on("close", () => {
      entry.open = false;
    });
    const pass = (answer: IncomingMessage) => {
      response.writeHead(answer.statusCode ?? 502, answer.headers);
      pipeline(answer, response, () => {});
    };
    const forward: Forward = (onAnswer = pass) => {
      const onward = httpRequest(target + request.url, { method: request.method, headers: request.headers }, onAnswer);
      onward.on("error", () => response.destroy());
      response.on("close", () => onward.destroy());
      request.pipe(onward);
    };
    const rule = faults.find(({ pattern, left }) => left > 0 && pattern.test(line));
    if (!rule) return forward();
    rule.left -= 1;
    rule.fault(request, response, forward);
  });

  return {
    url,
    /** `pattern` is held against "METHOD /path". */
    on: (pattern: RegExp, fault: Fault, times = 1) => void faults.push({ pattern, fault, left: times }),
    heal: () => void faults.splice(0),
    requests: (pattern: RegExp) => seen.filter(({ line }) => pattern.test(line)),
  };
}

export const cut: Fault = (request) => request.socket.destroy();

export const hang: Fault = (request) => request.resume();

export const loseAnswer: Fault = (request, _, forward) => forward(() => request.socket.destroy());

/** Lets part of a resumable upload through, and cuts the connection once the server has written some of it. */
export const cutAfter =
  (bytes: number, dataFolder: string): Fault =>
  (request, _, forward) => {
    let passed = 0;
    forward();
    request.on("data", async function count(chunk: Buffer) {
      passed += chunk.length;
      if (passed < bytes) return;
      request.off("data", count).unpipe();
      const id = basename(request.url ?? "");
      const isBegun = (path: string) => basename(path) === id && statSync(join(dataFolder, path)).size > 0;
      await vi.waitUntil(() => readdirSync(dataFolder, { recursive: true, encoding: "utf8" }).some(isBegun), 60_000);
      request.socket.destroy();
    });
  };

export const busy =
  (status: number, code: string, seconds: number): Fault =>
  (request, response) => {
    const headers = { "retry-after": seconds, "access-control-expose-headers": "retry-after" };
    request.resume().on("end", () => reply(response, status, { error: "The server is busy.", code }, headers));
  };

/** Holds requests until it is opened. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  const hold: Fault = (_request, _response, forward) => opened.then(() => forward());
  const holdAnswer: Fault = (_request, response, forward) =>
    forward((answer) => opened.then(() => answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers))));
  return { open, hold, holdAnswer };
}
