import { type Dictionary, dictionariesAt, dictionaryAt, entry } from "../syntax/objects.ts";
import { descendants } from "../syntax/trees.ts";

const FIELD_KEYS = ["FT", "V", "T", "TU", "Ff", "Parent", "Lock", "SV", "DA", "MK", "H", "A", "AA"];

export const fieldsOf = (root: Dictionary): Dictionary[] => descendants(dictionariesAt(root, "AcroForm", "Fields"));

export const isSigned = (field: Dictionary): boolean => entry(field, "V", "ByteRange") !== undefined;

function removeFrom(holders: Dictionary[], key: string, gone: Dictionary[]): void {
  for (const holder of holders) {
    const items = dictionariesAt(holder, key);
    const kept = items.filter((item) => !gone.includes(item));
    if (kept.length < items.length) holder.set(key, kept);
  }
}

/**
 * A signature holds only for the original bytes, so viewers would report a forgery. What it shows on its page stays,
 * as a stamp, since viewers would draw an emptied field anew.
 */
export function removeSignatures(root: Dictionary, pages: Dictionary[]): void {
  dictionaryAt(root, "AcroForm")?.delete("SigFlags");
  root.delete("Perms", "DSS");
  const fields = fieldsOf(root);
  const signed = fields.filter(isSigned);
  if (signed.length === 0) return;
  const widgets = descendants(signed);
  removeFrom(dictionariesAt(root, "AcroForm"), "Fields", signed);
  removeFrom(fields, "Kids", signed);
  removeFrom(
    pages,
    "Annots",
    widgets.filter((widget) => !widget.has("AP")),
  );
  for (const widget of widgets) widget.set("Subtype", "Stamp").delete(...FIELD_KEYS);
}
