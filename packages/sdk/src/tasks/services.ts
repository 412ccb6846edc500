import type { AfterUpload } from "../after-upload.ts";
import type { Backend, Runner } from "../backends/backend.ts";
import type { Platform } from "../platform.ts";
import { describeSource } from "../uploads/source.ts";
import { createLane, ignore, isOffline, memoize } from "../waiting.ts";
import type { Uploader } from "./input.ts";
import type { ListCore } from "./list-core.ts";

type LazyMethod = Exclude<keyof AfterUpload, "runner">;

/** What tasks, lists and the client build on. */
export interface Services extends Uploader, Pick<Backend, "config" | "loadRunner" | "loadResultRestorer"> {
  /** Gives methods that load their code when they are first called. */
  lazy<Name extends LazyMethod>(...names: Name[]): Pick<AfterUpload, Name>;
  /** Each list that has had rows, so that a sign-out can empty it. */
  taskLists: Set<WeakRef<ListCore>>;
}

export function createServices(
  backend: Backend,
  platform: Platform,
  taskLists: Services["taskLists"] = new Set(),
): Services {
  const deletions = createLane(1);
  let loaded: AfterUpload | undefined;

  const load = memoize(async () => {
    const loadingRunner = backend.loadRunner();
    // A browser may remember a failed import until the page reloads, so let a backend that needs the network fail first.
    if (isOffline()) await loadingRunner;
    const [{ createAfterUpload }, runner] = await Promise.all([import("../after-upload.ts"), loadingRunner]);
    loaded = createAfterUpload(runner, platform);
    return loaded;
  });
  const loadRunner = async (): Promise<Runner> => (await load()).runner;

  return {
    ...backend,
    loadRunner,
    taskLists,
    lazy<Name extends LazyMethod>(...names: Name[]): Pick<AfterUpload, Name> {
      const method =
        (name: Name) =>
        async (...given: unknown[]): Promise<unknown> =>
          Reflect.apply((loaded ?? (await load()))[name], undefined, given);
      return Object.fromEntries(names.map((name) => [name, method(name)])) as Pick<AfterUpload, Name>;
    },
    async upload(source, options = {}) {
      load().catch(ignore);
      return backend.upload(describeSource(source), options);
    },
    discard(deletion) {
      const run = (): Promise<unknown> => loadRunner().then(deletion);
      // A hidden page may be closing, so its deletions cannot wait in the queue.
      return (globalThis.document?.hidden ? run() : deletions(run)).catch(ignore);
    },
  };
}
