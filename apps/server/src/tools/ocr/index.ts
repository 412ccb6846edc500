import { writeFile } from "node:fs/promises";
import { formatOf, warning } from "@filewright/protocol/catalogue";
import { renamed } from "@filewright/protocol/rules/output-name";
import { dynamicForm } from "@filewright/protocol/rules/pdf/losses";
import { passwordRequired, ServiceError } from "../../errors.ts";
import { examineResult } from "../../families/examine.ts";
import { factsOf } from "../../families/facts.ts";
import { ensure } from "../../families/family.ts";
import { copyProtection } from "../../families/pdf/edit/index.ts";
import { verifyRewritten } from "../../families/pdf/edit/verify-rewritten.ts";
import { mupdfEngine } from "../../families/pdf/engines/mupdf/index.ts";
import { languageChoices, recogniseText } from "../../families/pdf/engines/ocrmypdf/client.ts";
import { ocrmypdfEngine } from "../../families/pdf/engines/ocrmypdf/index.ts";
import { pdfPagesEngine } from "../../families/pdf/engines/pdf-pages/index.ts";
import { asPdf } from "../as-pdf.ts";
import { known, type Tool } from "../tool.ts";

export const ocrTool: Tool<"ocr"> = {
  name: "ocr",
  engines: [ocrmypdfEngine, mupdfEngine, pdfPagesEngine],

  choices: async (workspace) => ({ languages: await languageChoices(workspace) }),

  checkInput(input, converter) {
    const { facts } = known(input);
    if (!["pdf", "raster", "comic"].includes(formatOf(facts.format).kind)) {
      const format = facts.format.toUpperCase();
      throw new ServiceError(
        "unsupported_conversion",
        `OCR is unsupported for ${format} files. Choose a PDF or a picture.`,
      );
    }
    if (facts.format !== "pdf") converter.plan(facts, "pdf");
    if (facts.family === "pdf" && facts.isDynamicForm) throw dynamicForm();
  },

  admit({ inputs, options }) {
    if (known(inputs[0]).facts.locked && !options.password) throw passwordRequired();
    return "heavy";
  },

  async run({ inputs, options, converter, workspace }) {
    const quiet = workspace.reportingTo({ progress() {} });
    const source = await asPdf(quiet, converter, known(inputs[0]), options.password);
    const facts = factsOf("pdf", source);
    if (facts.isDynamicForm) throw dynamicForm();
    const name = renamed(source.name, options.format);
    const { path, foundText, warnings } = await recogniseText(workspace, source.path, {
      ...options,
      thorough: options.format === "txt",
    });
    warnings.forEach(workspace.warn);
    if (!foundText && warnings.length === 0)
      workspace.warn(warning(facts.hasText && !facts.scannedPages?.length ? "ocr_not_needed" : "ocr_found_no_text"));

    if (options.format === "pdf") {
      const { password } = options;
      const saved = facts.encrypted ? await copyProtection(workspace, path, { path: source.path, password }) : path;
      await verifyRewritten(workspace, source, { path: saved, name, password });
      return [{ path: saved, name, format: "pdf" }];
    }
    const result = await examineResult(workspace, { path, name, format: "pdf" });
    ensure(result.facts.pages === facts.pages, "pages are missing from it");
    // Pages in which nothing was recognised are not read a second time.
    const searchable = { ...result, facts: { ...factsOf("pdf", result), scannedPages: [] } };
    const [text] = searchable.facts.hasText
      ? await converter.convert(quiet.reportingTo({ warn() {} }), searchable, "txt", {})
      : [];
    const textPath = text?.path ?? workspace.pathFor("empty.txt");
    if (!text) await writeFile(textPath, "");
    return [{ path: textPath, name, format: "txt" }];
  },
};
