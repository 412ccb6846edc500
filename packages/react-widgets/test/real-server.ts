import { type ClientOptions, createClient, type FilewrightClient, type Result } from "@filewright/sdk";
import { screen } from "@testing-library/react";
import { expect, inject, type Mock, type ProvidedContext } from "vitest";
import { userEvent } from "vitest/browser";

declare module "vitest" {
  interface ProvidedContext {
    serverUrl: string;
    /** A second server, where sign-up is closed, and its one user. */
    closedServer: { url: string; email: string; password: string };
    drives: { url: string; token: string };
    videoUrl: string;
    samples: Record<"pdf" | "lockedPdf" | "form" | "gif" | "wav", string>;
  }
}

export function realClient(options: ClientOptions = {}): FilewrightClient {
  return createClient({ baseUrl: inject("serverUrl"), ...options });
}

/** A real file of this kind. The PDFs have three pages, and the form has two. */
export function realFile(name: string, kind: keyof ProvidedContext["samples"]): File {
  return new File([Uint8Array.from(atob(inject("samples")[kind]), (character) => character.charCodeAt(0))], name);
}

/** A `fetch` that keeps the requests to one route waiting until they are released. */
export function pauseFetch(send: typeof fetch, route: string): { fetch: typeof fetch; release(): void } {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const paused: typeof fetch = async (request) => {
    if ((request as Request).url.endsWith(route)) await released;
    return send(request);
  };
  return { fetch: paused, release };
}

export async function click(name: string | RegExp): Promise<void> {
  await userEvent.click(await screen.findByRole("button", { name }));
}

/** The first file of a result that a widget reported. */
export async function resultFile(onResult: Mock, call = 0): Promise<File> {
  await expect.poll(() => onResult.mock.calls.length).toBeGreaterThan(call);
  const [file] = (onResult.mock.calls[call] as [Result])[0].files;
  if (!file) throw new Error("The result has no file.");
  return file.file();
}

/** The first bytes, one character each. */
export async function signature(file: Blob): Promise<string> {
  return String.fromCharCode(...new Uint8Array(await file.slice(0, 12).arrayBuffer()));
}
