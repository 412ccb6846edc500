import type { Size } from "./geometry.ts";

/** A larger picture is scaled down to this before it is measured. */
export const LONGEST_SIDE = 2400;
const TILE = 64;
/** Distances, from 0 to 255, from a tile's most common shade. */
const [MAX_PAPER_DISTANCE, MIN_INK_DISTANCE] = [24, 60];
/** In pixels. A letter's edge is crisp, and a photo's shading is not. */
const [WIDEST_STROKE, WIDEST_EDGE] = [12, 2];
const MIN = { paperShare: 0.5, emptyRows: 6, strokesInTile: 30, textTiles: 4, textShare: 0.3 };

interface Tile {
  isFlat: boolean;
  /** The lengths of its rows' runs of ink, if it looks like text. */
  strokes?: number[];
}

function readTile(rows: Uint8Array[]): Tile {
  const counts = new Uint32Array(32);
  for (const row of rows) for (const shade of row) counts[shade >> 3] = (counts[shade >> 3] ?? 0) + 1;
  const paper = counts.indexOf(Math.max(...counts)) * 8 + 4;
  const strokes: number[] = [];
  let [paperPixels, emptyRows] = [0, 0];
  for (const row of rows) {
    let [run, sincePaper] = [0, TILE];
    if (row.every((shade) => Math.abs(shade - paper) <= MAX_PAPER_DISTANCE)) emptyRows += 1;
    for (const shade of row) {
      const off = Math.abs(shade - paper);
      const isCrisp = sincePaper - run <= WIDEST_EDGE;
      if (off < MIN_INK_DISTANCE && run > 0 && run <= WIDEST_STROKE && isCrisp) strokes.push(run);
      sincePaper = off <= MAX_PAPER_DISTANCE ? 0 : sincePaper + 1;
      if (sincePaper === 0) paperPixels += 1;
      run = off < MIN_INK_DISTANCE ? 0 : run + 1;
    }
  }
  const paperShare = paperPixels / TILE ** 2;
  const isText = paperShare >= MIN.paperShare && emptyRows >= MIN.emptyRows && strokes.length >= MIN.strokesInTile;
  return { isFlat: paperShare > 0.98, strokes: isText ? strokes : undefined };
}

/**
 * The usual width of a letter's stroke, as a fraction of the picture's width, or null for a photo. A picture counts as
 * text if many of its non-empty tiles have lines of thin marks on an even background.
 */
export function strokeWidthIn(shades: Uint8Array, size: Size): number | null {
  const tiles: Tile[] = [];
  for (let top = 0; top + TILE <= size.height; top += TILE) {
    for (let left = 0; left + TILE <= size.width; left += TILE) {
      const starts = Array.from({ length: TILE }, (_, row) => (top + row) * size.width + left);
      tiles.push(readTile(starts.map((start) => shades.subarray(start, start + TILE))));
    }
  }
  const text = tiles.filter(({ strokes }) => strokes);
  const filled = tiles.filter(({ isFlat }) => !isFlat);
  if (text.length < Math.max(MIN.textTiles, filled.length * MIN.textShare)) return null;
  const strokes = Uint8Array.from(text.flatMap((tile) => tile.strokes ?? [])).sort();
  return (strokes[strokes.length >> 1] ?? 1) / size.width;
}
