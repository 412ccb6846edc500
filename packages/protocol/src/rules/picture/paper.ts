import type { ConvertOptions } from "../../index.ts";
import type { Size } from "./geometry.ts";

/** In points, upright. */
export const PAPERS: Record<NonNullable<ConvertOptions["page_size"]>, Size> = {
  a3: { width: 841.89, height: 1190.55 },
  a4: { width: 595.28, height: 841.89 },
  a5: { width: 419.53, height: 595.28 },
  letter: { width: 612, height: 792 },
  legal: { width: 612, height: 1008 },
};

/** The sizes of a page and of the picture in its centre, in points and as a viewer shows them. */
export interface Placement {
  page: Size;
  picture: Size;
}
