import type { Chapter, OptionValues } from "@filewright/sdk";
import type { PdfDocument } from "../PdfTool/frame.ts";
import { formatRange, type PageRange, parseRanges, plainDigits } from "../pageRanges.ts";

export const MODES = ["cuts", "ranges", "every", "bookmarks", "size"] as const;

/** What the user has chosen. Each mode keeps its own value, as it was typed. */
export interface SplitSettings {
  mode: (typeof MODES)[number];
  /** The pages that a cut follows, in rising order. */
  cuts: number[];
  ranges: string;
  every: string;
  /** In megabytes. */
  size: string;
}

export interface Part extends PageRange {
  title?: string | null;
}

export interface SplitPlan {
  /** Empty if they are not known before the job. */
  parts: Part[];
  options: OptionValues;
  /** The likely number of parts, for a split by size. */
  estimate?: number;
  /** Why no job can start. */
  problem?: "hint" | "badRanges" | "badNumber" | "onePage" | "onePart" | "noBookmarks";
}

const MEGABYTE = 1_000_000;
/** The host's options may name another way to split, and the tool takes only one. */
const NO_WAY = { ranges: undefined, every: undefined, byBookmarks: undefined, maxBytes: undefined };

/** Starts from the options of `split`. */
export function settingsOf({ ranges, every, byBookmarks, maxBytes }: OptionValues): SplitSettings {
  const given = { cuts: false, ranges, every, bookmarks: byBookmarks, size: maxBytes };
  return {
    mode: MODES.find((mode) => given[mode]) ?? "cuts",
    cuts: [],
    ranges: Array.isArray(ranges) ? ranges.join(", ") : "",
    every: String(every ?? 1),
    size: String(maxBytes ? Number(maxBytes) / MEGABYTE : 10),
  };
}

/** Parts that follow each other, from their first pages. */
function partsFrom(starts: (Pick<Chapter, "page"> & Partial<Chapter>)[], count: number): Part[] {
  return starts.map(({ page, title }, index) => ({
    from: page,
    to: (starts[index + 1]?.page ?? count + 1) - 1,
    title,
  }));
}

const numberIn = (text: string): number => Number(plainDigits(text).replace(/[,٫]/, "."));

/** Without `chapters`, a split at bookmarks can still start, but its parts are not known. */
export function planSplit(settings: SplitSettings, { preview, size }: PdfDocument, chapters?: Chapter[]): SplitPlan {
  const count = preview.pages.length;
  const refuse = (problem: SplitPlan["problem"]): SplitPlan => ({ parts: [], options: NO_WAY, problem });
  function plan(parts: Part[], options: OptionValues = { ranges: parts.map(formatRange) }): SplitPlan {
    const isWhole = parts.length === 1 && parts[0]?.from === 1 && parts[0].to === count;
    return isWhole ? refuse("onePart") : { parts, options: { ...NO_WAY, ...options } };
  }

  if (count === 1) return refuse("onePage");
  switch (settings.mode) {
    case "cuts": {
      const starts = [0, ...settings.cuts].map((cut) => ({ page: cut + 1 }));
      return starts.length > 1 ? plan(partsFrom(starts, count)) : refuse("hint");
    }
    case "ranges": {
      const parts = parseRanges(settings.ranges, count);
      return parts?.length ? plan(parts) : refuse("badRanges");
    }
    case "every": {
      const every = numberIn(settings.every);
      if (!Number.isInteger(every) || every < 1) return refuse("badNumber");
      const starts = Array.from({ length: Math.ceil(count / every) }, (_, index) => ({ page: index * every + 1 }));
      return plan(partsFrom(starts, count), { every });
    }
    case "bookmarks": {
      if (chapters && chapters.length < 2) return refuse("noBookmarks");
      return plan(partsFrom(chapters ?? [], count), { byBookmarks: true });
    }
    case "size": {
      const maxBytes = Math.round(numberIn(settings.size) * MEGABYTE);
      if (!(maxBytes > 0)) return refuse("badNumber");
      if (size <= maxBytes) return refuse("onePart");
      return { parts: [], options: { ...NO_WAY, maxBytes }, estimate: Math.min(Math.ceil(size / maxBytes), count) };
    }
  }
}

/** The pages after which one part ends or another begins. */
export function cutsOf(parts: Part[], count: number): number[] {
  const edges = parts.flatMap(({ from, to }) => [Math.min(from, to) - 1, Math.max(from, to)]);
  return [...new Set(edges)].filter((page) => page > 0 && page < count).sort((a, b) => a - b);
}
