import type { Header } from "./facts.ts";

/** Browsers show a frame for 100 ms if its delay is 10 ms or less. */
export const displayedDelay = (delay: number): number => (delay > 10 ? delay : 100);

/** The frame count and duration for these delays, which are in milliseconds. */
export function animationOf(delays: number[]): Pick<Header, "frames" | "duration"> {
  if (delays.length < 2) return { frames: 1 };
  return { frames: delays.length, duration: delays.map(displayedDelay).reduce((sum, delay) => sum + delay) / 1000 };
}
