import { Dictionary, dictionariesAt, entry, isDictionary, itemsAt, PdfString, type Value } from "../syntax/objects.ts";
import type { Copier } from "./copier.ts";

const LISTS = ["OFF", "Order", "RBGroups", "Locked", "AS"];

/** Lists of layers may be nested, and a nested one may start with its label. */
function without(items: Value[], unused: Set<Value>): Value[] {
  return items.flatMap((item): Value[] => {
    if (Array.isArray(item)) {
      const inner = without(item, unused);
      return inner.some((each) => isDictionary(each) || Array.isArray(each)) ? [inner] : [];
    }
    if (isDictionary(item) && item.has("OCGs")) item.set("OCGs", without(itemsAt(item, "OCGs"), unused));
    return item === undefined || unused.has(item) ? [] : [item];
  });
}

/**
 * Copies layers and their visibility. Without it, hidden content would show.
 * Call it after the pages are copied: a layer that was not copied by then is on none of them.
 */
export function writeLayers(result: Dictionary, copiers: Copier[]): void {
  const view = new Dictionary({ Name: PdfString.of("Default view") });
  const properties = new Dictionary({ D: view });
  function extend(holder: Dictionary, key: string, items: Value[]): void {
    if (items.length > 0) holder.set(key, [...itemsAt(holder, key), ...items]);
  }
  for (const copier of copiers) {
    const original = copier.source.root.get("OCProperties");
    const absent = dictionariesAt(original, "OCGs").filter((layer) => copier.leavesPagesOut && !copier.isShared(layer));
    const unused = new Set(absent.map((layer) => copier.shared(layer)));
    const own = copier.shared(original);
    const layers = without(dictionariesAt(own, "OCGs"), unused);
    extend(properties, "OCGs", layers);
    for (const key of LISTS) extend(view, key, without(itemsAt(own, "D", key), unused));
    if (entry(own, "D", "BaseState") === "OFF") extend(view, "OFF", without(layers, new Set(itemsAt(own, "D", "ON"))));
    for (const other of dictionariesAt(own, "Configs")) {
      for (const key of ["ON", ...LISTS]) if (other.has(key)) other.set(key, without(itemsAt(other, key), unused));
      extend(properties, "Configs", [other]);
    }
  }
  if (properties.has("OCGs")) result.set("OCProperties", properties);
}
