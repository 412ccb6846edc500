import type { Engine } from "./engine.ts";
import { sharpEngine } from "./sharp/index.ts";

/** Between routes of equal loss and length, the earlier engine wins. */
export const ENGINES: Engine[] = [
  sharpEngine,
  // media
  // documents
  // pdf
  // fonts
  // archives
  // web
];
