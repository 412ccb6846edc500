import { findFormat, splitName } from "@filewright/protocol/catalogue";
import type { FilePreview, PagesPreview, PreviewOptions } from "@filewright/sdk";
import type { Context } from "./context.ts";
import { clearerOf, isBeyondDevice, isFinal, required } from "./failures.ts";

/** Shows a file on the device where it can. For anything else the file is uploaded, when the user asks for that. */
export async function openPreview(context: Context, id: string, options: PreviewOptions): Promise<FilePreview> {
  const { host, device, server, copies } = context;

  function onServer<Result>(
    signal: AbortSignal | undefined,
    read: (preview: FilePreview) => Result,
  ): Promise<Awaited<Result>> {
    return copies.use([id], { signal }, async ([copy = ""]): Promise<Awaited<Result>> => {
      const preview = required(host, (await server.loadRunner()).preview);
      return await read(await preview(copy, { ...options, signal }));
    });
  }
  const whole = (): Promise<FilePreview> => onServer(options.signal, (preview) => preview);
  if (!copies.isLocal(id)) return whole();

  let local: FilePreview | undefined;
  try {
    local = await (await device.loadRunner()).preview?.(id, options);
  } catch (failure) {
    if (options.signal?.aborted || isFinal(failure)) throw failure;
    return whole().catch((error: unknown) => Promise.reject(clearerOf(failure, error)));
  }
  if (local?.kind !== "pages") {
    const hasNoLook = local && findFormat(splitName(local.name).extension)?.group === "archives";
    return local && (local.kind !== "none" || hasNoLook) ? local : whole();
  }
  return {
    ...local,
    pageUrl: (page, request) =>
      local.pageUrl(page, request).catch((failure: unknown) => {
        if (!isBeyondDevice(failure)) throw failure;
        return onServer(request.signal, (preview) => (preview as PagesPreview).pageUrl(page, request));
      }),
    fields: (request) =>
      onServer(request?.signal, (preview) => required(host, (preview as PagesPreview).fields)(request)),
    search: (texts, request) =>
      onServer(request?.signal, (preview) => required(host, (preview as PagesPreview).search)(texts, request)),
  };
}
