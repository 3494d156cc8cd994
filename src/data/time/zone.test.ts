import fc from "fast-check";
import { expect, test } from "vitest";
import { tableOf } from "../../problem/testing/datasets";
import { timeText } from "./time-text";
import { instantAt, localTime } from "./zone";

const clockOf = async (time: string[]) => (await tableOf({ time, v: time.map((_, k) => k * k) })).table.clock;
const written = async (times: string[]) => {
  const clock = await clockOf(times);
  return Array.from(clock.instants, (instant) => timeText(instant, clock));
};

const AUTUMN = ["00:00:00+02", "01:00:00+02", "02:00:00+02", "02:00:00+01", "03:00:00+01", "04:00:00+01"].map(
  (time) => `2024-10-27 ${time}:00`,
);

test("times come back as written when the clocks change, in any order of rows", async () => {
  const orders = fc.shuffledSubarray(AUTUMN, { minLength: AUTUMN.length });
  await fc.assert(
    fc.asyncProperty(orders, async (times) => {
      expect(await written(times)).toEqual(times);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("a local time leads back to its instant on either side of the change", async () => {
  const { instants, zone } = await clockOf(AUTUMN);
  for (const instant of [instants[0], instants[4]])
    expect(instantAt(localTime(instant, zone), zone)).toBe(instant);
});

test("dates keep their day, month-first too, and get no time of day", async () => {
  const dates = ["03/08/2024", "03/09/2024", "03/10/2024", "03/11/2024", "03/12/2024", "03/13/2024"];
  const times = dates.map((date, k) => `${date} 00:00:00-0${k < 3 ? 5 : 4}:00`);
  expect(await written(times)).toEqual(dates.map((date) => `2024-03-${date.slice(3, 5)}`));
});
