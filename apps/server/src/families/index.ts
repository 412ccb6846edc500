import { archiveFamily } from "./archive/index.ts";
import { dataFamily } from "./data/index.ts";
import { documentFamily } from "./document/index.ts";
import type { Family } from "./family.ts";
import { fontFamily } from "./font/index.ts";
import { mailFamily } from "./mail/index.ts";
import { mediaFamily } from "./media/index.ts";
import { pdfFamily } from "./pdf/index.ts";
import { pictureFamily } from "./picture/index.ts";
import { subtitleFamily } from "./subtitle/index.ts";

/** In the order they are asked: archive is last, as much is a ZIP. */
export const FAMILIES: Family[] = [
  pdfFamily,
  pictureFamily,
  fontFamily,
  subtitleFamily,
  mailFamily,
  documentFamily,
  dataFamily,
  mediaFamily,
  archiveFamily,
];

export function familyOf(format: string): Family | undefined {
  return FAMILIES.find((family) => family.formats.some(({ id }) => id === format));
}
