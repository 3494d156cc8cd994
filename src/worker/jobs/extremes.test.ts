import { describe, expect, test } from "vitest";
import { completeRuns } from "../../experiment/default-runs";
import { parseSettings } from "../../experiment/schema";
import { expectClose } from "../../math/testing/close";
import { finish } from "../../math/work";
import { plane, settingsFor, tableOf } from "../../problem/testing/datasets";
import { sentenceOf, wordDiagnosis } from "../../training/diagnosis/wording";
import { ranked, SWEEP_POINTS } from "../../training/sweep";
import { at, LOSSES } from "../../training/testing/tasks";
import { Workspace } from "../workspace";
import { landscape } from "./landscape-jobs";
import { errorByPenalty, weightsByL1 } from "./penalty-jobs";
import { overview } from "./problem-jobs";
import { curve, snapshot } from "./run-jobs";
import { sweep } from "./study-jobs";

const { y, ...features } = plane(120);

/** The page's jobs, on a target of this size. */
async function workAt(size: number, loss: (typeof LOSSES)[number]) {
  const dataset = await tableOf({ ...features, y: y.map((value) => value * size) });
  const { objective, runs: given } = parseSettings({
    objective: { loss },
    runs: [
      {},
      { optimizer: "adagrad" },
      at("auto", 20),
      at("auto", 20, { optimizer: "adam" }),
      at(50, 400),
      at(0.1, 5, { batch: 1 }),
    ],
  });
  const setup = { problem: settingsFor(dataset, { target: "y" }), objective };
  const context = { workspace: new Workspace(dataset), preview() {} };
  const { scales, optimum } = finish(overview(context, setup));
  const runs = completeRuns(given, scales).map((request) => ({ id: request.id, request, paused: false }));
  return { setup, context, optimum, runs, ask: (job, params) => finish(job(context, { setup, ...params })) };
}

const usual = (await workAt(1, "squared")).optimum.scores;

describe.each(LOSSES)("with the %s loss", (loss) => {
  describe.each([1e100, 1e150, 1e-150])("a target near %d", async (size) => {
    const { setup, context, optimum, runs, ask } = await workAt(size, loss);
    /** Another loss than the squared one fits a little differently. */
    const expectUsualFit = ({ train }) => expectClose(train.rmse / size, usual.train.rmse, 0.05);
    // Penalties are tried up to 1e99, which is too little to flatten the model at some of these sizes.
    const canFlatten = (strongest: number) => strongest < 1e99;

    test("is fitted as well as one near 1, and every run's figures agree", () => {
      expectUsualFit(optimum.scores);
      for (const run of runs) {
        const { status, final, diagnosis } = ask(curve, { run, zoom: null });
        const end = ask(snapshot, { run, epoch: null, set: null });
        expect(end.diverged).toBe(status === "diverged");
        expect(sentenceOf(wordDiagnosis(diagnosis))).not.toMatch(/–|∞|NaN|undefined/);
        if (!end.diverged) expectClose(end.loss, final, 1e-9);
        if (run !== runs[0]) continue;
        expect(diagnosis.kind).toBe("converged");
        expectUsualFit(end.scores);
      }
    });

    test("has a landscape of rising contours, alone and with the wild runs", () => {
      for (const shown of [runs.slice(0, 1), runs]) {
        const { contours } = ask(landscape, { runs: shown, axes: null });
        const heights = contours.map((contour) => contour.loss);
        const points = contours.flatMap(({ rings }) => rings.flat(2));
        expect(points.length).toBeGreaterThan(0);
        expect([...heights, ...points].filter((value) => !Number.isFinite(value))).toEqual([]);
        expect(heights).toEqual(heights.toSorted((a, b) => a - b));
      }
    });

    test("has a sweep whose best rate goes most of the way down", () => {
      const [{ trials }] = ask(sweep, { runs: [runs[2]] });
      const { start } = ask(curve, { run: runs[2], zoom: null });
      expect(new Set(trials.map(({ rate }) => rate)).size).toBe(SWEEP_POINTS);
      expect(trials.filter((trial) => Number.isNaN(trial.loss))).toEqual([]);
      expect(ranked(trials)[0].loss).toBeLessThan(start / 5);
    });

    test.each(["l1", "l2"])(
      "has an error curve along which a weak %s does no harm, and a strong one does",
      (name) => {
        const { points, best } = ask(errorByPenalty, { name });
        const errors = points.map(({ crossValidated }) => crossValidated);
        expect([0, ...points.map((point) => point.at)]).toContain(best);
        expect(errors.filter((error) => !(error > 0 && error < Infinity))).toEqual([]);
        expect(errors.at(-1) / errors[0]).toBeGreaterThan(canFlatten(points.at(-1).at) ? 2 : 0.99);
        expectUsualFit(points[0].scores);
      },
    );

    test("has weights that grow from 0 as L1 weakens", () => {
      const { points } = finish(weightsByL1(context, setup));
      const [strongest, weakest] = [points[0], points.at(-1)].map(({ weights }) =>
        weights.map((w) => w / size),
      );
      if (canFlatten(points[0].l1)) expectClose(strongest, [0, 0, 0], 0, 1e-3);
      // The slopes of 3, −2 and 1, times the features' spread.
      expectClose(
        weakest,
        [3, -2, 1].map((slope) => slope / Math.sqrt(3)),
        0,
        0.2,
      );
    });
  });

  test.each([
    [1e155, /too large to square/],
    [1e-160, /too small to square/],
  ])("a target near %d is refused", async (size, message) => {
    await expect(workAt(size, loss)).rejects.toThrow(message);
  });
});
