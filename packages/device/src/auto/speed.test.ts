import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { isServerSooner, LineMeter } from "./speed.ts";

const HOME = { up: 2.5e6, down: 12.5e6 };
const race = (seconds: number, bytes: number, more = {}) => {
  return { cost: { seconds, memory: 0 }, bytes, unsentBytes: bytes, hasCodecs: true, isPhone: false, ...more };
};

test("a large repack stays, and a long encoding of a small file goes", () => {
  expect(isServerSooner(race(3, 200e6), HOME)).toBe(false);
  expect(isServerSooner(race(60, 10e6), HOME)).toBe(true);
  expect(isServerSooner(race(60, 200e6), HOME)).toBe(false);
  expect(isServerSooner(race(60, 200e6, { unsentBytes: 0 }), HOME)).toBe(true);
  expect(isServerSooner(race(60, 200e6, { isPhone: true }), HOME)).toBe(true);
});

test("on a slow line, a small file is sooner sent than its codecs are fetched", () => {
  const slow = { up: 25_000, down: 50_000 };
  expect(isServerSooner(race(0.1, 20_000, { hasCodecs: false }), slow)).toBe(true);
  expect(isServerSooner(race(0.1, 20_000), slow)).toBe(false);
});

test("a larger file never makes the server the better place", () => {
  const size = fc.integer({ min: 0, max: 2e9 });
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 3600 }), size, size, (seconds, bytes, more) => {
      return isServerSooner(race(seconds, bytes), HOME) || !isServerSooner(race(seconds, bytes + more), HOME);
    }),
    { seed: 1 },
  );
});

test("a large upload measures the line, and a small one does not", () => {
  vi.stubGlobal("navigator", { connection: { downlink: 10 } });
  vi.useFakeTimers({ toFake: ["performance"] });
  const meter = new LineMeter();
  for (const [size, up] of [
    [1000, HOME.up],
    [50e6, 25e6],
  ]) {
    const report = meter.watch(size);
    report(0.5);
    vi.advanceTimersByTime(1000);
    report(1);
    expect(meter.line.up).toBe(up);
  }
  vi.useRealTimers();
  vi.unstubAllGlobals();
});
