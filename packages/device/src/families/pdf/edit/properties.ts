import { Dictionary, dictionariesAt, dictionaryAt, entry, PdfString, type Value } from "../syntax/objects.ts";
import { namedEntries, nameTree } from "../syntax/trees.ts";
import type { Copier } from "./copier.ts";
import { addTo, namedDestinations, type Source } from "./source.ts";
import { claimOf, outputProfiles, PDF_A, PDF_UA, removeProperties, withdrawClaim } from "./standards.ts";

const FROM_FIRST_FILE = ["Metadata", "Lang", "ViewerPreferences", "PageLayout", "PageMode", "URI", "Extensions"];
/** These would hide or disturb the pages of other files. */
const FROM_ONLY_FILE = ["OpenAction", "AA", "Collection"];
/** Design programs put small pictures of pages into the metadata. */
const PAGE_PICTURES = "(?:xmp|xap):(?:Thumbnails|PageInfo)";

type Named = [name: string, value: Value];
type Copiers = [Copier, ...Copier[]];

function destinationsByPage(source: Source): Map<number | undefined, Named[]> {
  const byPage = new Map<number | undefined, Named[]>();
  for (const named of source.index(namedDestinations)) addTo(byPage, source.placeOf(named[1])?.page, named);
  return byPage;
}

function copyNamed(copier: Copier, kind: string): Named[] {
  const { source, pages } = copier;
  if (kind !== "Dests")
    return namedEntries(entry(source.root, "Names", kind)).map(([name, value]) => [name, copier.copy(value)]);
  const kept = [...pages.keys()].flatMap((page) => source.index(destinationsByPage).get(page) ?? []);
  return kept.map(([name, destination]) => [name, copier.destination(destination)]);
}

/** A name that an earlier file uses gets a number. */
function writeNames(result: Dictionary, copiers: Copier[]): void {
  const trees = new Dictionary();
  for (const kind of ["Dests", "EmbeddedFiles", "JavaScript"]) {
    const joined = new Map<string, Value>();
    for (const [own, value] of copiers.flatMap((copier) => copyNamed(copier, kind))) {
      let name = own;
      for (let number = 2; joined.has(name); number++)
        name = PdfString.of(`${new PdfString(own).text}_${number}`).bytes;
      if (value !== undefined) joined.set(name, value);
    }
    if (joined.size > 0) result.set("Names", trees.set(kind, nameTree(joined)));
  }
}

/** The result meets a standard only if every file does. Returns whether PDF/A is lost. */
function keepStandards(root: Dictionary, copiers: Copiers): boolean {
  const [first] = copiers;
  const pdfs = copiers.map(({ source }) => source.pdf);
  const differ = (values: string[]): boolean => new Set(values).size > 1;
  const hasOneProfile = pdfs.length === 1 || !differ(pdfs.map(outputProfiles));
  if (hasOneProfile) root.set("OutputIntents", first.shared(first.source.root.get("OutputIntents")));
  if (pdfs.length === 1) return false;
  const result = { file: first.source.pdf.file, root };
  if (differ(pdfs.map((pdf) => claimOf(pdf, PDF_UA)))) withdrawClaim(result, PDF_UA);
  const claims = pdfs.map((pdf) => claimOf(pdf, PDF_A));
  if (hasOneProfile && !differ(claims)) return false;
  withdrawClaim(result, PDF_A);
  return claims.some(Boolean);
}

/**
 * Copies what belongs to a whole document: metadata, language, viewer settings, attachments and scripts.
 * It takes the first copier of each source, and returns whether PDF/A is lost.
 */
export function writeProperties(result: Dictionary, copiers: Copiers): boolean {
  const [first] = copiers;
  for (const key of [...FROM_FIRST_FILE, ...(copiers.length === 1 ? FROM_ONLY_FILE : [])]) {
    const value = first.source.root.get(key);
    result.set(key, key === "OpenAction" && Array.isArray(value) ? first.destination(value) : first.copy(value));
  }
  dictionaryAt(result, "ViewerPreferences")?.delete("PrintPageRange");
  if (first.leavesPagesOut) removeProperties({ file: first.source.pdf.file, root: result }, PAGE_PICTURES);
  const files = copiers.flatMap((copier) => dictionariesAt(copier.source.root, "AF").map((file) => copier.copy(file)));
  if (files.length > 0) result.set("AF", files);
  writeNames(result, copiers);
  return keepStandards(result, copiers);
}
