import { warning } from "../../catalogue.ts";
import type { Warning } from "../../index.ts";
import type { CommonFacts } from "../common-facts.ts";
import type { Goal } from "../prepare/goal.ts";
import type { PdfFacts } from "./facts.ts";

/** A PDF that gives pages to a result. */
export interface JoinedPdf {
  name: string;
  facts: PdfFacts;
  needsPassword?: boolean;
}

/** The file whose password and restrictions the result gets, and the warnings for joining these files. */
export function joinedProtection<File extends JoinedPdf>(files: File[]): { guarded?: File; warnings: Warning[] } {
  const guarded = files.find(({ needsPassword }) => needsPassword) ?? files.find(({ facts }) => facts.encrypted);
  const warnings = files.some(({ facts }) => facts.signed) ? [warning("pdf_signature_lost")] : [];
  if (guarded && files.length > 1) warnings.push(warning("pdf_protection_shared", { name: guarded.name }));
  return { guarded, warnings };
}

/** The same for a prepared PDF, whose sources may be of any format. PDF/A forbids encryption. */
export function preparedProtection<File extends { name: string; facts: CommonFacts; password?: string }>(
  sources: File[],
  { removesPassword, options }: Goal,
): { guarded?: File; warnings: Warning[] } {
  const encrypted = sources.filter(({ facts }) => facts.format === "pdf" && (facts as PdfFacts).encrypted);
  const guarded = encrypted.find(({ password }) => password) ?? encrypted[0];
  if (!guarded) return { warnings: [] };
  if (removesPassword || options.pdfa) return { warnings: [warning("pdf_protection_removed")] };
  return { guarded, warnings: sources.length > 1 ? [warning("pdf_protection_shared", { name: guarded.name })] : [] };
}
