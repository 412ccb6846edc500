import { blankLocation } from "@filewright/protocol/rules/picture/blank-location";
import { removeLocation } from "@filewright/protocol/rules/picture/location";
import type { KnownFile } from "../../families/family.ts";
import { openKnown } from "../../families/pdf/join.ts";
import { reading } from "../../families/pdf/open.ts";
import { entriesAt, itemsAt, Stream, type Value } from "../../families/pdf/syntax/objects.ts";
import type { PdfFile } from "../../families/pdf/syntax/pdf-file.ts";

const mayNameLocation = (bytes: Uint8Array): boolean => blankLocation(bytes.slice()) !== "none";

function mayHoldLocation(file: PdfFile, stream: Stream): boolean {
  const filters = itemsAt(stream, "Filter");
  if (stream.get("Subtype") === "XML") return mayNameLocation(file.decode(stream));
  const own = filters.at(-1);
  if (own !== "DCTDecode" && own !== "JPXDecode") return false;
  const picture = file.decode(Object.assign(new Stream({ Filter: filters.slice(0, -1) }), { data: stream.data }));
  return own === "DCTDecode" ? removeLocation(picture) !== undefined : mayNameLocation(picture);
}

/** Whether a photo or the metadata in a PDF may say where it was made. */
export async function hasLocation(document: KnownFile, password?: string): Promise<boolean> {
  const { file } = (await openKnown(document, password)).pdf;
  return reading(() => {
    const reached = new Set<Value>([file.trailer]);
    for (const value of reached) {
      if (value instanceof Stream && mayHoldLocation(file, value)) return true;
      for (const item of Array.isArray(value) ? value : entriesAt(value).map(([, each]) => each)) {
        if (typeof item === "object") reached.add(item);
      }
    }
    return false;
  });
}
