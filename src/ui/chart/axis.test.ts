import fc from "fast-check";
import { expect, test } from "vitest";
import { formatTick, niceDomain, ticksOf } from "./axis";

test("any range at all gives an axis that can be drawn", () => {
  const property = fc.property(fc.double(), fc.double(), fc.boolean(), (a, b, log) => {
    const domain = niceDomain([a, b], log);
    expect(domain.every(Number.isFinite) && domain[0] < domain[1] && (!log || domain[0] > 0)).toBe(true);
    expect(ticksOf({ title: "", domain, log }, 5).length).toBeLessThan(15);
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});

test("a logarithmic axis has round ticks", () => {
  expect(ticksOf({ title: "", domain: niceDomain([15.3, 1893], true), log: true }, 5)).toEqual([
    10, 20, 50, 100, 200, 500, 1000, 2000,
  ]);
  expect(ticksOf({ title: "", domain: [1e-13, 1e-3], log: true }, 4)).toEqual([
    1e-12, 1e-10, 1e-8, 1e-6, 1e-4,
  ]);
});

test("times are ticked as the file wrote them", () => {
  const hour = 3_600_000;
  const clock = { step: { unit: "millisecond", size: hour }, offset: 5.5 * hour, hasYear: true } as const;
  const midnight = Date.UTC(2024, 2, 9) - clock.offset;
  const axis = { title: "", domain: [midnight, midnight + 24 * hour] as [number, number], clock };
  expect(ticksOf(axis, 3).map((tick) => formatTick(tick, axis))).toEqual([
    "9 Mar",
    "06:00",
    "12:00",
    "18:00",
    "10 Mar",
  ]);
});
