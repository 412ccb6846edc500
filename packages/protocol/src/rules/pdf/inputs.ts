import type { CommonFacts } from "../common-facts.ts";
import { ServiceError } from "../errors.ts";
import type { PdfFacts } from "./facts.ts";
import { dynamicForm } from "./losses.ts";

export function refuseUnlessPdf({ format }: CommonFacts): void {
  if (format === "pdf") return;
  const message = `${format.toUpperCase()} files are unsupported by this tool. Convert the file to PDF first.`;
  throw new ServiceError("unsupported_conversion", message);
}

/** A dynamic form is a PDF without real pages. */
export function refuseUnlessPdfPages(facts: CommonFacts & Pick<PdfFacts, "isDynamicForm">): void {
  refuseUnlessPdf(facts);
  if (facts.isDynamicForm) throw dynamicForm();
}
