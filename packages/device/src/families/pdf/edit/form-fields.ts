import { Dictionary, dictionaryAt, entriesAt, entry, indirect, itemsAt, PdfString, textAt } from "../syntax/objects.ts";
import type { Copier } from "./copier.ts";
import { fieldsOf } from "./signatures.ts";
import type { Source } from "./source.ts";

type Pair = [original: Dictionary, copy: Dictionary];

const terminalFields = ({ root }: Source): Dictionary[] => fieldsOf(root).filter((field) => !field.has("Kids"));

/** These belong to no page. Scripts keep values in them. */
const unseenFields = (source: Source): Dictionary[] =>
  source.index(terminalFields).filter((field) => !field.has("Rect"));

/** The fields that the copied widgets belong to. */
export class FieldCopies {
  readonly roots: Dictionary[] = [];
  readonly isWholeForm: boolean;
  readonly #fields: Pair[];

  constructor(
    readonly copier: Copier,
    widgets: Pair[],
  ) {
    const unseen = widgets.length > 0 || !copier.leavesPagesOut ? copier.source.index(unseenFields) : [];
    this.#fields = unseen.map((field) => [field, copier.reserve(field)]);
    this.isWholeForm = widgets.length + unseen.length >= copier.source.index(terminalFields).length;
    for (const pair of [...widgets, ...this.#fields]) this.#reserveAncestors(pair);
  }

  #reserveAncestors([field, copy]: Pair): void {
    const parent = dictionaryAt(field, "Parent");
    if (!parent) this.roots.push(copy);
    if (!parent || this.copier.copyOf(parent)) return;
    const pair: Pair = [parent, this.copier.reserve(parent)];
    this.#fields.push(pair);
    this.#reserveAncestors(pair);
  }

  fill(): void {
    for (const [field, copy] of this.#fields) this.copier.fill(copy, field);
  }
}

/** Fields with the same name share one value, so a name that an earlier file uses gets a number. */
function renameClashes(roots: Dictionary[], taken: Set<string>): boolean {
  const named = roots.filter((root) => root.has("T"));
  const names = named.map((root) => textAt(root, "T"));
  const clashing = named.filter((root) => taken.has(textAt(root, "T")));
  for (const name of names) taken.add(name);
  let number = 2;
  while (names.some((name) => taken.has(`${name}_${number}`))) number++;
  for (const root of clashing) {
    const name = `${textAt(root, "T")}_${number}`;
    root.set("T", PdfString.of(name));
    taken.add(name);
  }
  return clashing.length > 0;
}

function copyDefaults(form: Dictionary, fonts: Dictionary, { copier, roots }: FieldCopies): void {
  const own = dictionaryAt(copier.source.root, "AcroForm");
  for (const key of ["DA", "Q"]) {
    for (const holder of [form, ...roots]) if (!holder.has(key)) holder.set(key, copier.copy(own?.get(key)));
  }
  for (const [name, font] of entriesAt(own, "DR", "Font")) if (!fonts.has(name)) fonts.set(name, copier.shared(font));
  if (own?.get("NeedAppearances") === true) form.set("NeedAppearances", true);
}

/** Returns whether the form's logic is lost: its XFA part, or fields that its scripts may need. */
export function writeForm(result: Dictionary, copies: FieldCopies[]): boolean {
  const fonts = new Dictionary();
  const form = indirect({ Fields: copies.flatMap(({ roots }) => roots), DR: new Dictionary({ Font: fonts }) });
  const taken = new Set<string>();
  let isLogicLost = false;
  for (const fields of copies) {
    const { copier, roots, isWholeForm } = fields;
    const { root } = copier.source;
    isLogicLost ||= entry(root, "AcroForm", "XFA") !== undefined;
    if (roots.length === 0) continue;
    const isRenamed = renameClashes(roots, taken);
    const order = itemsAt(root, "AcroForm", "CO");
    const hasScripts = order.length > 0 || entry(root, "Names", "JavaScript") !== undefined;
    isLogicLost ||= hasScripts && (isRenamed || !isWholeForm);
    const calculated = order.flatMap((field) => copier.copyOf(field) ?? []);
    if (calculated.length > 0) form.set("CO", [...itemsAt(form, "CO"), ...calculated]);
    copyDefaults(form, fonts, fields);
    result.set("AcroForm", form);
  }
  return isLogicLost;
}
