import type { CommonFacts } from "@filewright/protocol/rules/common-facts";

/** All but `faces` describe a collection's first font. */
export interface FontFacts extends CommonFacts {
  family: "font";
  faces: number;
  glyphs: number;
  /** Entries in the character map. */
  characters: number;
  outlines: "truetype" | "postscript" | "none";
  /** Variation axes; none in a static font. */
  axes: number;
  /** Kerning, or other rules that position glyphs. */
  kerning: boolean;
  /** Ligatures, or other rules that replace glyphs. */
  substitutions: boolean;
  hinted: boolean;
  /** Its glyphs are drawn in colour. */
  coloured: boolean;
}
