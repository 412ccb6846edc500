import { archiveFamily } from "./archive/index.ts";
import type { Family } from "./family.ts";

export const FAMILIES: Family[] = [archiveFamily];

export function familyOf(format: string): Family | undefined {
  return FAMILIES.find(({ formats }) => formats.includes(format));
}
