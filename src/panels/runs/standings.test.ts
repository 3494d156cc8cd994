import { expect, test } from "vitest";
import { standingsOf } from "./standings";

const run = (final, epoch, isOut = false) => ({
  result: { status: "finished", final, arrival: { epoch, isOut } },
});

test("the first and the lowest may differ, ties are shared, and a run bound to diverge has no place", () => {
  const runs = [run(15.4, 20), run(15.33, 300), run(15.330001, 400), run(15.2, null, true), run(30, null)];
  expect(standingsOf(runs)).toEqual({
    first: { value: 20, runs: [runs[0]] },
    lowest: { value: 15.33, runs: [runs[1], runs[2]] },
  });
  expect(standingsOf(runs.slice(3)).first).toBeNull();
});
