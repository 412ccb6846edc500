import { damagedFile } from "@filewright/protocol/rules/errors";
import { indexOfText, numberAt, textOf } from "@filewright/protocol/rules/picture/bytes";
import type { Size } from "@filewright/protocol/rules/picture/geometry";
import { needsServer } from "../../../errors.ts";
import { type Box, boxesIn, contentAt, Fields } from "../../boxes.ts";
import type { Header } from "./header.ts";
import { type Item, itemsOf } from "./heif-items.ts";

const CODINGS: Record<string, string> = { heic: "hvc1", avif: "av01" };
/** Pictures that are made of other items. */
const DERIVED = ["grid", "iden", "iovl"];
const ALPHA_NAMES = ["auxiliary:alpha", "hevc:2015:auxid:1"];

const refers = ({ references }: Item, types: string[], id?: number): boolean =>
  references.some(({ type, to }) => types.includes(type) && (id === undefined || to.includes(id)));

/** Decoders crop and turn these formats themselves. */
function shownSize(properties: Box[]): Size {
  const stored = contentAt(properties, "ispe");
  let [width, height] = [numberAt(stored, 4, 4), numberAt(stored, 8, 4)];
  for (const { type, content } of properties) {
    const fraction = (at: number): number => Math.round(numberAt(content, at, 4) / numberAt(content, at + 4, 4));
    if (type === "clap") [width, height] = [fraction(0), fraction(8)];
    if (type === "irot" && numberAt(content, 0, 1) & 1) [width, height] = [height, width];
  }
  return { width, height };
}

function headerOf(item: Item, items: Item[]): Header {
  // A grid may leave its colours to its tiles.
  const tile = items.find(({ id }) => refers(item, ["dimg"], id));
  const properties = [...item.properties, ...(tile?.properties ?? [])];
  const colour = (...kinds: string[]): Uint8Array | undefined =>
    properties.find(({ type, content }) => type === "colr" && kinds.includes(textOf(content, 0, 4)))?.content;
  const [profile, codes] = [colour("prof", "rICC")?.subarray(4), colour("nclx")];
  const [hevc, av1] = [contentAt(properties, "hvcC"), numberAt(contentAt(properties, "av1C"), 2, 1)];
  const isGrey = hevc.length > 0 ? (numberAt(hevc, 16, 1) & 3) === 0 : av1 & 0x10;
  const isAlpha = (other: Item): boolean =>
    refers(other, ["auxl"], item.id) &&
    ALPHA_NAMES.some((name) => indexOfText(contentAt(other.properties, "auxC"), name) >= 0);
  const metadata = (type: string): Uint8Array | undefined =>
    items.find((other) => other.type === type && refers(other, ["cdsc"], item.id))?.content();
  const exif = metadata("Exif");
  return {
    ...shownSize(item.properties),
    item: item.id,
    colours: isGrey ? "grey" : "full",
    hasAlpha: items.some(isAlpha),
    deep: Boolean(numberAt(hevc, 17, 1) & 7 || av1 & 0x40),
    // Its EXIF repeats the turn.
    orientation: 1,
    isTurned: item.properties.some(({ type, content }) => type === "imir" || (type === "irot" && content[0])),
    profile,
    signal: codes && !profile ? { primaries: numberAt(codes, 4, 2), transfer: numberAt(codes, 6, 2) } : undefined,
    exif: exif?.subarray(4 + numberAt(exif, 0, 4)),
    xmp: metadata("mime"),
  };
}

function delaysIn(boxes: Box[]): number[] {
  const track = boxesIn(contentAt(boxes, "moov", "trak", "mdia"));
  const clock = contentAt(track, "mdhd");
  const ticksPerSecond = numberAt(clock, clock[0] ? 20 : 12, 4);
  const runs = new Fields(contentAt(track, "minf", "stbl", "stts"));
  // Each frame has an entry in the table of sizes.
  const maxFrames = contentAt(track, "minf", "stbl", "stsz").length;
  const readRun = (): number[] =>
    Array<number>(Math.min(runs.next(4), maxFrames)).fill((1000 * runs.next(4)) / ticksPerSecond);
  return runs.list(4, readRun).flat();
}

/** Returns a header for each page. The picture that a viewer opens is the first. */
export function readHeif(file: Uint8Array, format: string): Header[] {
  const [boxes, items] = [boxesIn(file), itemsOf(file)];
  const isCutOff = boxes.some(({ type, isCutOff }) => isCutOff && ["meta", "moov", "mdat"].includes(type));
  if (isCutOff || items.some((item) => item.isCutOff)) throw damagedFile(format.toUpperCase());
  const primary = items.find(({ isPrimary }) => isPrimary);
  if (!primary || !items.some(({ type }) => type === CODINGS[format])) {
    throw needsServer(`Reading this rare kind of ${format.toUpperCase()}`);
  }
  if (format === "avif") return [{ ...headerOf(primary, items), delays: delaysIn(boxes) }];
  const isPage = (item: Item): boolean =>
    [CODINGS[format], ...DERIVED].includes(item.type) &&
    !item.isHidden &&
    !refers(item, ["thmb", "auxl"]) &&
    !items.some((other) => refers(other, ["dimg"], item.id));
  return [primary, ...items.filter((item) => item !== primary && isPage(item))].map((item) => headerOf(item, items));
}
