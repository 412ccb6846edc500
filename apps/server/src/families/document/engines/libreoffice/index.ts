import type { ConvertOptionName } from "@filewright/protocol";
import type { Format } from "@filewright/protocol/catalogue";
import { joinNeeds } from "../../../../platform/sandbox/needs.ts";
import { type Engine, LOSS, type Route } from "../../../engine.ts";
import type { Facts } from "../../../facts.ts";
import { hasFeature } from "../../facts.ts";
import {
  DELIMITED,
  DRAWINGS,
  OPENDOCUMENT,
  PRESENTATIONS,
  WORD_PACKAGES,
  WORKBOOKS,
  WRITER_FILES,
} from "../../formats.ts";
import { DOCUMENT_FONTS } from "../../output/fonts.ts";
import { REWRITER_NEEDS } from "../../rewrite/index.ts";
import { OFFICE } from "./client.ts";
import { convertIn } from "./convert.ts";
import { type Application, CALC, DRAW, IMPRESS, WRITER } from "./filters.ts";

const PARTS = ["writer", "calc", "impress", "draw", "math", "base-drivers"];
const PACKAGES = [...PARTS.map((part) => `libreoffice-${part}`), "python3-uno"];
/** These targets have a date as text, so the short date of the reader's country must be chosen here. */
const SHOWS_DATES = ["pdf", "html", "md", ...DELIMITED];
const PDF_OPTIONS: ConvertOptionName[] = ["pages", "pdfa", "resolution"];

function optionsFor(application: Application, target: string): ConvertOptionName[] {
  if (target === "md") return ["pictures"];
  if (DELIMITED.includes(target))
    return ["keep_formula_text", "keep_hidden_cells", ...(target === "csv" ? (["separator"] as const) : [])];
  const hasPaper = application === WRITER ? target !== "html" : application === CALC && target === "pdf";
  return [...(target === "pdf" ? PDF_OPTIONS : []), ...(hasPaper ? (["page_size"] as const) : [])];
}

/**
 * LibreOffice loses forms, text boxes and clause numbers when it writes HTML, and the values of forms when it writes
 * RTF or OpenDocument. A file that may contain them is converted to DOCX first, because a DOCX can be rewritten.
 */
function convertsDirectly(facts: Facts, { id: target }: Format): boolean {
  const { format } = facts;
  if (WORD_PACKAGES.includes(format) || format === target) return true;
  if (target !== "html")
    return !hasFeature(facts, "form_fields") || (target !== "rtf" && OPENDOCUMENT.includes(format));
  return (
    !["doc", "dot"].includes(format) && !hasFeature(facts, "complex_markup") && !hasFeature(facts, "numbered_headings")
  );
}

function routesOf(application: Application, sources: string[], readOption: ConvertOptionName = "password"): Route[] {
  return Object.keys(application.filters).map((target) => ({
    from: sources,
    to: [target],
    // LibreOffice's HTML keeps the formatting, but other engines convert that markup poorly.
    loss: target === "html" ? LOSS.some : LOSS.slight,
    options: [
      readOption,
      ...optionsFor(application, target),
      ...(application === CALC && SHOWS_DATES.includes(target) ? (["locale"] as const) : []),
    ],
    when: application === WRITER && ["html", "rtf", "odt"].includes(target) ? convertsDirectly : undefined,
    warm: OFFICE,
    convert: (step) => convertIn(application, step),
  }));
}

export const libreOffice: Engine = {
  id: "libreoffice",
  name: "LibreOffice",
  licence: "MPL-2.0",
  needs: joinNeeds(REWRITER_NEEDS, DOCUMENT_FONTS, {
    programs: ["soffice", "python3"],
    modules: process.platform === "darwin" ? ["xlrd"] : ["uno", "xlrd"],
    // Before 25.2, spilled formulas and XLOOKUP give errors, and emoji are not printed.
    versions: ["soffice>=25.2"],
    apt: [...PACKAGES, "libjemalloc2"],
    aptBackports: PACKAGES,
    pip: ["xlrd==2.0.2"],
    casks: ["libreoffice"],
  }),
  routes: [
    ...routesOf(WRITER, WRITER_FILES),
    ...routesOf(WRITER, ["txt"], "encoding"),
    ...routesOf(CALC, WORKBOOKS),
    ...routesOf(IMPRESS, PRESENTATIONS),
    ...routesOf(DRAW, DRAWINGS),
  ],
};
