import type { FormField, OptionValues, PageSize, ToolOptions } from "@filewright/sdk";
import { useCallback, useRef, useState } from "react";
import { type Loaded, useLoaded } from "../../hooks/useLoaded.ts";
import type { PdfEditorProps, PdfJob } from "../PdfTool/frame.ts";
import { type UndoControls, useUndo } from "../useUndo.ts";
import type { Item, Signature, TextItem } from "./items.ts";

export type FieldValue = FormField["value"];

export interface Filling {
  form: Loaded<FormField[]>;
  /** The form's fields, with the values that the user gave them. */
  fields: FormField[];
  setValue(name: string, value: FieldValue): void;
  items: Item[];
  /** Each signature that is on a page, once. */
  signatures: Signature[];
  selected?: Item;
  /** A text that was left empty goes away when it is no longer selected. */
  select(id?: number): void;
  newId(): number;
  /** Adds an item and selects it, or replaces the one with its id. */
  put(item: Item, step?: string): void;
  remove(id: number): void;
  sizeOf(page: number): PageSize;
  flatten: boolean;
  setFlatten(flatten: boolean): void;
  history: UndoControls;
  isEmpty: boolean;
  /** The options without the signatures, which are not remembered. */
  draft: OptionValues;
  job(): PdfJob;
}

export const TEXT_LOOK = { size: 11, color: "#000000" };

const isBlank = (item: Item): boolean => "text" in item && !item.text.trim();

export function useFilling({ document: { preview }, options }: PdfEditorProps): Filling {
  const given: ToolOptions<"fill"> = options;
  const form = useLoaded(useCallback(async () => (await preview.fields?.()) ?? [], [preview]));
  const history = useUndo<{ values: Map<string, FieldValue>; items: Item[] }>(() => ({
    values: new Map(
      Object.entries(given.fields ?? {}).map(([name, value]) => [name, typeof value === "number" ? `${value}` : value]),
    ),
    items: (given.texts ?? []).map((text, index) => ({ ...TEXT_LOOK, ...text, id: -index - 1 })),
  }));
  const [selectedId, select] = useState<number>();
  const [flatten, setFlatten] = useState(given.flatten ?? false);
  const lastId = useRef(0);

  const { values } = history.value;
  const written = history.value.items.filter((item) => !isBlank(item));
  const items = history.value.items.filter((item) => item.id === selectedId || !isBlank(item));
  const signatures = [...new Set(items.flatMap((item) => ("signature" in item ? item.signature : [])))];
  const original = new Map(form.data?.map(({ name, value }) => [name, JSON.stringify(value)]));
  const changed = [...values].filter(([name, value]) => JSON.stringify(value) !== original.get(name));

  function put(item: Item, step?: string): void {
    history.set((now) => {
      const isKnown = now.items.some(({ id }) => id === item.id);
      return {
        ...now,
        items: isKnown ? now.items.map((one) => (one.id === item.id ? item : one)) : [...now.items, item],
      };
    }, step);
    select(item.id);
  }

  const texts = written.filter((item): item is TextItem => "text" in item).map(({ id: _own, ...text }) => text);
  const fields = changed.length ? Object.fromEntries(changed) : undefined;
  const draft = { fields, texts: texts.length ? texts : undefined, flatten };

  function job(): PdfJob {
    const images = written.flatMap(({ page, box, ...item }) =>
      "signature" in item ? { page, box, input: signatures.indexOf(item.signature) + 1 } : [],
    );
    return {
      options: { ...draft, images: images.length ? images : undefined },
      inputs: signatures.map(({ file }) => file),
    };
  }

  return {
    ...{ form, items, signatures, select, put, flatten, setFlatten, history, draft, job },
    fields: form.data?.map((field) => ({ ...field, value: values.get(field.name) ?? field.value })) ?? [],
    setValue: (name, value) =>
      history.set(
        (now) => ({ ...now, values: new Map(now.values).set(name, value) }),
        typeof value === "string" ? `field ${name}` : undefined,
      ),
    selected: items.find(({ id }) => id === selectedId),
    newId: () => ++lastId.current,
    remove: (id) => history.set((now) => ({ ...now, items: now.items.filter((item) => item.id !== id) })),
    sizeOf: (page) => preview.pages[page - 1] ?? { width: 1, height: 1 },
    isEmpty: !changed.length && !written.length && !(flatten && form.data?.length),
  };
}
