import { appearancesOf } from "./edit/used-resources.ts";
import type { FontFacts } from "./facts.ts";
import type { Pdf } from "./open.ts";
import {
  type Dictionary,
  dictionariesAt,
  entriesAt,
  entry,
  isDictionary,
  textAt,
  type Value,
} from "./syntax/objects.ts";

const STANDARD_FONT =
  /^(?:Helvetica|Arial|Times(?:NewRoman)?|Courier(?:New)?|Symbol|ZapfDingbats)(?:PS)?[-,]?(?:Roman|Bold|Italic|Oblique)*(?:PS)?(?:MT)?$/;
/** What the standard fonts cannot write. */
const OUTSIDE_WINDOWS_LATIN = /[^\0-\xff€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]/;

/** The fonts that these pages or appearances offer, also through the drawings that they contain. */
export function fontsOf(holders: Value[]): Dictionary[] {
  const fonts = new Set<Value>();
  const reached = new Set(holders.map((holder) => entry(holder, "Resources")));
  for (const resources of reached) {
    for (const [, font] of entriesAt(resources, "Font")) fonts.add(font);
    for (const kind of ["XObject", "Pattern"]) {
      for (const [, drawing] of entriesAt(resources, kind)) reached.add(entry(drawing, "Resources"));
    }
  }
  return [...fonts].filter(isDictionary);
}

/** A composite font has its name and its file in the font that it holds. */
const describedBy = (font: Dictionary): Dictionary => dictionariesAt(font, "DescendantFonts")[0] ?? font;

function isEmbedded(font: Dictionary): boolean {
  const hasFile = ["FontFile", "FontFile2", "FontFile3"].some((key) => entry(describedBy(font), "FontDescriptor", key));
  return hasFile || font.get("Subtype") === "Type3";
}

const isComposite = (font: Dictionary): boolean => font.get("Subtype") === "Type0";
const nameOf = (font: Dictionary): string => `${describedBy(font).get("BaseFont") ?? ""}`;
const isStandard = (font: Dictionary): boolean =>
  !isComposite(font) && STANDARD_FONT.test(nameOf(font).replaceAll(" ", ""));

/** The fonts of these pages that are drawn with one of another design. A composite font has no substitute. */
export function replacedFonts(pages: Value[]): string[] {
  const replaced = fontsOf(pages).filter((font) => !(isEmbedded(font) || isStandard(font) || isComposite(font)));
  return [...new Set(replaced.map(nameOf))];
}

/** An annotation without an appearance is drawn by the renderer, with the form's fonts or its own. */
function lacksFont(annotation: Dictionary, isRedrawn: boolean): boolean {
  const kind = annotation.get("Subtype");
  // Other viewers have pictures of the standard stamps.
  if (kind === "Stamp") return !annotation.has("AP");
  const text =
    kind === "FreeText" ? textAt(annotation, "Contents") : textAt(annotation, "V") || textAt(annotation, "Parent", "V");
  if (!OUTSIDE_WINDOWS_LATIN.test(text)) return false;
  const fonts = fontsOf(appearancesOf(annotation));
  return !annotation.has("AP") || (kind === "Widget" && isRedrawn) || (fonts.length > 0 && !fonts.some(isEmbedded));
}

export function surveyFonts({ root, pages }: Pdf): FontFacts {
  const absent = fontsOf(pages).filter((font) => !isEmbedded(font));
  const isRedrawn = entry(root, "AcroForm", "NeedAppearances") === true;
  const annotatedPages = pages.flatMap((page, index) =>
    dictionariesAt(page, "Annots").some((annotation) => lacksFont(annotation, isRedrawn)) ? [index + 1] : [],
  );
  return {
    hasSubstitutes: annotatedPages.length > 0 || !absent.every(isStandard),
    mayLackLetters: absent.some((font) => !isStandard(font) || entry(font, "Encoding", "Differences")),
    missing: [...new Set(absent.filter(isComposite).map(nameOf))],
    annotatedPages,
  };
}
