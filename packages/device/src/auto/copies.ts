import { goneFile } from "@filewright/protocol/rules/errors";
import type { Backend, DeviceHost, Place, Upload, UploadOptions } from "@filewright/sdk";
import type { DeviceBackend } from "../page/backend.ts";
import { isDeviceId } from "../page/local-jobs.ts";
import { isUnreachable } from "./failures.ts";
import type { LineMeter } from "./speed.ts";

type LocalFile = Parameters<Backend["upload"]>[0];
type Listener = UploadOptions["onPlace"];

interface Entry {
  name: string;
  onPlace?: Listener;
  /** Shared with the SDK's upload, so that a stored row can name the copy. */
  state: { uploaded?: Upload };
  sending?: Promise<Upload>;
}

/** The server's copies of the files on the device. Every upload of `auto` goes through here. */
export class Copies {
  readonly #entries = new Map<string, Entry>();
  /** The rows that a result was made of. They must not say "on this device" once it has been uploaded. */
  readonly #sources = new WeakMap<Blob, Listener[]>();
  /** The files of which some bytes have left. */
  readonly #begun = new WeakSet<Blob>();

  constructor(
    private readonly host: DeviceHost,
    private readonly device: DeviceBackend,
    private readonly server: Backend,
    private readonly meter: LineMeter,
  ) {}

  isLocal(id: string): boolean {
    return isDeviceId(id) || Boolean(this.device.contentOf(id));
  }

  /** The id of the server's copy, if it has one. */
  copyOf(id: string): string | undefined {
    return this.#entries.get(id)?.state.uploaded?.id;
  }

  addInput({ id, name, onDevice }: Upload, onPlace: Listener): void {
    this.#entries.set(id, { name, onPlace, state: onDevice ?? {} });
  }

  addResults(resultIds: string[], inputIds: string[]): void {
    const listeners = inputIds.map((id) => this.#entries.get(id)?.onPlace);
    for (const content of resultIds.flatMap((id) => this.device.contentOf(id) ?? []))
      this.#sources.set(content, listeners);
  }

  upload(file: LocalFile, options: UploadOptions): Promise<Upload> {
    const { content } = file;
    if (!(content instanceof Blob)) return this.server.upload(file, options);
    const measure = this.meter.watch(content.size);
    const onPlace = (place: Place): void => {
      for (const listener of [options.onPlace, ...(this.#sources.get(content) ?? [])]) listener?.(place);
    };
    const onProgress = (fraction: number): void => {
      this.#begun.add(content);
      measure(fraction);
      options.onProgress?.(fraction);
    };
    return this.server.upload(file, { ...options, onPlace, onProgress }).catch((error: unknown) => {
      if (!this.#begun.has(content) && isUnreachable(error)) onPlace("device");
      throw error;
    });
  }

  /** Uploads a file unless the server has it, and returns the server's id. */
  async ensure(id: string, options: UploadOptions): Promise<string> {
    if (!this.isLocal(id)) return id;
    const content = this.device.contentOf(id);
    if (!content) throw this.host.toError(goneFile().toReply());
    const entry = this.#entries.get(id) ?? { name: (content as File).name, state: {} };
    this.#entries.set(id, entry);
    // Whoever began that upload may cancel it.
    while (entry.sending) await entry.sending.catch(() => options.signal?.throwIfAborted());
    if (!entry.state.uploaded) {
      const { name, onPlace } = entry;
      entry.sending = this.upload({ content, name, path: name }, { ...options, onPlace }).finally(() => {
        entry.sending = undefined;
      });
      entry.state.uploaded = await entry.sending;
    }
    return entry.state.uploaded.id;
  }

  /** For a copy that the server no longer has. */
  forgetCopy(id: string): void {
    const entry = this.#entries.get(id);
    if (entry) entry.state.uploaded = undefined;
  }

  /** Deletes a file from the device, and its copy from the server. */
  async delete(id: string): Promise<void> {
    const copy = this.copyOf(id);
    this.#entries.delete(id);
    await (await this.device.loadRunner()).deleteUpload?.(id);
    if (copy) await (await this.server.loadRunner()).deleteUpload?.(copy);
  }

  /** Does `work` with the files' ids on the server. Copies that have expired there are sent again. */
  async use<Result>(
    ids: string[],
    { signal, onProgress }: UploadOptions,
    work: (ids: string[]) => Promise<Result>,
  ): Promise<Result> {
    const earlier = ids.filter((id) => this.copyOf(id));
    const sizes = ids.map((id) => (this.copyOf(id) ? 0 : (this.device.contentOf(id)?.size ?? 0)));
    const total = sizes.reduce((sum, size) => sum + size, 0);
    let sent = 0;
    if (total) onProgress?.(0);
    const failure = new AbortController();
    const abort = (): void => failure.abort(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", abort);
    const sending = sizes.map((size, index) => {
      let counted = 0;
      function count(fraction: number): void {
        sent += (fraction - counted) * size;
        counted = fraction;
        if (total) onProgress?.(Math.min(sent / total, 1));
      }
      return this.ensure(ids[index] as string, { signal: failure.signal, onProgress: count });
    });
    const serverIds = await Promise.all(sending).finally(() => {
      signal?.removeEventListener("abort", abort);
      failure.abort();
    });
    try {
      return await work(serverIds);
    } catch (error) {
      if (earlier.length === 0 || (error as { code?: string }).code !== "not_found") throw error;
      for (const id of earlier) this.forgetCopy(id);
      return this.use(ids, { signal, onProgress }, work);
    }
  }
}
