import { fieldParams, warning } from "@filewright/protocol/catalogue";
import { ServiceError } from "../../errors.ts";
import { examineResult } from "../../families/examine.ts";
import { captureEngine, capturePage } from "../../families/web/engines/capture/index.ts";
import type { CaptureFailure } from "../../families/web/engines/capture/request.ts";
import { normalizeHost } from "../../platform/net/addresses.ts";
import { httpError, notWebAddress, unreachable } from "../../platform/net/failures.ts";
import { checkUrl } from "../../platform/net/guard.ts";
import { type GuardedProxy, withGuardedProxy } from "../../platform/net/guarded-proxy.ts";
import { admitUrl } from "../admit-url.ts";
import { nameFromTitle } from "../name-from-title.ts";
import type { Tool } from "../tool.ts";

function explainFailure(failure: CaptureFailure, proxy: GuardedProxy): ServiceError {
  const host = normalizeHost(new URL(failure.url).hostname);
  if ("status" in failure) return httpError(host, failure.status);
  if ("isFile" in failure) {
    const message =
      "Capturing this address is unsupported: it is a file, not a page. Add it to a converter by its URL.";
    return new ServiceError("unsupported_conversion", message, { reason: "not_a_page" });
  }
  if (/UNSAFE_REDIRECT|URL_SCHEME/.test(failure.error)) return notWebAddress();
  return proxy.failures.get(host) ?? unreachable(host, failure.error);
}

export const captureTool: Tool<"capture"> = {
  name: "capture",
  engines: [captureEngine],
  admit: admitUrl,

  run: ({ options, settings, converter, workspace }) =>
    withGuardedProxy(workspace, async (proxy) => {
      workspace.note({ engine: captureEngine.id });
      const { href: url, hostname } = checkUrl(options.url, settings);
      const maxPixels = settings.FILEWRIGHT_MAX_MEGAPIXELS * 1e6;
      const page = await capturePage(workspace, { ...options, url, maxPixels }, proxy.socket);
      if ("failure" in page) throw explainFailure(page.failure, proxy);

      const { format, article } = options;
      const name = nameFromTitle(page.title, hostname, format);
      const saved = await examineResult(workspace, {
        path: page.path,
        name,
        format: format === "md" ? "html" : format,
      });
      const results =
        format === "md" ? await converter.convert(workspace, saved, format, article ? { article } : {}) : [saved];
      const [host] = [...proxy.failures].find(([, { code }]) => code === "url_not_allowed") ?? [];
      if (host) workspace.warn(warning("parts_blocked", { host }));
      if (page.isUnfinished) workspace.warn(warning("page_unfinished"));
      if (page.cutAt) workspace.warn(warning("page_cut", { height: page.cutAt }));
      if (page.scaledTo) workspace.warn(warning("page_scaled", { width: page.scaledTo }));
      if (options.page_size && format !== "pdf")
        workspace.warn(warning("option_ignored", fieldParams("capture", "page_size")));
      if (article && format !== "md") workspace.warn(warning("option_ignored", fieldParams("capture", "article")));
      return results.map(({ path }) => ({ path, name, format }));
    }),
};
