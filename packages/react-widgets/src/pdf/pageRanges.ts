/** Pages from 1, with both ends included. `to` may be less than `from`. */
export interface PageRange {
  from: number;
  to: number;
}

/** Text with the digits and signs of Arabic, Chinese and Japanese keyboards replaced by those of ASCII. */
export function plainDigits(text: string): string {
  // Both runs of Arabic digits start at a multiple of 16.
  return text.normalize("NFKC").replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
}

/** Reads ranges as people type them, such as `1-3, 5 8–`. Undefined if the text names anything but pages that exist. */
export function parseRanges(text: string, count: number): PageRange[] | undefined {
  const parts = plainDigits(text)
    .replace(/\s*[\p{Pd}~−ー]\s*/gu, "-")
    .split(/[\s,;،、]+/)
    .filter(Boolean);
  const ranges = parts.map((part) => {
    const [, from, to = from] = /^(\d*)(?:-(\d*))?$/.exec(part) ?? [];
    return from || to ? { from: Number(from || 1), to: Number(to || count) } : { from: 0, to: 0 };
  });
  return ranges.every(({ from, to }) => Math.min(from, to) >= 1 && Math.max(from, to) <= count) ? ranges : undefined;
}

export function pagesOf({ from, to }: PageRange): number[] {
  return Array.from({ length: Math.abs(to - from) + 1 }, (_, index) => (to < from ? from - index : from + index));
}

export const formatRange = ({ from, to }: PageRange): string => (from === to ? `${from}` : `${from}-${to}`);

/** Rising page numbers as ranges, such as `1-3, 5`. */
export function formatPages(pages: number[]): string {
  const ranges: PageRange[] = [];
  for (const page of pages) {
    const last = ranges.at(-1);
    if (last?.to === page - 1) last.to = page;
    else ranges.push({ from: page, to: page });
  }
  return ranges.map(formatRange).join(", ");
}
