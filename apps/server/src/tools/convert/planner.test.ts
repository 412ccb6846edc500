import { FORMATS } from "@filewright/protocol/catalogue";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Route } from "../../families/engine.ts";
import { ENGINES } from "../../families/engines.ts";
import type { Facts } from "../../families/facts.ts";
import { FAMILIES } from "../../families/index.ts";
import { assignOptions } from "./assign-options.ts";
import { type Plan, Planner } from "./planner.ts";

function plannerOf(...routes: Omit<Route, "convert">[]) {
  const declared = routes.map((route) => ({ ...route, convert: async () => [] }));
  return new Planner([{ id: "test", name: "Test", licence: "MIT", needs: {}, routes: declared }]);
}

const factsOf = (format: string, pages = 1) => ({ family: "picture", format, pages }) as Facts;
const way = (plan?: Plan) => plan?.map(({ target }) => target.id).join(" ");

test("takes two faithful steps over one lossy step, and one over two of equal loss", () => {
  const viaPng = [
    { from: ["gif"], to: ["png"], loss: 0 },
    { from: ["png"], to: ["webp"], loss: 1 },
  ];
  const direct = (loss: number) => ({ from: ["gif"], to: ["webp"], loss });
  expect(way(plannerOf(direct(3), ...viaPng).plan(factsOf("gif"), "webp"))).toBe("png webp");
  expect(way(plannerOf(...viaPng, direct(1)).plan(factsOf("gif"), "webp"))).toBe("webp");
});

test("falls back when the best route does not suit the file", () => {
  const planner = plannerOf(
    { from: ["tiff"], to: ["webp"], loss: 0, when: ({ pages }) => pages === 1 },
    { from: ["tiff"], to: ["png"], loss: 0 },
    { from: ["png"], to: ["webp"], loss: 1 },
  );
  expect(way(planner.plan(factsOf("tiff"), "webp"))).toBe("webp");
  expect(way(planner.plan(factsOf("tiff", 3), "webp"))).toBe("png webp");
});

test("does not chain its way to nonsense", () => {
  const planner = plannerOf({ from: ["png"], to: ["pdf"], loss: 0 }, { from: ["pdf"], to: ["epub"], loss: 0 });
  expect(planner.plan(factsOf("png"), "epub")).toBeUndefined();
});

test("adds a finishing step only for an option that the plan lacks, and never as a fourth", () => {
  const planner = plannerOf(
    { from: ["html"], to: ["pdf"], loss: 0, options: ["pages"] },
    { from: ["bmp"], to: ["png"], loss: 0 },
    { from: ["png"], to: ["svg"], loss: 0 },
    { from: ["svg"], to: ["pdf"], loss: 0 },
    { from: ["pdf"], to: ["pdf"], loss: 0, options: ["pages", "pdfa", "password"], finishes: ["pages", "pdfa"] },
  );
  const wayWith = (format: string, options: object) => way(planner.plan(factsOf(format), "pdf", options));
  expect(wayWith("html", { pages: "1", pdfa: false, password: "x" })).toBe("pdf");
  expect(wayWith("html", { pdfa: true })).toBe("pdf pdf");
  expect(wayWith("bmp", { pdfa: true })).toBe("png svg pdf");
  expect(planner.optionsFor(planner.plan(factsOf("html"), "pdf") as Plan)).toEqual(["pages", "pdfa"]);
});

test("every real way to PDF can pick pages and make PDF/A", () => {
  const planner = new Planner(ENGINES);
  for (const plan of FORMATS.flatMap(({ id }) => planner.plansFrom(id).get("pdf") ?? [])) {
    expect(planner.optionsFor(plan)).toEqual(expect.arrayContaining(["pages", "pdfa"]));
  }
});

test("gives a reading option to the first step that honours it, and any other to the last", () => {
  const options: Route["options"] = ["pages", "width"];
  const planner = plannerOf(
    { from: ["tiff"], to: ["png"], loss: 0, options },
    { from: ["png"], to: ["bmp"], loss: 0, options },
  );
  const plan = planner.plan(factsOf("tiff"), "bmp") as Plan;
  expect(assignOptions(plan, { pages: "2", width: 10, quality: 5 })).toEqual([{ pages: "2" }, { width: 10 }]);
});

test("every real plan is a connected way of at most three steps that visits no format twice", () => {
  const planner = new Planner(ENGINES);
  fc.assert(
    fc.property(fc.constantFrom(...FORMATS), ({ id }) => {
      for (const [target, plans] of planner.plansFrom(id)) {
        for (const plan of plans) {
          const stops = [id, ...plan.map((step) => step.target.id)];
          expect(plan.length).toBeLessThanOrEqual(3);
          expect(stops.at(-1)).toBe(target);
          expect(plan.every(({ route }, index) => route.from.includes(stops[index] ?? ""))).toBe(true);
          expect(new Set(stops).size).toBe(plan.length === 1 && id === target ? 1 : stops.length);
        }
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("every format has one id, one family and a route", () => {
  const ids = FORMATS.map(({ id }) => id);
  const routed = new Set(ENGINES.flatMap(({ routes }) => routes.flatMap(({ from, to }) => [...from, ...to])));
  expect(ids).toEqual([...new Set(ids)]);
  expect(FAMILIES.flatMap(({ formats }) => formats.map(({ id }) => id)).sort()).toEqual(ids.toSorted());
  expect([...routed].sort()).toEqual(ids.toSorted());
});
