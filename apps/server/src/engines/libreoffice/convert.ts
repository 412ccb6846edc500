import { join } from "node:path";
import type { ConvertOptions } from "@filewright/protocol";
import { formatOf, warning } from "@filewright/protocol/catalogue";
import { OPENDOCUMENT } from "../../families/document/formats.ts";
import { FORMULA_TEXT } from "../../families/document/formula-text.ts";
import { holds } from "../../families/document/holds.ts";
import { simplifiedPath } from "../../families/document/reader.ts";
import { titleOf } from "../../families/document/title.ts";
import { factsOf } from "../../families/facts.ts";
import { selectPages } from "../../families/page-range.ts";
import { sourcePath } from "../../paths.ts";
import { pythonCommand, type WarmProgram } from "../../sandbox/warm-program.ts";
import type { Step, StepOutput } from "../engine.ts";
import type { Application } from "./filters.ts";

export const OFFICE: WarmProgram = {
  id: "libreoffice",
  command: pythonCommand("engines/libreoffice/launch.py"),
  env: {
    // A fifth of a small conversion is spent in the system's allocator. Without this library, the loader only warns.
    LD_PRELOAD: "libjemalloc.so.2",
    SAL_USE_VCLPLUGIN: "svp",
    SAL_DISABLE_OPENCL: "1",
    FONTCONFIG_FILE: sourcePath("engines/libreoffice/fonts.conf"),
  },
};

const UTF_8 = 76;
const PDF_A_2B = 2;

interface Reply {
  outputs: { file: string; label?: string }[];
  pages?: number;
  has_formula_text?: boolean;
}

function loadArguments({ input, options }: Step): object {
  const { format, encrypted } = factsOf("document", input);
  if (format === "txt") return { FilterName: "Text (encoded)", FilterOptions: "UTF8,LF" };
  return encrypted && OPENDOCUMENT.includes(format) ? { Password: options.password } : {};
}

function filterOptions({ target, options }: Step): string | undefined {
  if (target.id === "html") return "EmbedImages";
  if (target.id !== "csv" && target.id !== "tsv") return undefined;
  const separator = options.separator ?? (target.id === "tsv" ? "tab" : ",");
  return `${separator === "tab" ? 9 : separator.charCodeAt(0)},34,${UTF_8}`;
}

function pdfSettings({ pages, pdfa, resolution }: ConvertOptions): object {
  return {
    PageRange: pages?.replace(/\s/g, "") || undefined,
    SelectPdfVersion: pdfa ? PDF_A_2B : 0,
    ExportNotes: false,
    MaxImageResolution: resolution,
  };
}

/** The user's name for the file, which fields and headers may print, with the extension that picks the filter. */
function shownName({ input }: Step): string {
  const { id, extensions } = formatOf(input.facts.format);
  return `${titleOf(input)}.${id === "wordml" || id === "spreadsheetml" ? "xml" : extensions[0]}`;
}

export async function convertIn({ service, filters }: Application, step: Step): Promise<StepOutput[]> {
  const { input, target, options, workspace } = step;
  const request = {
    name: shownName(step),
    format: input.facts.format,
    target: target.id,
    service,
    load: loadArguments(step),
    store: { FilterName: filters[target.id], FilterOptions: filterOptions(step) },
    pdf: target.id === "pdf" ? pdfSettings(options) : undefined,
    paper: options.page_size,
    recalculate: holds(input.facts, "stale_values"),
    formula_text: FORMULA_TEXT,
  };
  const path = await simplifiedPath(workspace, input, options, "libreoffice", target.id);
  const { result, folder } = await workspace.call<Reply>(OFFICE, request, { input: path });
  if (result.pages) selectPages(options.pages, result.pages);
  if (result.has_formula_text) workspace.warn(warning("formula_like_text"));
  return result.outputs.map(({ file, label }) => ({ path: join(folder, file), label }));
}
