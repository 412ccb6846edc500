import { type Format, type WarningCode, warning } from "../../catalogue.ts";
import type { ConvertOptions, Warning } from "../../index.ts";
import { ServiceError } from "../errors.ts";
import { selectPages } from "../page-range.ts";
import type { PdfFacts } from "./facts.ts";

const NOTE_TARGETS = ["pdf", "docx", "pptx", "html", "md"];

export const storesOnlyText = ({ id, kind }: Format): boolean => id === "txt" || kind === "sheet";

export function dynamicForm(): ServiceError {
  return new ServiceError(
    "unsupported_conversion",
    "Dynamic XFA forms are unsupported: this file's pages hold only a notice. Print it to PDF in Adobe Acrobat Reader, and use that file.",
  );
}

export function refusal({ isDynamicForm }: PdfFacts, target: Format): ServiceError | undefined {
  return isDynamicForm && target.id !== "pdf" ? dynamicForm() : undefined;
}

export function rearranges({ pages: count = 1 }: PdfFacts, range: string | undefined): boolean {
  const pages = selectPages(range, count);
  return pages.length !== count || pages.some((page, index) => page !== index + 1);
}

function hasScans({ pages: count = 1, scannedPages = [] }: PdfFacts, range: string | undefined): boolean {
  const scans = new Set(scannedPages);
  return scans.size > 0 && selectPages(range, count).some((page) => scans.has(page));
}

function warningsWhere(applies: Partial<Record<WarningCode, boolean>>): Warning[] {
  return (Object.keys(applies) as WarningCode[]).filter((code) => applies[code]).map((code) => warning(code));
}

/** What a PDF loses when it is saved again. As PDF/A, it also loses its form logic and protection. */
function savingLosses(facts: PdfFacts, { isRedrawn = false }): Warning[] {
  return warningsWhere({
    pdf_form_logic_lost: isRedrawn && facts.hasFormLogic,
    pdf_signature_lost: facts.signed,
    pdf_protection_removed: isRedrawn && (facts.encrypted || facts.locked),
  });
}

export function losses(facts: PdfFacts, target: Format, options: ConvertOptions): Warning[] {
  const isPdf = target.id === "pdf";
  const isRedrawn = !isPdf || options.pdfa;
  const isAllScans = facts.scannedPages?.length === facts.pages;
  const lost = warningsWhere({
    scan_needs_ocr: target.kind === "slides" && (hasScans(facts, options.pages) || facts.hasText === false),
    pdf_text_as_picture:
      facts.hasText && (["raster", "comic"].includes(target.kind) || ["svg", "xps"].includes(target.id)),
    pdf_pictures_dropped: facts.hasPictures && !isAllScans && storesOnlyText(target),
    pdf_form_flattened: facts.hasForm && isRedrawn,
    pdf_attachments_dropped: facts.hasAttachments && !isPdf,
    comments_lost: facts.hasComments && !NOTE_TARGETS.includes(target.id),
    pdf_signature_lost: facts.signed && !isPdf,
    comic_extras_dropped: facts.hasExtras && target.kind !== "comic",
  });
  if (!isPdf) return lost;
  return [...lost, ...savingLosses(facts, { isRedrawn })];
}

/** What a PDF that was built from pages, or encrypted, could not keep. */
export interface EditLosses {
  links?: number;
  form_logic?: boolean;
  pdfa?: boolean;
}

export function editingLosses(results: EditLosses[]): Warning[] {
  const count = results.reduce((sum, { links = 0 }) => sum + links, 0);
  const others = warningsWhere({
    pdf_form_logic_lost: results.some(({ form_logic }) => form_logic),
    pdfa_lost: results.some(({ pdfa }) => pdfa),
  });
  return count > 0 ? [warning("pdf_links_removed", { links: count }), ...others] : others;
}
