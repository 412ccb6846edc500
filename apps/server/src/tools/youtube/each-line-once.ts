import type { Cue } from "../../families/subtitle/cue.ts";

/** After a longer pause, the same words have been said again. */
const PAUSE_SECONDS = 0.05;

/** How many of the first `lines` are the last of those `before`. */
function carriedOver(before: string[], lines: string[]): number {
  let count = Math.min(before.length, lines.length);
  while (count > 0 && before.slice(-count).some((line, index) => line !== lines[index])) count -= 1;
  return count;
}

/** Rolling captions show a line again above the next one. This keeps each line where it first appears. */
export function eachLineOnce(cues: Cue[]): Cue[] {
  const kept: Cue[] = [];
  let shown: string[] = [];
  for (const cue of cues) {
    const lines = cue.text.split("\n").map((line) => line.trim());
    const count = carriedOver(shown, lines);
    const last = kept.at(-1);
    shown = lines;
    if (count > 0 && count < lines.length) {
      kept.push({ start: cue.start, end: cue.end, text: lines.slice(count).join("\n") });
    } else if (count > 0 && last && cue.start - last.end <= PAUSE_SECONDS) last.end = Math.max(last.end, cue.end);
    else kept.push({ ...cue });
  }
  return kept;
}
