import { join } from "node:path";
import { formatOf, warning } from "@filewright/protocol/catalogue";
import { selectPages } from "@filewright/protocol/rules/page-range";
import type { Step, StepOutput } from "../../../engine.ts";
import { factsOf } from "../../../facts.ts";
import { shortDateFormat } from "../../../shared/typed-cells/conventions.ts";
import { hasFeature } from "../../facts.ts";
import { OPENDOCUMENT, WORKBOOKS } from "../../formats.ts";
import { formulaTextWarning } from "../../output/formula-text.ts";
import { hiddenCellsWarning } from "../../output/hidden-cells.ts";
import { titleOf } from "../../output/title.ts";
import { rewrittenPath } from "../../rewrite/index.ts";
import { OFFICE } from "./client.ts";
import type { Application } from "./filters.ts";

const PDF_A_2B = 2;
const MAX_REPORTED_FONTS = 12;

interface Reply {
  outputs: { file: string; label?: string; pictures?: string[] }[];
  pages?: number;
  has_formula_text?: boolean;
  lacks_hidden_cells?: boolean;
  replaced_fonts?: string[];
  replaced_formulas?: { count: number; cell: string };
}

function loadArguments({ input, options }: Step): object {
  const { format, encrypted } = factsOf("document", input);
  if (format === "txt") return { FilterName: "Text (encoded)", FilterOptions: "UTF8,LF" };
  return encrypted && OPENDOCUMENT.includes(format) ? { Password: options.password } : {};
}

function separatorOf({ target, options }: Step): string {
  const separator = options.separator ?? (target.id === "tsv" ? "tab" : ",");
  return separator === "tab" ? "\t" : separator;
}

function pdfSettings({ options: { pages, pdfa, resolution }, ends }: Step): object {
  return {
    PageRange: pages?.replace(/\s/g, "") || undefined,
    SelectPdfVersion: pdfa ? PDF_A_2B : 0,
    // Screen readers use tags for headings, tables and reading order. A PDF that becomes pictures needs none.
    UseTaggedPDF: ends.target.kind !== "raster",
    ExportNotes: false,
    MaxImageResolution: resolution,
  };
}

/** Replaced fonts are reported only for the user's own file, and only if the result has fixed pages. */
function reportsFonts({ input, ends }: Step): boolean {
  return ends.source.id === input.facts.format && !["text", "ebook"].includes(ends.target.kind);
}

/** The user's name for the file, which fields and headers may print. Its extension selects the import filter. */
function shownName({ input }: Step): string {
  const { id, extensions } = formatOf(input.facts.format);
  return `${titleOf(input)}.${id === "wordml" || id === "spreadsheetml" ? "xml" : extensions[0]}`;
}

function reportWarnings(reply: Reply, { ends, options, workspace }: Step): void {
  const fonts = reply.replaced_fonts?.slice(0, MAX_REPORTED_FONTS).join(", ");
  const formulas = reply.replaced_formulas;
  if (reply.has_formula_text) workspace.warn(formulaTextWarning(options));
  if (reply.lacks_hidden_cells) workspace.warn(hiddenCellsWarning());
  if (fonts) workspace.warn(warning("fonts_replaced", { fonts }));
  if (formulas && WORKBOOKS.includes(ends.target.id)) workspace.warn(warning("formulas_replaced", formulas));
}

export async function convertIn({ service, filters }: Application, step: Step): Promise<StepOutput[]> {
  const { input, target, options, workspace } = step;
  const request = {
    name: shownName(step),
    format: input.facts.format,
    target: target.id,
    service,
    load: loadArguments(step),
    store: { FilterName: filters[target.id], FilterOptions: target.id === "html" ? "EmbedImages" : undefined },
    pdf: target.id === "pdf" ? pdfSettings(step) : undefined,
    paper: options.page_size,
    reports_fonts: reportsFonts(step),
    has_formulas: hasFeature(input.facts, "formulas"),
    has_raised_text: hasFeature(input.facts, "raised_cell_text"),
    has_cell_fonts: hasFeature(input.facts, "cell_fonts"),
    recalculate: hasFeature(input.facts, "stale_values"),
    separator: separatorOf(step),
    keep_formula_text: options.keep_formula_text ?? false,
    keep_hidden_cells: options.keep_hidden_cells ?? false,
    short_date: options.locale && shortDateFormat(options.locale),
    keeps_pictures: options.pictures !== "omit",
  };
  const path = await rewrittenPath(workspace, input, options, "libreoffice", target.id);
  const { result, folder } = await workspace.call<Reply>(OFFICE, request, { input: path });
  if (result.pages) selectPages(options.pages, result.pages);
  reportWarnings(result, step);
  return result.outputs.map(({ file, label, pictures }) => ({
    path: join(folder, file),
    label,
    sideFiles: pictures?.map((name) => join(folder, name)),
  }));
}
