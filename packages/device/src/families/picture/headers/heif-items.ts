import { joinBytes, textOf } from "@filewright/protocol/rules/picture/bytes";
import { type Box, boxesIn, contentAt, Fields } from "../../boxes.ts";

/** A picture, a tile or a block of metadata in a HEIC or AVIF file. */
export interface Item {
  id: number;
  type: string;
  isHidden: boolean;
  isPrimary: boolean;
  /** In the order in which they apply. */
  properties: Box[];
  references: { type: string; to: number[] }[];
  /** Its bytes lie past the file's end. */
  isCutOff: boolean;
  content(): Uint8Array;
}

type Extent = { start: number; end: number; within: Uint8Array };

function extentsById(file: Uint8Array, meta: Box[]): Map<number, Extent[]> {
  const box = new Fields(contentAt(meta, "iloc"));
  const sizes = box.next(2);
  const [offsetBytes, lengthBytes, baseBytes] = [sizes >> 12, (sizes >> 8) & 15, (sizes >> 4) & 15];
  const idBytes = box.version < 2 ? 2 : 4;
  const readItem = (): [number, Extent[]] => {
    const id = box.next(idBytes);
    const within = box.version > 0 && box.next(2) & 15 ? contentAt(meta, "idat") : file;
    box.next(2);
    const base = box.next(baseBytes);
    const readExtent = (): Extent => {
      box.next(box.version > 0 ? sizes & 15 : 0);
      const start = base + box.next(offsetBytes);
      return { start, end: start + box.next(lengthBytes), within };
    };
    return [id, box.list(2, readExtent)];
  };
  return new Map(box.list(idBytes, readItem));
}

function propertiesById(meta: Box[]): Map<number, Box[]> {
  const all = boxesIn(contentAt(meta, "iprp", "ipco"));
  const box = new Fields(contentAt(meta, "iprp", "ipma"));
  // An index counts from 1, and its highest bit marks the property as essential.
  const readIndex = (): number => (box.flags & 1 ? box.next(2) & 0x7fff : box.next(1) & 0x7f) - 1;
  return new Map(
    box.list(4, () => [box.next(box.version ? 4 : 2), box.list(1, readIndex).flatMap((index) => all[index] ?? [])]),
  );
}

function referencesById(meta: Box[]): Map<number, Item["references"]> {
  const all = contentAt(meta, "iref");
  const idBytes = all[0] ? 4 : 2;
  const references = new Map<number, Item["references"]>();
  for (const { type, content } of boxesIn(all, 4)) {
    const box = Object.assign(new Fields(content), { at: 0 });
    const from = box.next(idBytes);
    references.set(from, [...(references.get(from) ?? []), { type, to: box.list(2, () => box.next(idBytes)) }]);
  }
  return references;
}

export function itemsOf(file: Uint8Array): Item[] {
  const meta = boxesIn(contentAt(boxesIn(file), "meta"), 4);
  const [extents, properties, references] = [extentsById(file, meta), propertiesById(meta), referencesById(meta)];
  const primary = new Fields(contentAt(meta, "pitm"));
  const primaryId = primary.next(primary.version ? 4 : 2);
  const list = contentAt(meta, "iinf");
  return boxesIn(list, list[0] ? 8 : 6).map(({ content }) => {
    const entry = new Fields(content);
    const id = entry.next(entry.version > 2 ? 4 : 2);
    const own = extents.get(id) ?? [];
    return {
      id,
      type: textOf(content, entry.at + 2, entry.at + 6),
      isHidden: Boolean(entry.flags & 1),
      isPrimary: id === primaryId,
      properties: properties.get(id) ?? [],
      references: references.get(id) ?? [],
      isCutOff: own.some(({ end, within }) => end > within.length),
      content: () => joinBytes(own.map(({ start, end, within }) => within.subarray(start, end))),
    };
  });
}
