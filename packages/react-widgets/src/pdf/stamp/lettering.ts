import type { ToolOptions } from "@filewright/sdk";
import type { CSSProperties } from "react";

type Lettering = Pick<ToolOptions<"stamp">, "font" | "bold">;

/** These have the same widths as the server's fonts, and the server uses this line height and baseline too. */
const FAMILIES = {
  sans: 'Arial, "Liberation Sans", Helvetica, "Noto Sans", sans-serif',
  serif: '"Times New Roman", "Liberation Serif", Times, "Noto Serif", serif',
  mono: '"Courier New", "Liberation Mono", Courier, monospace',
};
export const LINE_HEIGHT = 1.2;
export const BASELINE = 0.9465;
/** Browsers round the widths of small text. */
const MEASURED_SIZE = 100;

let context: CanvasRenderingContext2D | null = null;

export function fontOf({ font = "sans", bold }: Lettering, fontSize: number): CSSProperties {
  const fontWeight = bold ? "bold" : "normal";
  const spacing = { lineHeight: LINE_HEIGHT, fontKerning: "none", textRendering: "geometricPrecision" } as const;
  return { fontFamily: FAMILIES[font] ?? FAMILIES.sans, fontWeight, fontSize, ...spacing };
}

/** The width of a line at a size of 1. */
export function widthOf(line: string, lettering: Lettering = {}): number {
  context ??= document.createElement("canvas").getContext("2d");
  if (!context) return line.length / 2;
  const { fontWeight, fontFamily } = fontOf(lettering, MEASURED_SIZE);
  context.font = `${fontWeight} ${MEASURED_SIZE}px ${fontFamily}`;
  context.fontKerning = "none";
  return context.measureText(line).width / MEASURED_SIZE;
}

/** How many lines a text takes in a box of this width, at a size of 1. */
export function countLines(text: string, room: number): number {
  let count = 0;
  for (const paragraph of text.split("\n")) {
    let used = 0;
    count += 1;
    for (const word of paragraph.match(/[^ -]+-* *|[ -]+/g) ?? []) {
      const width = widthOf(word.trimEnd());
      if (used > 0 && used + width > room) [count, used] = [count + 1, 0];
      const breaks = Math.max(Math.ceil(width / room) - 1, 0);
      count += breaks;
      used += widthOf(word) - breaks * room;
    }
  }
  return count;
}
