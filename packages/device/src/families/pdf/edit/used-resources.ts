import { contentsOf } from "../pages.ts";
import { Dictionary, dictionariesAt, dictionaryAt, entriesAt, entry, Stream, type Value } from "../syntax/objects.ts";
import { namesIn } from "../syntax/parser.ts";
import type { Source } from "./source.ts";

const NAMED_KINDS = ["XObject", "Font", "Pattern", "Shading", "ExtGState", "Properties"];

const streamsIn = (values: Value[]): Stream[] => values.filter((value) => value instanceof Stream);
export const valuesAt = (holder: Value, ...path: string[]): Value[] =>
  entriesAt(holder, ...path).map(([, value]) => value);

/** For a resource that draws with resources itself: what holds them, and its content streams. */
function drawingOf(resource: Value): [Dictionary, Stream[]] | undefined {
  if (resource instanceof Stream) {
    return resource.get("Subtype") === "Form" || resource.has("PaintType") ? [resource, [resource]] : undefined;
  }
  const mask = entry(resource, "SMask", "G");
  if (mask instanceof Stream) return [mask, [mask]];
  const glyphs = streamsIn(valuesAt(resource, "CharProcs"));
  return resource instanceof Dictionary && glyphs.length > 0 ? [resource, glyphs] : undefined;
}

export function appearancesOf(annotation: Dictionary): Stream[] {
  const looks = [...valuesAt(annotation, "AP"), ...valuesAt(annotation, "MK")];
  return streamsIn(looks.flatMap((look) => (look instanceof Stream ? [look] : valuesAt(look))));
}

/**
 * Returns a function that removes the resources that a page does not draw. Pages often share one list, with the
 * pictures of them all. It changes the source in memory, whose pages look the same afterwards.
 */
export function resourceTrimmer({ pdf }: Source): (page: Dictionary) => void {
  const trimmed = new Map<Dictionary, string[]>();

  /** Returns the names that the holder's resources lack. Viewers look for those in its parent's. */
  function trim(holder: Dictionary, contents: Stream[]): string[] {
    const known = trimmed.get(holder);
    if (known) return known;
    const lacking: string[] = [];
    trimmed.set(holder, lacking);
    const resources = dictionaryAt(holder, "Resources");
    const used = new Dictionary({ ColorSpace: resources?.get("ColorSpace") });
    const wanted = new Set(contents.flatMap((content) => [...namesIn(pdf.file.decode(content))]));
    for (const name of wanted) {
      const kinds = NAMED_KINDS.filter((kind) => entry(resources, kind, name) !== undefined);
      if (kinds.length === 0) lacking.push(name);
      for (const kind of kinds) {
        const resource = entry(resources, kind, name);
        used.set(kind, (dictionaryAt(used, kind) ?? new Dictionary()).set(name, resource));
        const drawing = drawingOf(resource);
        for (const inner of drawing ? trim(...drawing) : []) wanted.add(inner);
      }
    }
    if (resources) holder.set("Resources", used);
    return lacking;
  }

  return (page) => {
    for (const look of dictionariesAt(page, "Annots").flatMap(appearancesOf))
      if (look.has("Resources")) trim(look, [look]);
    trim(page, contentsOf(page));
  };
}
