import type { ConvertOptionName } from "@filewright/protocol";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { dynamicForm, losses, rearranges, refusal } from "@filewright/protocol/rules/pdf/losses";
import { isPdf } from "@filewright/protocol/rules/pdf/recognise";
import { needsServer } from "../../errors.ts";
import type { Family } from "../family.ts";
import { PICTURE_TARGETS } from "../picture/encode/index.ts";
import { editingCost } from "./cost.ts";
import { drawingCost, drawPages } from "./draw/page-pictures.ts";
import { drawPage, look, readPage, thumbnail } from "./draw/previews.ts";
import type { DevicePdfFacts } from "./facts.ts";
import { inspectPdf } from "./inspect.ts";
import { keepPages } from "./keep-pages.ts";

const PAGE_OPTIONS: ConvertOptionName[] = ["pages", "password"];
const DRAWING_OPTIONS: ConvertOptionName[] = [...PAGE_OPTIONS, "resolution", "width", "height"];

export const pdfFamily: Family<DevicePdfFacts> = {
  formats: ["pdf"],
  recognise: (sample) => (isPdf(sample) ? "pdf" : undefined),
  inspect: (content, _, password) => inspectPdf(content, password),
  thumbnail,
  look,
  drawPage,
  readPage,
  conversions: {
    targets: () => ["pdf", ...PICTURE_TARGETS],
    options: (_, { id }) =>
      id === "pdf" ? PAGE_OPTIONS : id === "png" ? DRAWING_OPTIONS : [...DRAWING_OPTIONS, "quality"],
    refusal,
    losses,
    cost(file, target, options) {
      if (target.id !== "pdf") return drawingCost(file, target, options);
      if (options.pdfa) throw needsServer("Making PDF/A");
      if (file.facts.isDynamicForm && rearranges(file.facts, options.pages)) throw dynamicForm();
      return editingCost([file], { pages: selectPages(options.pages, file.facts.pages ?? 1).length });
    },
    convert: async (file, target, options, reporter) =>
      target.id === "pdf" ? [await keepPages(file, options, reporter)] : drawPages(file, target, options, reporter),
  },
};
