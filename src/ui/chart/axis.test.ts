import fc from "fast-check";
import { expect, test } from "vitest";
import { fixedZone, UTC } from "../../data/time/zone";
import { type Axis, formatTick, niceDomain, spread, ticksAcross, ticksOf, wrap } from "./axis";
import { scaleThrough } from "./frame";

test("any range at all gives an axis that can be drawn", () => {
  const property = fc.property(fc.double(), fc.double(), fc.boolean(), (a, b, log) => {
    const domain = niceDomain([a, b], log);
    expect(domain.every(Number.isFinite) && domain[0] < domain[1] && (!log || domain[0] > 0)).toBe(true);
    expect(ticksOf({ title: "", domain, log }, 5).length).toBeLessThan(15);
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});

test("long labels get fewer ticks, so that they do not run together", () => {
  const labels = (panel) => {
    const axis: Axis = { title: "", domain: [0, 2], panel };
    return ticksAcross(axis, 4, 52).map((tick) => formatTick(tick, axis));
  };
  expect(labels([0, 8])).toEqual(["0", "2", "4", "6", "0", "2", "4", "6"]);
  expect(labels([0, 800_000])).toEqual(["0", "500,000", "0", "500,000"]);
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
  const clock = {
    step: { unit: "millisecond", size: hour },
    zone: fixedZone(5.5 * hour),
    hasYear: true,
  } as const;
  const midnight = Date.UTC(2024, 2, 9) - 5.5 * hour;
  const axis = { title: "", domain: [midnight, midnight + 24 * hour] as [number, number], clock };
  expect(ticksOf(axis, 3).map((tick) => formatTick(tick, axis))).toEqual([
    "9 Mar",
    "06:00",
    "12:00",
    "18:00",
    "10 Mar",
  ]);
});

test("a logarithmic axis of epochs has a place for epoch 0", () => {
  const axis: Axis = { title: "", domain: [0, 999], log: true, whole: true };
  const scale = scaleThrough(axis, [0, 300]);
  expect([0, 9, 99, 999].map((epoch) => Math.round(scale(epoch)))).toEqual([0, 100, 200, 300]);
  expect(scale.invert(200)).toBeCloseTo(99);
  expect(ticksOf({ ...axis, domain: [0, 1000] }, 4)).toEqual([0, 1, 10, 100, 1000]);
  expect(spread(axis, 201).slice(0, 4)).toEqual([0, 1, 2, 3]);
});

test("panels side by side repeat their ticks", () => {
  const axis: Axis = { title: "", domain: [0, 2], panel: [-0.3, 0.35] };
  expect(
    ticksOf(axis, 4)
      .map((tick) => formatTick(tick, axis))
      .join(" "),
  ).toBe("-0.2 0 0.2 -0.2 0 0.2");
});

test("a long title takes two lines before it is cut", () => {
  expect(wrap("Slope of standardised temp_min", 24)).toEqual(["Slope of standardised", "temp_min"]);
  expect(wrap("Loss", 24)).toEqual(["Loss"]);
  expect(wrap("x".repeat(60), 24)[0]).toHaveLength(24);
});

test("four days keep their dates, however many ticks there is room for", () => {
  const hour = 3_600_000;
  const clock = { step: { unit: "millisecond", size: hour }, zone: UTC, hasYear: true } as const;
  const from = Date.UTC(2003, 10, 1, 15);
  const axis: Axis = { title: "", domain: [from, from + 109 * hour], clock };
  for (let count = 2; count < 25; count++)
    expect(
      ticksOf(axis, count)
        .map((tick) => formatTick(tick, axis))
        .join(),
    ).toContain("Nov");
});

test("two months on a narrow axis have more than one date", () => {
  const clock = { step: { unit: "millisecond", size: 3_600_000 }, zone: UTC, hasYear: true } as const;
  const axis: Axis = { title: "", domain: [Date.UTC(2003, 10, 2), Date.UTC(2003, 11, 31)], clock };
  expect(ticksOf(axis, 2).map((tick) => formatTick(tick, axis))).toEqual(["2 Nov", "23 Nov", "14 Dec"]);
});
