import type { Input, Tool } from "../tools/tool.ts";

const MS_PER_MEGABYTE = 3000;
const MS_PER_PAGE = 20_000;
const MS_PER_SECOND_PLAYED = 30_000;
/** Timers cannot count further than about 24 days. */
const LONGEST_MS = 7 * 24 * 3_600_000;

export function timeLimitMs(baseMs: number, tool: Pick<Tool, "extraSeconds">, inputs: Input[]): number {
  const allowances = inputs.map(({ size, findings: { facts } }) => {
    const forSize = (size / 1e6) * MS_PER_MEGABYTE;
    return forSize + (facts?.pages ?? 0) * MS_PER_PAGE + (facts?.duration ?? 0) * MS_PER_SECOND_PLAYED;
  });
  const total = allowances.reduce((sum, allowance) => sum + allowance, baseMs + (tool.extraSeconds ?? 0) * 1000);
  return Math.min(Math.ceil(total), LONGEST_MS);
}
