/** These functions are sent into the SVG's frame as text, so they cannot use anything outside themselves. */

import type { Size } from "@filewright/protocol/rules/picture/geometry";

// Only the parts of the DOM that are used here. Its full types would conflict with Node's in the whole server.
declare const document: {
  documentElement: {
    style: { setProperty(name: string, value: string, priority: string): void };
    getBoundingClientRect(): Size;
    getBBox(): Size & { x: number; y: number };
  };
  fonts: { ready: Promise<unknown> };
  querySelector(selector: string): unknown;
  querySelectorAll(
    selector: string,
  ): Iterable<{ remove(): void; pauseAnimations(): void; setCurrentTime(seconds: number): void }>;
  getAnimations(): {
    effect: { getComputedTiming(): { endTime: number } } | null;
    currentTime: number;
    pause(): void;
  }[];
};
declare function getComputedStyle(shape: unknown): { stroke: string; strokeWidth: string };

export function isWellFormed(): boolean {
  return !document.querySelector("parsererror");
}

/** Fills the frame, waits for embedded fonts, and pauses each animation at its end (an endless one at its start). */
export async function prepareForCapture(): Promise<void> {
  const root = document.documentElement;
  const filling = { width: "100%", height: "100%", "max-width": "none", "max-height": "none", margin: "0" };
  for (const [name, value] of Object.entries(filling)) root.style.setProperty(name, value, "important");
  // A linked picture is never fetched, and would show as a broken one.
  for (const linked of document.querySelectorAll('image:not([*|href*="data:" i])')) linked.remove();
  for (const svg of document.querySelectorAll("svg")) {
    svg.pauseAnimations?.();
    svg.setCurrentTime?.(3600);
  }
  for (const animation of document.getAnimations()) {
    const end = animation.effect?.getComputedTiming().endTime ?? 0;
    animation.pause();
    animation.currentTime = Number.isFinite(end) ? end : 0;
  }
  // Fonts start to load only once the text is laid out.
  root.getBBox();
  await document.fonts.ready;
}

/** The size that style sheets give the SVG. If it only fills `window`, the extent of its shapes is used. */
export function extent(window: Size): Size {
  const root = document.documentElement;
  const [box, { x, y, width, height }] = [root.getBoundingClientRect(), root.getBBox()];
  const strokes = [...document.querySelectorAll("*")].map((shape) => {
    const { stroke, strokeWidth } = getComputedStyle(shape);
    return stroke === "none" ? 0 : Number.parseFloat(strokeWidth) || 0;
  });
  const overhang = strokes.reduce((widest, stroke) => Math.max(widest, stroke), 0) / 2;
  const sideOf = (stated: number, room: number, reach: number): number =>
    Math.max(1, Math.ceil(stated === room ? reach + overhang : stated));
  return { width: sideOf(box.width, window.width, x + width), height: sideOf(box.height, window.height, y + height) };
}
