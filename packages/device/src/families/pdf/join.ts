import { passwordRequired } from "@filewright/protocol/rules/errors";
import { withInputName } from "@filewright/protocol/rules/inputs";
import type { PdfFacts } from "@filewright/protocol/rules/pdf/facts";
import { editingLosses } from "@filewright/protocol/rules/pdf/losses";
import { mergedPart } from "@filewright/protocol/rules/pdf/merge";
import { type JoinedPdf, joinedProtection } from "@filewright/protocol/rules/pdf/protection";
import type { KnownFile, Reporter } from "../family.ts";
import type { Choice } from "./edit/build.ts";
import { choose, draft, finish } from "./edit/save.ts";
import { Source } from "./edit/source.ts";
import { factsOf } from "./inspect.ts";
import { openPdf, type Pdf, parsePdf, reading } from "./open.ts";

/** Opens a PDF for a job, with its full facts, which a protected file shows only with its password. */
export function openKnown({ content, facts }: KnownFile, password?: string): Promise<{ pdf: Pdf; facts: PdfFacts }> {
  return reading(async () => {
    if (facts.locked && !password) throw passwordRequired();
    const pdf = await openPdf(await parsePdf(content), password);
    return { pdf, facts: facts.locked ? factsOf(pdf) : { ...facts, family: "pdf", pages: pdf.pages.length } };
  });
}

export interface JoinedFile {
  /** A PDF. Its name becomes its bookmark. */
  file: KnownFile;
  range?: string;
  password?: string;
}

/** Builds one verified PDF from the pages of one file after another. `editingCost` says what it takes. */
export async function joinPdfs(files: JoinedFile[], name: string, { warn, progress }: Reporter): Promise<File> {
  const parts: (JoinedPdf & { pdf: Pdf; choices: Choice[] })[] = [];
  for (const [index, { file, range, password }] of files.entries()) {
    await withInputName(file, index, async () => {
      const { pdf, facts } = await openKnown(file, password);
      const { pages, title } = mergedPart(facts, { name: file.name, isAlone: files.length === 1, range });
      const source = new Source(pdf, title);
      const choices = await reading(() => pages.map((page) => choose(source, page)));
      parts.push({ name: file.name, facts, needsPassword: file.facts.locked, pdf, choices });
    });
    progress((0.5 * (index + 1)) / files.length);
  }
  const { guarded, warnings } = joinedProtection(parts);
  warnings.forEach(warn);
  return reading(async () => {
    const joined = await draft(
      parts.flatMap(({ choices }) => choices),
      guarded?.pdf.protection,
    );
    progress(0.8);
    editingLosses([joined.losses]).forEach(warn);
    return finish(joined, name);
  });
}
