import { clamp, type PageSize } from "@filewright/sdk";

/** Around the grid, in CSS pixels. */
export const PADDING = 14;
/** Around each picture. */
const INSET = 10;
/** The line under a picture. */
const CAPTION = 32;
const TILE_WIDTH = 150;
const MIN_TILE_WIDTH = 96;

export interface GridLayout {
  columns: number;
  maxColumns: number;
  tile: PageSize;
  /** The room for a page's picture. */
  room: PageSize;
  height: number;
}

/** Height divided by width of the usual page, within limits that leave room for a page that is turned. */
export function usualShape(pages: PageSize[]): number {
  const shapes = pages.map(({ width, height }) => height / width).sort((a, b) => a - b);
  return clamp(shapes[shapes.length >> 1] ?? 1, 0.75, 1.3);
}

/** `zoom` is the number of columns fewer than usual. */
export function layOutGrid(count: number, shape: number, viewWidth: number, zoom: number): GridLayout {
  const inner = Math.max(viewWidth - 2 * PADDING, MIN_TILE_WIDTH);
  const maxColumns = Math.floor(inner / MIN_TILE_WIDTH);
  const columns = clamp(Math.max(Math.round(inner / TILE_WIDTH), 2) - zoom, 1, maxColumns);
  const width = Math.floor(inner / columns);
  const room = { width: width - 2 * INSET, height: Math.round((width - 2 * INSET) * shape) };
  const tile = { width, height: room.height + INSET + CAPTION };
  return { columns, maxColumns, tile, room, height: Math.ceil(count / columns) * tile.height + 2 * PADDING };
}

/** `start` is measured from the side where a line begins. */
export function placeOf({ columns, tile }: GridLayout, index: number): { start: number; top: number } {
  return { start: PADDING + (index % columns) * tile.width, top: PADDING + Math.floor(index / columns) * tile.height };
}

/** The gap between tiles that is nearest to a point: how many tiles come before it, and where it is. */
export function gapAt(
  layout: GridLayout,
  count: number,
  start: number,
  top: number,
): { index: number; start: number; top: number } {
  const { columns, tile } = layout;
  const row = clamp(Math.floor((top - PADDING) / tile.height), 0, Math.ceil(count / columns) - 1);
  const place = placeOf(layout, row * columns);
  // In a single column, the halves of a tile are its top and its bottom.
  const across = columns > 1 ? (start - PADDING) / tile.width : (top - place.top) / tile.height;
  const column = clamp(Math.round(across), 0, Math.min(columns, count - row * columns));
  return { index: row * columns + column, start: place.start + column * tile.width, top: place.top };
}

/** The tile that a key leads to, if it is a key that moves. */
export function indexAfterKey(
  key: string,
  index: number,
  count: number,
  columns: number,
  isRtl: boolean,
): number | undefined {
  const forward = isRtl ? -1 : 1;
  const steps: Record<string, number> = {
    ArrowLeft: -forward,
    ArrowRight: forward,
    ArrowUp: -columns,
    ArrowDown: columns,
    PageUp: -3 * columns,
    PageDown: 3 * columns,
    Home: -count,
    End: count,
  };
  const step = steps[key];
  return step && clamp(index + step, 0, count - 1);
}
