import { archiveFamily } from "./archive/index.ts";
import { documentFamily } from "./document/index.ts";
import type { Family } from "./family.ts";
import { fontFamily } from "./font/index.ts";
import { mediaFamily } from "./media/index.ts";
import { pdfFamily } from "./pdf/index.ts";
import { pictureFamily } from "./picture/index.ts";
import { subtitleFamily } from "./subtitle/index.ts";

/** In the order they are asked: pdf, picture, font, subtitle, document, media, and last archive, as much is a ZIP. */
export const FAMILIES: Family[] = [
  pdfFamily,
  pictureFamily,
  fontFamily,
  subtitleFamily,
  documentFamily,
  mediaFamily,
  archiveFamily,
];

export function familyOf(format: string): Family | undefined {
  return FAMILIES.find((family) => family.formats.some(({ id }) => id === format));
}
