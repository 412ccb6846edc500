import { type Dictionary, dictionariesAt } from "../syntax/objects.ts";
import type { Copier } from "./copier.ts";
import { FieldCopies } from "./form-fields.ts";
import { innerTarget } from "./source.ts";
import { resourceTrimmer } from "./used-resources.ts";

/** Other modules write these anew. */
const PAGE_KEYS_REBUILT = ["Parent", "Annots", "B", "StructParents"];

/** Fills the reserved pages, with their annotations. `links` counts those that led to a page that is left out. */
export function copyPages(copier: Copier): { fields: FieldCopies; links: number } {
  const { source } = copier;
  const annotations: [original: Dictionary, copy: Dictionary][] = [];
  let links = 0;
  for (const [index, page] of copier.pages) {
    if (copier.leavesPagesOut) source.index(resourceTrimmer)(source.page(index));
    const kept: Dictionary[] = [];
    for (const annotation of dictionariesAt(source.page(index), "Annots")) {
      const target = annotation.get("Subtype") === "Link" ? innerTarget(annotation) : undefined;
      if (target !== undefined && !copier.destination(target)) {
        if (source.placeOf(target)) links++;
        continue;
      }
      const copy = copier.reserve(annotation).set("P", annotation.has("P") ? page : undefined);
      kept.push(copy);
      annotations.push([annotation, copy]);
    }
    if (kept.length > 0) page.set("Annots", kept);
  }
  const widgets = annotations.filter(([annotation]) => annotation.get("Subtype") === "Widget");
  const fields = new FieldCopies(copier, widgets);
  for (const [annotation, copy] of annotations) copier.fill(copy, annotation, ["P", "StructParent"]);
  for (const [index, page] of copier.pages) copier.fill(page, source.page(index), PAGE_KEYS_REBUILT);
  fields.fill();
  return { fields, links };
}
