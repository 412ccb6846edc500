import type { ConvertReply } from "@filewright/protocol";
import { FilewrightError, isFilewrightError } from "../../errors.ts";
import type { Http } from "../../http/http.ts";
import { isGone } from "../../http/is-gone.ts";
import type { Platform } from "../../platform.ts";
import { createRemoteResult, downloadPath } from "../../results/remote-result.ts";
import { saveFromMemory } from "../../results/save-link.ts";
import { toWireOptions } from "../../tool-options.ts";
import { createLane } from "../../waiting.ts";
import type { ResultRestorer, Run, Runner, RunRequest } from "../backend.ts";
import { findFormat, TOOLS } from "./catalogue.ts";

/** Such a server may not send a file as an attachment. A link would then leave the page, so saving goes through memory. */
export function basicResults(http: Http, platform: Platform): ResultRestorer {
  return (output) => createRemoteResult(http, platform, output, saveFromMemory);
}

function resultName(file: string, target: string, inputName?: string): string {
  const extension = /\.(\w+)$/.exec(file)?.[1] ?? findFormat(target)?.extensions[0] ?? target.toLowerCase();
  return inputName ? `${inputName.replace(/(.)\.[^.]*$/, "$1")}.${extension}` : file;
}

export function createBasicRunner(http: Http, platform: Platform): Runner {
  const toResult = basicResults(http, platform);
  const conversions = createLane(2);

  /** Converts in one long request. */
  async function convert(request: RunRequest, signal?: AbortSignal): Promise<Run> {
    if (!TOOLS.includes(request.tool)) {
      throw new FilewrightError(
        "invalid_request",
        `The basic protocol only converts; "${request.tool}" needs the full one.`,
        { params: { reason: "tool_unavailable", visitor_text: "This tool is not available here." } },
      );
    }
    if (request.deliverTo) throw new FilewrightError("invalid_request", "deliverTo needs the full protocol.");
    const [input] = request.inputs;
    const { target_format, ...options } = toWireOptions(request.options);
    const json = { filename: input?.id, target_format, ...(Object.keys(options).length > 0 && { options }) };
    const reply = await http.json<ConvertReply>("convert", { method: "post", json, signal }).catch((error) => {
      // The upload worked, so the address is right, and a 404 means that the file is missing.
      if (!isFilewrightError(error, "wrong_base_url") || error.status !== 404) throw error;
      throw new FilewrightError("not_found", "The server no longer has this file. Upload it again.", { status: 404 });
    });
    const file = reply.converted_file;
    const files = [toResult({ file, name: resultName(file, String(target_format), input?.name), size: 0 })];
    return { status: "succeeded", progress: 1, files, warnings: reply.warnings ?? [], error: null };
  }

  return {
    run: (request, { signal }) => conversions(() => convert(request, signal), signal),
    download: (id, options) => toResult({ file: id, name: id, size: 0 }).file(options),
    // Such a server may not support HEAD.
    isResultGone: ({ id }) => isGone(http, downloadPath(id), "get"),
  };
}
