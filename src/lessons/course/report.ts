import { suitedRun } from "../../experiment/default-runs";
import { counted, formatNumber, roundTo } from "../../math/format";
import { describeSpan } from "../../problem/describe";
import type { ProblemSettings } from "../../problem/problem";
import type { Change, Facts, Lesson, Step, StepContext } from "../lesson";
import { isTuned, n, rateOf, run } from "../phrases";

const descent = ({ scales }: StepContext, epochs = 1000): Change["runs"] => [
  run("gd", suitedRun("gd", scales).stages[0].rate, epochs, { suggested: ["rate"] }),
];
const lagsOf = ({ forecast }: ProblemSettings): number => forecast?.lags ?? 1;
const fewerLags = ({ problem }: Facts): number => Math.ceil(lagsOf(problem) / 2);
const memory = ({ problem, timeStep }: Facts): string => describeSpan(timeStep, lagsOf(problem));

/** A step that sets the exact solution after a change against the one before it. */
const comparing = (describe: (facts: Facts) => string): Pick<Step, "pin" | "studies" | "outcome"> => ({
  pin: true,
  studies: ["comparison"],
  outcome: (now, before) => {
    const { count = 0, pinned, current } = now.comparison ?? {};
    const result =
      count > 0
        ? `Least squares’ RMSE on the same ${counted(count, "held-out example")}: ${n(pinned, 4)} with ${describe(before)}, ⟦${n(current, 4)}⟧ with ${describe(now)}.`
        : "The two have no held-out example in common, so they cannot be compared.";
    return `${result} To keep this result, pin the Least squares row in the table below the charts.`;
  },
});

export const report: Lesson = {
  id: "report",
  title: "The homework report",
  summary: "The five usual comparisons, on the forecast data that you have open.",
  data: "forecast",
  steps: [
    {
      title: "Four learning rates",
      setup: ({ limit }) => ({
        runs: [0.003, 0.03, 0.6, 1.1].map((share) => {
          const rate = roundTo(share * (limit ?? 1), 2);
          return run("gd", rate, 1000, { name: `Rate ${formatNumber(rate)}` });
        }),
        display: { logTime: false },
      }),
      text: ({ limit }) =>
        `Four rates on one chart: three below this data’s stability limit of ${n(limit)}, and one above it.`,
      task: "In the loss chart’s ⋯ menu, turn on “Log x”, to spread out the early epochs.",
      point: ["log-time", "loss-menu"],
      free: [],
      isDone: ({ display }) => display.logTime,
      solution: { display: { logTime: true } },
      outcome: ({ runs }) =>
        `Final losses: ${runs.map((each) => `${each.curve.status === "diverged" ? "diverged" : n(each.curve.final, 4)} at ${n(rateOf(each))}`).join("; ")}. Save the chart with ⟦SVG⟧ or ⟦PNG⟧ in the same menu.`,
    },
    {
      title: "Every measurement, or just one?",
      appliesTo: ({ features }) => features.length > 1,
      setup: (context) => ({ runs: descent(context), view: { editing: true } }),
      text: ({ problem }) =>
        `The result with all ${counted(problem.features.length, "measurement")} is pinned in the table below the charts, as the baseline.`,
      task: ({ problem }) => `Among the features, keep only ${problem.target}.`,
      point: ["features", "edit"],
      free: ["features", "rate-0"],
      isDone: ({ problem }) => problem.features.join() === problem.target,
      solution: ({ problem }) => ({ problem: { features: [problem.target] } }),
      ...comparing(({ problem: { features } }) =>
        features.length === 1 ? `${features[0]} alone` : counted(features.length, "measurement"),
      ),
    },
    {
      title: "A shorter memory",
      appliesTo: (problem) => lagsOf(problem) > 1,
      setup: (context) => ({ runs: descent(context), view: { editing: true } }),
      text: (facts) => `Back to the baseline, which looks at the last ${memory(facts)}.`,
      task: (facts) => `Set the lags to ${fewerLags(facts)}.`,
      point: ["lags", "edit"],
      free: ["lags", "rate-0"],
      isDone: (now, before) => lagsOf(now.problem) < lagsOf(before.problem),
      solution: (facts) => ({ forecast: { lags: fewerLags(facts) } }),
      ...comparing(memory),
    },
    {
      title: "RMSE against L2",
      setup: (context) => ({ runs: descent(context), display: { tab: "models" } }),
      inTabs: true,
      text: "Training RMSE can only rise with the penalty. If the other curve dips first, L2 helps; with plenty of data it may not.",
      task: "Choose a point on the chart to try its L2.",
      point: ["ridge"],
      free: ["l2", "rate-0"],
      isDone: ({ objective }) => objective.l2 > 0,
      solution: { objective: { l2: 0.01 } },
      ...comparing(({ objective: { l2 } }) => (l2 > 0 ? `L2 = ${n(l2)}` : "no penalty")),
    },
    {
      title: "Descent against the normal equation",
      setup: (context) => ({ runs: descent(context, 10_000), display: { tab: "weights", gap: true } }),
      text: "The least-squares row solves the normal equation directly. Gradient descent only approaches it.",
      formulas: ["w = (XᵀX)⁻¹ Xᵀy"],
      task: "Press Tune, to give descent its best chance.",
      point: ["tune-0"],
      free: ["rate-0"],
      isDone: ({ runs: [gd] }) => isTuned(gd),
      solution: { runs: [run("gd", "auto", 10_000)] },
      outcome: ({ runs: [gd], optimum }) =>
        `After ${counted(gd.curve.epoch, "epoch")}, the training loss is ${n(gd.curve.final, 8)}, against the exact ⟦${n(optimum.loss, 8)}⟧. The Weights tab compares the two models, and Export has the table and a NumPy script.`,
    },
  ],
};
