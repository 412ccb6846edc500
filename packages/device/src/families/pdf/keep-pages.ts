import type { ConvertOptions } from "@filewright/protocol";
import { renamed } from "@filewright/protocol/rules/output-name";
import { selectPages } from "@filewright/protocol/rules/page-range";
import { editingLosses } from "@filewright/protocol/rules/pdf/losses";
import type { KnownFile, Reporter } from "../family.ts";
import { choose, draft, finish } from "./edit/save.ts";
import { Source } from "./edit/source.ts";
import { openKnown } from "./join.ts";
import { type Pdf, reading } from "./open.ts";

/** A verified PDF of the selected pages. `protectionFor` gets the opened file, and chooses the result's protection. */
export async function keepPages(
  file: KnownFile,
  { pages, password }: ConvertOptions,
  { warn }: Reporter,
  protectionFor = (pdf: Pdf): Pdf["protection"] => pdf.protection,
): Promise<File> {
  const source = new Source((await openKnown(file, password)).pdf);
  return reading(async () => {
    const choices = selectPages(pages, source.pages.length).map((page) => choose(source, page));
    const kept = await draft(choices, protectionFor(source.pdf));
    editingLosses([kept.losses]).forEach(warn);
    return finish(kept, renamed(file.name, "pdf"));
  });
}
