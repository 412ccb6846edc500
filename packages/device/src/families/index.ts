import { archiveFamily } from "./archive/index.ts";
import type { Family } from "./family.ts";
import { mediaFamily } from "./media/index.ts";
import { pdfFamily } from "./pdf/index.ts";
import { pictureFamily } from "./picture/index.ts";

export const FAMILIES: Family[] = [pictureFamily, archiveFamily, mediaFamily, pdfFamily];

export function familyOf(format: string): Family | undefined {
  return FAMILIES.find(({ formats }) => formats.includes(format));
}
