import { counted } from "../../math/format";
import { countZeros } from "../../training/penalties/zeros";
import type { Change, Facts, Lesson } from "../lesson";
import { heldOut, n, run } from "../phrases";

const runs = [run("gd", 0.005, 2000)];
const FEW = 5;

function kept({ optimum, inputs, problem }: Facts): number {
  const { zeros, of } = countZeros(optimum.weights, inputs.length, problem);
  return of - zeros;
}
const errorOf = ({ optimum }: Facts): string => n(heldOut(optimum.scores));
const withL1 = (l1: number, tab: "models" | "weights"): Change => ({
  objective: { l1 },
  runs,
  display: { tab },
});

export const l1: Lesson = {
  id: "l1",
  title: "L1 chooses features",
  summary: "A penalty that sets weights to exactly 0.",
  data: "london",
  steps: [
    {
      title: "Weights go to 0",
      setup: withL1(0.001, "models"),
      inTabs: true,
      text: ({ inputs }) =>
        `The model has ${counted(inputs.length, "feature")}. L1 charges the same for every unit of a weight, however small the weight. So a feature that helps less than it costs gets exactly 0.`,
      formulas: ["objective = loss + l1 · Σ |w|"],
      task: `Choose a point on the error curve at which at most ${FEW} weights are left.`,
      point: ["lasso"],
      free: ["l1"],
      isDone: (now) => kept(now) > 0 && kept(now) <= FEW,
      hint: (now, before) =>
        now.objective.l1 !== before.objective.l1 &&
        (kept(now) === 0 ? "That removes them all. Go lower." : `${kept(now)} are left. Go higher.`),
      solution: { objective: { l1: 1 } },
      outcome: (now, before) =>
        `L1 = ${n(now.objective.l1)} keeps ⟦${kept(now)} of ${now.inputs.length}⟧. The exact solution’s validation RMSE goes from ${errorOf(before)} to ${errorOf(now)}. L2 would shrink every weight, and remove none.`,
    },
    {
      title: "Let the data choose",
      setup: {
        ...withL1(0, "weights"),
        problem: { holdout: 0.95 },
        forecast: { lags: 24 },
        view: { editing: true },
      },
      text: ({ counts, inputs }) =>
        `Now ${n(inputs.length)} features and only ${n(counts.train)} training examples. Tune predicts each fifth of those from the rest, and takes the penalty that does it best.`,
      task: "Press Tune beside the L1 penalty.",
      point: ["tune-l1", "edit"],
      free: ["l1"],
      isDone: ({ objective }) => Boolean(objective.tuned?.includes("l1")),
      solution: { objective: { tuned: ["l1"] } },
      outcome: (now, before) =>
        `Tune chose ${n(now.objective.l1)}, which keeps ${kept(now)} of ${n(now.inputs.length)} features. The exact solution’s validation RMSE falls from ${errorOf(before)} to ⟦${errorOf(now)}⟧, on examples that played no part in the choice.`,
    },
  ],
};
