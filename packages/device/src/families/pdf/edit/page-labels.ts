import { Dictionary, entry, isDictionary, numberAt, PdfString, textAt, type Value } from "../syntax/objects.ts";
import { treeEntries } from "../syntax/trees.ts";
import type { CopiedPage } from "./copier.ts";
import type { Source } from "./source.ts";

/** What a viewer shows for a page, such as "iv" or "A-2". */
interface Label {
  number: number;
  style?: string;
  prefix: string;
}

const plainLabel = (index: number): Label => ({ number: index + 1, style: "D", prefix: "" });

const follows = (label: Label, before: Label | undefined): boolean =>
  label.style === before?.style && label.prefix === before?.prefix && label.number === before.number + 1;

/** Returns undefined if the labels only count the pages from 1. */
function labelsOf({ root, pages }: Source): Label[] | undefined {
  const rules = new Map(treeEntries(root.get("PageLabels"), "Nums"));
  let label = plainLabel(-1);
  const labels = pages.map((_, index) => {
    const rule = rules.get(index);
    const style = entry(rule, "S");
    label = isDictionary(rule)
      ? {
          number: numberAt(rule, "St") ?? 1,
          style: typeof style === "string" ? style : undefined,
          prefix: textAt(rule, "P"),
        }
      : { ...label, number: label.number + 1 };
    return label;
  });
  return labels.every((each, index) => follows(each, plainLabel(index - 1))) ? undefined : labels;
}

/** A page without a label shows its page number in the result. */
export function labelPages(result: Dictionary, pages: CopiedPage[]): void {
  const carried = pages.map(({ copier, index }) => copier.source.index(labelsOf)?.[index]);
  if (!carried.some(Boolean)) return;
  const labels = carried.map((label, index) => label ?? plainLabel(index));
  const rules = labels.flatMap((label, index): Value[] => {
    if (follows(label, labels[index - 1])) return [];
    return [index, new Dictionary({ St: label.number, S: label.style, P: PdfString.of(label.prefix) })];
  });
  result.set("PageLabels", new Dictionary({ Nums: rules }));
}
