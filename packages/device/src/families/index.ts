import { archiveFamily } from "./archive/index.ts";
import type { Family } from "./family.ts";
import { mediaFamily } from "./media/index.ts";

export const FAMILIES: Family[] = [archiveFamily, mediaFamily];

export function familyOf(format: string): Family | undefined {
  return FAMILIES.find(({ formats }) => formats.includes(format));
}
