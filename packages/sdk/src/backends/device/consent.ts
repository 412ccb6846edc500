import { ignore } from "../../waiting.ts";
import { chosenWhere, onWhereChosen, uploadDeclined } from "../../where.ts";
import type { Backend, Runner } from "../backend.ts";

const isDeclined = (): boolean => chosenWhere() === "device";

/** A server that gets no file, and no file's address, from a visitor who has chosen never to upload. */
export function withConsent(server: Backend): Backend {
  return {
    ...server,
    async upload(file, options) {
      if (isDeclined()) throw uploadDeclined();
      options.signal?.throwIfAborted();
      const sending = new AbortController();
      const abort = (): void => sending.abort(options.signal?.reason);
      options.signal?.addEventListener("abort", abort);
      const stopListening = globalThis.document
        ? onWhereChosen(() => isDeclined() && sending.abort(uploadDeclined()))
        : ignore;
      options.onPlace?.("server");
      try {
        return await server.upload(file, { ...options, signal: sending.signal });
      } finally {
        stopListening();
        options.signal?.removeEventListener("abort", abort);
      }
    },
    async loadRunner(): Promise<Runner> {
      const runner = await server.loadRunner();
      return {
        ...runner,
        get importUrl() {
          return isDeclined() ? undefined : runner.importUrl;
        },
        get nameFetchedFile() {
          return isDeclined() ? undefined : runner.nameFetchedFile;
        },
      };
    },
  };
}
