import fc from "fast-check";
import { expect, test } from "vitest";
import { moveBox, resizeBox } from "./overlay/box.ts";
import { gapAt, layOutGrid, placeOf } from "./PageGrid/gridLayout.ts";
import { arrangementOf, currentPages, movePages, optionsOf, turnPages } from "./PdfOrganizer/arrangement.ts";
import { cutsOf, planSplit, settingsOf } from "./PdfSplitter/splitPlan.ts";
import { formatPages, pagesOf, parseRanges } from "./pageRanges.ts";

const check = (property) => fc.assert(property, { seed: 21 });
const upTo = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
const pdf = (id: string, count: number) => ({
  id,
  size: 1000 * count,
  preview: { pages: upTo(count).map(() => ({ width: 595, height: 842 })) },
});

test("ranges are read as people type them, and name only pages that exist", () => {
  const read = (text: string) => parseRanges(text, 9)?.flatMap(pagesOf);
  for (const text of ["1-3, 8-", " 1 – 3; 8 9,", "-3 8-9", "１～３、８－", "١-٣، ٨-"])
    expect(read(text), text).toEqual([1, 2, 3, 8, 9]);
  expect(read("3-1")).toEqual([3, 2, 1]);
  for (const text of ["0", "10", "2-10", "-", "1-2-3", "one", "1.5"]) expect(read(text), text).toBeUndefined();
  check(fc.property(fc.subarray(upTo(9)), (pages) => void expect(read(formatPages(pages))).toEqual(pages)));
});

test("a move loses no page, and keeps the order of those that move and of the others", () => {
  const { pages } = arrangementOf({}, [pdf("a", 8)]);
  check(
    fc.property(fc.subarray(pages), fc.integer({ min: -3, max: 12 }), (chosen, index) => {
      const moved = movePages(pages, new Set(chosen.map(({ key }) => key)), index);
      const at = Math.min(Math.max(index, 0), pages.length - chosen.length);
      expect(moved.slice(at, at + chosen.length)).toEqual(chosen);
      expect(moved.toSpliced(at, chosen.length)).toEqual(pages.filter((page) => !chosen.includes(page)));
    }),
  );
});

test("edits outlast the adding and removing of files, and the job counts the files that are left", () => {
  const [a, b, c] = [pdf("a", 1), pdf("b", 2), pdf("c", 1)];
  const given = [{ input: 1, page: 2 }, { page: 1 }, { page: 7 }, { input: 5, page: 1 }];
  const start = arrangementOf({ pages: given }, [a, b]);
  const edited = { ...start, pages: turnPages(start.pages, new Set([start.pages[0].key]), -450) };
  expect(optionsOf(currentPages(edited, [b, c]), [b, c]).pages).toEqual([
    { input: 0, page: 2, rotate: 270 },
    { input: 1, page: 1, rotate: 0 },
  ]);
});

test("cuts and counts put each page into exactly one part", () => {
  const document = pdf("a", 12);
  const cuts = fc.record({ mode: fc.constant("cuts"), cuts: fc.subarray(upTo(11), { minLength: 1 }) });
  const every = fc.record({ mode: fc.constant("every"), every: fc.integer({ min: 1, max: 11 }).map(String) });
  check(
    fc.property(fc.oneof(cuts, every), (settings) => {
      const { parts } = planSplit(settings, document);
      expect(parts.flatMap(pagesOf)).toEqual(upTo(12));
      expect(cutsOf(parts, 12)).toEqual(settings.cuts ?? upTo(11).filter((page) => page % settings.every === 0));
    }),
  );
  const plan = (options) => planSplit(settingsOf(options), document);
  expect([{}, { every: 12 }, { ranges: ["13"] }, { maxBytes: 12_000 }].map((one) => plan(one).problem)).toEqual([
    "hint",
    "onePart",
    "badRanges",
    "onePart",
  ]);
  expect(plan({ maxBytes: 5000 })).toMatchObject({ estimate: 3, options: { maxBytes: 5000, every: undefined } });
});

test("a drop on the start of a tile lands before it, and on its end after it, at any width and zoom", () => {
  check(
    fc.property(
      fc.integer({ min: 200, max: 2000 }),
      fc.integer({ min: -9, max: 12 }),
      fc.nat(49),
      (width, zoom, index) => {
        const layout = layOutGrid(50, 1.3, width, zoom);
        const { start, top } = placeOf(layout, index);
        const at = (part: number) =>
          gapAt(layout, 50, start + part * layout.tile.width, top + part * layout.tile.height).index;
        expect([at(0.2), at(0.8)]).toEqual([index, index + 1]);
        expect(start + layout.tile.width).toBeLessThanOrEqual(width);
      },
    ),
  );
});

test("a box stays on its page, and keeps its shape if it must", () => {
  const box = { left: 0.3, top: 0.6, width: 0.4, height: 0.1 };
  const [way, side] = [fc.double({ min: -2, max: 2, noNaN: true }), fc.nat(1)];
  check(
    fc.property(way, way, fc.tuple(side, side), (across, down, corner) => {
      const shaped = resizeBox(box, corner, across, down, true);
      expect(shaped.width / shaped.height).toBeCloseTo(4);
      for (const { left, top, width, height } of [
        shaped,
        resizeBox(box, corner, across, down),
        moveBox(box, across, down),
      ]) {
        expect(Math.min(left, top, width - 0.001, height - 0.001)).toBeGreaterThanOrEqual(0);
        expect(Math.max(left + width, top + height)).toBeLessThanOrEqual(1 + 1e-9);
      }
    }),
  );
});
