import { expect, test } from "vitest";
import { rowOf } from "../../math/matrix";
import { finish } from "../../math/work";
import { CALENDAR_PARTS } from "../problem";
import { hour, noise, range, readNamed, settingsFor, tableOf } from "../testing/datasets";
import { buildProblem } from "./build";

const RAW = { target: "v", features: [], scaling: "none", intercept: false, holdout: 0 };
const derived = CALENDAR_PARTS.map((part) => ({ kind: "calendar", part }));
const build = (dataset, given) => finish(buildProblem(dataset, settingsFor(dataset, { ...RAW, ...given })));

/** The inputs of the first test row that are not 0. */
const firstTestRow = ({ inputs, sets }) =>
  Object.fromEntries(
    inputs.map(({ label }, j) => [label, rowOf(sets.test.x, 0)[j]]).filter(([, value]) => value),
  );

const train = { time: range(100).map((at) => `${hour(at)}+01:00`), v: noise(100, 1) };

test("a test row's trend and calendar are those of its own clock", async () => {
  const test = { time: ["2020-07-01T00:00+02:00", "2020-07-01T01:00+02:00"] };
  expect(firstTestRow(build(await readNamed({ train, test }), { derived, forecast: null }))).toEqual({
    "days since 2020-01-01": 182,
    "calendar hour = 0": 1,
    "calendar weekday = Wed": 1,
    "calendar month = Jul": 1,
  });
});

test("a forecast takes them once, at the window's last step, which no file need have", async () => {
  const test = { time: ["2020-03-01T00:00+01:00", "2020-03-01T01:00+01:00"], v: [1, 2] };
  expect(firstTestRow(build(await readNamed({ train, test }), { derived, forecast: { lags: 3 } }))).toEqual({
    "days since 2020-01-01": expect.closeTo(60 - 1 / 24),
    "calendar hour = 23": 1,
    "calendar weekday = Sat": 1,
    "calendar month = Feb": 1,
  });
});

test("a part that the times do not tell is refused", async () => {
  const monthly = await tableOf({ month: range(9).map((k) => `2020-0${k + 1}`), v: noise(9, 1) });
  expect(() => build(monthly, { derived: [derived[2]], forecast: null })).toThrow(
    /weekday is a feature only/,
  );
});
