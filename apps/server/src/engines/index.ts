import type { Engine } from "./engine.ts";

/** Between routes of equal loss and length, the earlier engine wins. */
export const ENGINES: Engine[] = [
  // pictures
  // media
  // documents
  // pdf
  // fonts
  // archives
  // web
];
