import type {
  ChaptersReply,
  FormFieldsReply,
  PageTextReply,
  PreviewReply,
  PreviewRequest,
  SearchReply,
  SearchRequest,
} from "@filewright/protocol";
import { clamp } from "@filewright/protocol";
import { camelKeys } from "../../casing.ts";
import type { Http } from "../../http/http.ts";
import type { FilePreview, PreviewOptions } from "../../results/preview.ts";

const MIN_WIDTH = 16;
const MAX_WIDTH = 4096;

export async function openPreview(
  http: Http,
  file: string,
  { password, signal }: PreviewOptions,
): Promise<FilePreview> {
  const json: PreviewRequest = { file, password };
  const { id, kind, name, pages, excerpt } = await http.json<PreviewReply>("previews", {
    method: "post",
    json,
    signal,
  });
  if (kind === "none") return { kind, name };
  if (kind !== "pages") return { kind, name, url: http.url(`previews/${id}/media`), size: pages[0], excerpt };
  return {
    kind,
    name,
    pages,
    pageText: async (page, options) =>
      (await http.json<PageTextReply>(`previews/${id}/pages/${page}/text`, options)).lines,
    fields: async (options) =>
      (await http.json<FormFieldsReply>(`previews/${id}/fields`, options)).fields.map(camelKeys),
    chapters: async (options) => (await http.json<ChaptersReply>(`previews/${id}/chapters`, options)).chapters,
    search(texts, { wholeWords, signal } = {}) {
      const json: SearchRequest = { texts, whole_words: wholeWords };
      return http.json<SearchReply>(`previews/${id}/search`, { method: "post", json, signal });
    },
    async pageUrl(page, { width }) {
      const pixels = clamp(Math.round(width), MIN_WIDTH, MAX_WIDTH);
      return http.url(`previews/${id}/pages/${page}?width=${pixels}`);
    },
  };
}
