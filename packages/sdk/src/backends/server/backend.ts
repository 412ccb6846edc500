import type { ConfigReply, ErrorReply, FormatsReply, UploadReply } from "@filewright/protocol";
import { camelCase } from "@filewright/protocol";
import { camelKeys, mapValues } from "../../casing.ts";
import type { Config } from "../../config.ts";
import { errorFromReply, type FilewrightError } from "../../errors.ts";
import type { Cache } from "../../http/cache.ts";
import { checkOnline } from "../../http/check-online.ts";
import type { Http } from "../../http/http.ts";
import type { Platform } from "../../platform.ts";
import { createSender } from "../../uploads/sender.ts";
import type { Upload } from "../../uploads/upload.ts";
import type { Backend } from "../backend.ts";

const RESUMABLE_FROM_BYTES = 2 ** 24;

const camelNames = (lists: Record<string, string[]>): Record<string, string[]> =>
  mapValues(lists, (names) => names.map(camelCase));

export function formatsFromReply(reply: FormatsReply): FormatsReply {
  const { tools, targets } = reply.options;
  return {
    ...reply,
    options: {
      tools: mapValues(tools, (descriptors) => descriptors.map((one) => ({ ...one, name: camelCase(one.name) }))),
      targets: camelNames(targets),
    },
  };
}

function configFromReply(reply: ConfigReply): Config {
  return {
    ...reply,
    supabase: reply.supabase && camelKeys(reply.supabase),
    cloud: mapValues<object, object>({ ...reply.cloud }, camelKeys),
    limits: camelKeys(reply.limits),
  };
}

export function uploadFromReply(http: Http, reply: UploadReply): Upload {
  const { filename, detected_type, preview, problem, refusals = {}, target_refusals = {}, ...rest } = reply;
  return {
    ...rest,
    id: filename,
    detectedType: detected_type,
    options: camelNames(reply.options),
    previewUrl: preview ? http.url(`upload/${filename}/preview`) : null,
    problem: problem ? errorFromReply(problem) : null,
    refusals: mapValues<ErrorReply, FilewrightError>(refusals, errorFromReply),
    targetRefusals: mapValues(target_refusals, errorFromReply),
  };
}

/** A Filewright server, with all its routes. */
export function createServerBackend(http: Http, platform: Platform, cache: Pick<Cache, "get">): Backend {
  const { fetch, resumableFrom = RESUMABLE_FROM_BYTES } = http.options;
  // The tus client cannot use a host's own `fetch`.
  const send = createSender(http, platform, fetch ? undefined : resumableFrom);
  const toUpload = (reply: UploadReply): Upload => uploadFromReply(http, reply);
  return {
    config: () => cache.get<ConfigReply>("config").then(configFromReply),
    formats: (query) => cache.get<FormatsReply>("formats", { ...query }).then(formatsFromReply),
    upload: async (file, options) => toUpload(await send(file, options)),
    async loadRunner() {
      await checkOnline(http);
      return (await import("./runner.ts")).createServerRunner(http, platform, toUpload);
    },
    // In the runner's chunk, so that a page that has made a result can restore it while offline.
    loadResultRestorer: async () => (await import("./runner.ts")).serverResults(http, platform, toUpload),
  };
}
