import { type Format, formatsOf } from "./format.ts";

export const FONT_FORMATS: Format[] = [...formatsOf("font", { ttf: ["TrueType font", "font/ttf"] })];
