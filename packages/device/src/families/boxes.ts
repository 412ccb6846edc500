import { numberAt, textOf } from "@filewright/protocol/rules/picture/bytes";

/** A part of an MP4, HEIC or AVIF file. */
export interface Box {
  type: string;
  content: Uint8Array;
  isCutOff: boolean;
}

export function boxesIn(bytes: Uint8Array, start = 0): Box[] {
  const boxes: Box[] = [];
  for (let at = start; at + 8 <= bytes.length; ) {
    const stated = numberAt(bytes, at, 4);
    const [header, size] = stated === 1 ? [16, numberAt(bytes, at + 8, 8)] : [8, stated || bytes.length - at];
    if (size < header) break;
    const content = bytes.subarray(at + header, at + size);
    boxes.push({ type: textOf(bytes, at + 4, at + 8), content, isCutOff: at + size > bytes.length });
    at += size;
  }
  return boxes;
}

/** The content of the first box at this path of types. It is empty if there is none. */
export function contentAt(boxes: Box[], ...[type, ...deeper]: string[]): Uint8Array {
  const content = boxes.find((box) => box.type === type)?.content ?? new Uint8Array();
  return deeper.length > 0 ? contentAt(boxesIn(content), ...deeper) : content;
}

/** Reads a box that starts with a version and flags, one number after another. */
export class Fields {
  readonly version: number;
  readonly flags: number;
  at = 4;

  constructor(private readonly content: Uint8Array) {
    this.version = numberAt(content, 0, 1);
    this.flags = numberAt(content, 1, 3);
  }

  next(length: number): number {
    this.at += length;
    return numberAt(this.content, this.at - length, length);
  }

  /** Reads a count, and then that many entries. A count that the box cannot hold is lowered. */
  list<Entry>(countLength: number, read: () => Entry): Entry[] {
    const length = Math.min(this.next(countLength), Math.max(0, this.content.length - this.at));
    return Array.from({ length }, read);
  }
}
