import type { ConvertOptions, Warning } from "@filewright/protocol";
import { type Format, type WarningCode, warning } from "@filewright/protocol/catalogue";
import { ServiceError } from "../../errors.ts";
import { selectPages } from "../page-range.ts";
import type { PdfFacts } from "./facts.ts";

const holdsOnlyText = ({ id, kind }: Format): boolean => id === "txt" || kind === "sheet";

export function refusal({ hasText }: PdfFacts, target: Format): ServiceError | undefined {
  if (hasText !== false || !holdsOnlyText(target)) return undefined;
  return new ServiceError(
    "unsupported_conversion",
    "This file is a scan or has no text, so a text format is unsupported for it. Use the OCR tool to recognise its text.",
    { tool: "ocr" },
  );
}

/** Tags describe a whole file, so they last only while it keeps every page in its place. */
export function rearranges({ pages: count = 1 }: PdfFacts, range: string | undefined): boolean {
  const pages = selectPages(range, count);
  return pages.length !== count || pages.some((page, index) => page !== index + 1);
}

export function losses(facts: PdfFacts, target: Format, options: ConvertOptions): Warning[] {
  const isPdf = target.id === "pdf";
  const isEditable = ["text", "sheet", "slides", "ebook"].includes(target.kind);
  const applies: Partial<Record<WarningCode, boolean>> = {
    scan_needs_ocr: isEditable && (facts.hasScans || facts.hasText === false),
    pdf_text_as_picture:
      facts.hasText && (["raster", "comic"].includes(target.kind) || ["svg", "xps"].includes(target.id)),
    pdf_pictures_dropped: facts.hasPictures && holdsOnlyText(target),
    pdf_form_flattened: facts.hasForm && !isPdf,
    pdf_attachments_dropped: facts.hasAttachments && !isPdf,
    pdf_signature_lost: facts.signed,
    pdf_tags_lost: isPdf && facts.tagged && (options.pdfa || rearranges(facts, options.pages)),
    pdf_protection_removed: isPdf && (facts.encrypted || facts.locked),
    comic_extras_dropped: facts.hasExtras && target.kind !== "comic",
  };
  return (Object.keys(applies) as WarningCode[]).filter((code) => applies[code]).map((code) => warning(code));
}
