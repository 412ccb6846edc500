import type { Box } from "../options/descriptor.ts";
import type { ToolOptions } from "../tools/index.ts";
import type { Size } from "./picture/geometry.ts";

type StampOptions = ToolOptions<"stamp">;

/** Where a stamp goes, in points from the top left corner of the page as a viewer shows it. */
export interface StampPlacement extends Size {
  /** In degrees, anticlockwise around each centre. The width and height are those before turning. */
  angle: number;
  centres: [x: number, y: number][];
  /** Of the lines of a text: 0 is left, 0.5 is centred and 1 is right. */
  align: number;
  opacity: number;
}

/** 10 mm, which office printers can reach. */
const MARGIN = 28;
const TEXT_SIZE = 11;
const SCALES = { centre: 0.8, tile: 0.3, edge: 0.2 };
const WATERMARK_OPACITY = 0.3;
const MAX_TILES_ACROSS = 20;

function positionOf({ position, text, box, tile }: StampOptions, page = 1, mirror = false): string {
  const chosen = position ?? (text?.includes("{page}") && !box && !tile ? "bottom-center" : "center");
  return mirror && page % 2 === 0
    ? chosen.replace(/left|right/, (side) => (side === "left" ? "right" : "left"))
    : chosen;
}

/** A stamp in the middle of the page lies over its content, which must stay readable. */
function opacityOf(options: StampOptions): number {
  return (
    options.opacity ?? (options.tile || (!options.box && positionOf(options) === "center") ? WATERMARK_OPACITY : 1)
  );
}

/** The text of each stamped page. `pages` are their numbers, in rising order. */
export function stampTexts({ text = "", start, digits = 1 }: StampOptions, pages: number[], count: number): string[] {
  const last = start === undefined ? count : start + pages.length - 1;
  const template = text.trim().replaceAll("{pages}", String(last));
  return pages.map((page, index) =>
    template.replaceAll("{page}", String(start === undefined ? page : start + index).padStart(digits, "0")),
  );
}

/** The size of the upright box around a turned one. */
export function turnedSize({ width, height }: Size, angle: number): Size {
  const cos = Math.abs(Math.cos((angle * Math.PI) / 180));
  const sin = Math.abs(Math.sin((angle * Math.PI) / 180));
  return { width: width * cos + height * sin, height: width * sin + height * cos };
}

function areaOf({ box, margin = MARGIN, mirror }: StampOptions, { width, height }: Size, page: number): Box {
  if (box) {
    const left = mirror && page % 2 === 0 ? 1 - box.left - box.width : box.left;
    return { left: left * width, top: box.top * height, width: box.width * width, height: box.height * height };
  }
  const inset = Math.min(margin, width / 4, height / 4);
  return { left: inset, top: inset, width: width - 2 * inset, height: height - 2 * inset };
}

/** Rows along the stamp's own direction, each shifted by half a step. They run over the page's edges. */
function tiles(page: Size, stamp: Size, angle: number): StampPlacement["centres"] {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  const reach = Math.hypot(page.width, page.height) / 2;
  const gap = Math.max(Math.min(stamp.width, stamp.height), stamp.width / 3);
  const least = (2 * reach) / MAX_TILES_ACROSS;
  const [along, across] = [Math.max(stamp.width + gap, least), Math.max(stamp.height + gap, least)];
  const centres: StampPlacement["centres"] = [];
  for (let row = -MAX_TILES_ACROSS; row <= MAX_TILES_ACROSS; row++) {
    for (let column = -MAX_TILES_ACROSS; column <= MAX_TILES_ACROSS; column++) {
      const [u, v] = [(column + (row % 2) / 2) * along, row * across];
      const [x, y] = [u * cos + v * sin, v * cos - u * sin];
      if (Math.abs(x) < page.width / 2 + stamp.width / 4 && Math.abs(y) < page.height / 2 + stamp.width / 4) {
        centres.push([page.width / 2 + x, page.height / 2 + y]);
      }
    }
  }
  return centres;
}

/**
 * Places a stamp on a page. `content` is the size of the picture, or of the text at 1 point. A stamp that would not
 * fit is made smaller.
 */
export function placeStamp(options: StampOptions, content: Size, pageSize: Size, page: number): StampPlacement {
  const { angle = 0, tile, box, text, size, scale } = options;
  const position = positionOf(options, page, options.mirror);
  const area = areaOf(options, pageSize, page);
  const bounds = turnedSize(content, angle);
  const largest = Math.min(area.width / bounds.width, area.height / bounds.height);
  const kind = tile ? "tile" : position === "center" ? "centre" : "edge";
  const usual = box ? largest : text && kind === "edge" ? TEXT_SIZE : SCALES[kind] * largest;
  const factor = Math.min(largest, size ?? (scale === undefined ? usual : scale * largest));
  const align = position.endsWith("left") ? 0 : position.endsWith("right") ? 1 : 0.5;
  const stamp = {
    width: content.width * factor,
    height: content.height * factor,
    angle,
    align,
    opacity: opacityOf(options),
  };
  if (tile) return { ...stamp, centres: tiles(pageSize, stamp, angle) };
  const down = position.startsWith("top") ? 0 : position.startsWith("bottom") ? 1 : 0.5;
  const [width, height] = [bounds.width * factor, bounds.height * factor];
  const x = area.left + width / 2 + align * (area.width - width);
  return { ...stamp, centres: [[x, area.top + height / 2 + down * (area.height - height)]] };
}
