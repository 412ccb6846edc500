import { type Dictionary, dictionariesAt, indirect, itemsAt, PdfString, type Value } from "./objects.ts";

/** The nodes of a tree that is joined by `Kids`, in order. A node is visited once, even in a circle. */
export function descendants(roots: Dictionary[]): Dictionary[] {
  const seen = new Set<Dictionary>();
  const waiting = roots.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (seen.has(node)) continue;
    seen.add(node);
    for (const kid of dictionariesAt(node, "Kids").reverse()) waiting.push(kid);
  }
  return [...seen];
}

/** The keys and values of a name tree (`Names`) or a number tree (`Nums`). */
export function treeEntries(root: Value, kind: "Names" | "Nums"): [Value, Value][] {
  return descendants(dictionariesAt(root)).flatMap((node) => {
    const items = itemsAt(node, kind);
    return Array.from({ length: items.length >> 1 }, (_, at): [Value, Value] => [items[2 * at], items[2 * at + 1]]);
  });
}

/** The keys are the bytes of the names. */
export function namedEntries(root: Value): [string, Value][] {
  return treeEntries(root, "Names").flatMap(([name, value]) =>
    name instanceof PdfString ? [[name.bytes, value]] : [],
  );
}

export function nameTree(entries: Map<string, Value>): Dictionary {
  return indirect({ Names: [...entries.keys()].sort().flatMap((name) => [new PdfString(name), entries.get(name)]) });
}
