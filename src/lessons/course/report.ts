import { draftRun } from "../../experiment/default-runs";
import { counted, formatNumber, roundTo } from "../../math/format";
import { describeSpan } from "../../problem/describe";
import { suitedRate } from "../../training/suited-rate";
import type { Change, Facts, Lesson, StepContext } from "../lesson";
import { heldOut, heldOutName, isTuned, n, otherExamples, rateOf, run } from "../phrases";

const descent = ({ scales }: StepContext, epochs = 1000): Change["runs"] => [
  run("gd", suitedRate(draftRun("gd"), scales), epochs),
];
const withLags = ({ problem }: Pick<StepContext, "problem">, lags: number): Change["problem"] => ({
  forecast: { horizon: 1, acrossGaps: false, ...problem.forecast, lags },
});

/** The step's starting problem against the one on screen. */
const comparing =
  (describe: (facts: Facts) => string) =>
  (now: Facts, before: Facts): string => {
    const [was, is] = [before, now].map(({ optimum }) => n(heldOut(optimum.scores), 4));
    return `Least squares, ${heldOutName(now.optimum.scores)} RMSE: ${was} with ${describe(before)}, ⟦${is}⟧ with ${describe(now)}.${otherExamples(now, before)} To keep this result, pin its row in the table below the charts.`;
  };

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
      task: "Turn on “Log x”, to spread out the early epochs.",
      point: ["log-time", "loss-menu"],
      isDone: ({ display }) => display.logTime,
      solution: { display: { logTime: true } },
      outcome: ({ runs }) =>
        `Final losses: ${runs.map((each) => `${each.curve.status === "diverged" ? "diverged" : n(each.curve.final, 4)} at ${n(rateOf(each))}`).join("; ")}. Save the chart with ⟦SVG⟧ or ⟦PNG⟧ in its ⋯ menu.`,
    },
    {
      title: "Every measurement, or just one?",
      setup: (context) => ({ runs: descent(context), view: { editing: true } }),
      pin: true,
      text: "The result with every measurement is pinned in the table, below the charts.",
      task: ({ problem }) => `Among the features, keep only ${problem.target}.`,
      point: ["features", "edit"],
      isDone: ({ problem }) => problem.features.join() === problem.target,
      solution: ({ problem }) => ({ problem: { features: [problem.target] } }),
      outcome: comparing(({ problem: { features } }) =>
        features.length === 1 ? `${features[0]} alone` : counted(features.length, "measurement"),
      ),
    },
    {
      title: "A shorter memory",
      setup: (context) => ({ runs: descent(context), view: { editing: true } }),
      pin: true,
      text: ({ problem, timeStep }) =>
        `Every measurement is back. The model looks at the last ${describeSpan(timeStep, problem.forecast?.lags ?? 0)}.`,
      task: "Set the lags to 5.",
      point: ["lags", "edit"],
      isDone: ({ problem }) => problem.forecast?.lags === 5,
      solution: (facts) => ({ problem: withLags(facts, 5) }),
      outcome: comparing(({ problem, timeStep }) => describeSpan(timeStep, problem.forecast?.lags ?? 0)),
    },
    {
      title: "RMSE against L2",
      setup: (context) => ({ runs: descent(context), display: { tab: "models" } }),
      pin: true,
      inTabs: true,
      text: "Training RMSE can only rise with the penalty. If the other curve dips first, L2 helps; with plenty of data it may not.",
      task: "Click a point on the chart to try its L2.",
      point: ["ridge"],
      isDone: ({ objective }) => objective.l2 > 0,
      solution: { objective: { l2: 0.01 } },
      outcome: comparing(({ objective: { l2 } }) => (l2 > 0 ? `L2 = ${n(l2)}` : "no penalty")),
    },
    {
      title: "Descent against the normal equation",
      setup: (context) => ({ runs: descent(context, 10_000), display: { tab: "weights", gap: true } }),
      text: "The least-squares row solves the normal equation directly. Gradient descent only approaches it.",
      formulas: ["w = (XᵀX)⁻¹ Xᵀy"],
      task: "Press Tune, to give descent its best chance.",
      point: ["tune-0"],
      isDone: ({ runs: [gd] }) => isTuned(gd),
      solution: { runs: [run("gd", "auto", 10_000)] },
      outcome: ({ runs: [gd], optimum }) =>
        `After ${counted(gd.curve.epoch, "epoch")}, the training loss is ${n(gd.curve.final, 8)}, against the exact ⟦${n(optimum.loss, 8)}⟧. The Weights tab compares the two models, and Export has the table and a NumPy script.`,
    },
  ],
};
