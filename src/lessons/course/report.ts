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
const fewerLags = ({ problem }: StepContext): number => Math.ceil(lagsOf(problem) / 2);
const memory = ({ problem, timeStep }: Facts): string => describeSpan(timeStep, lagsOf(problem));

/** A step that sets the exact solution after a change against the one before it. */
const comparing = (describe: (facts: Facts) => string): Pick<Step, "pin" | "studies" | "outcome"> => ({
  pin: true,
  studies: ["comparison"],
  outcome: (now, before) => {
    const { count = 0, pinned, current } = now.comparison ?? {};
    return count > 0
      ? `Least squares’ RMSE on the same ${counted(count, "held-out example")}: ${n(pinned, 4)} with ${describe(before)}, ⟦${n(current, 4)}⟧ with ${describe(now)}.`
      : "The two have no held-out example in common, so they cannot be compared.";
  },
});

const UNSCALED: Change = { problem: { scaling: "none" }, runs: [run("gd", "auto", 1000)] };
const SMALL_L2 = { objective: { l2: 0.01 } };

/** A row for each comparison that applies to the data. */
const table: Step["table"] = (context, timeStep) => {
  const { target, features } = context.problem;
  const lags = fewerLags(context);
  return [
    { label: "Baseline" },
    ...(features.length > 1 ? [{ label: `${target} alone`, problem: { features: [target] } }] : []),
    ...(lags < lagsOf(context.problem) ? [{ label: describeSpan(timeStep, lags), forecast: { lags } }] : []),
    { label: `L2 = ${n(SMALL_L2.objective.l2)}`, ...SMALL_L2 },
    { label: "Descent, unscaled", ...UNSCALED },
    { label: "Descent, standardised", runs: UNSCALED.runs },
  ];
};

export const report: Lesson = {
  id: "report",
  title: "The homework report",
  summary: "The six usual comparisons, on the forecast data that you have open.",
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
      solution: SMALL_L2,
      ...comparing(({ objective: { l2 } }) => (l2 > 0 ? `L2 = ${n(l2)}` : "no penalty")),
    },
    {
      title: "Does feature scaling matter?",
      setup: UNSCALED,
      text: ({ runs: [gd], optimum }) =>
        `Here the features keep the file’s units. Even at its tuned rate, descent ends at a loss of ${n(gd.curve.final, 4)}. The best possible is ${n(optimum.loss, 4)}.`,
      task: "Turn on “Standardise”. The rate is tuned again.",
      point: ["standardise"],
      free: ["scaling"],
      isDone: ({ problem }) => problem.scaling === "standard",
      solution: { problem: { scaling: "standard" } },
      outcome: ({ runs: [gd] }, { runs: [raw] }) =>
        `Training loss after ${counted(gd.curve.total, "epoch")}: ${n(raw.curve.final, 4)} unscaled, at rate ${n(rateOf(raw))}; ⟦${n(gd.curve.final, 4)}⟧ standardised, at rate ${n(rateOf(gd))}. Scaling changes how fast descent gets there, and not the best model.`,
    },
    {
      title: "Descent against the normal equation",
      setup: (context) => ({ runs: descent(context, 10_000), display: { tab: "weights", gap: true } }),
      table,
      text: "The least-squares row solves the normal equation directly. Gradient descent only approaches it.",
      formulas: ["w = (XᵀX)⁻¹ Xᵀy"],
      task: "Press Tune, to give descent its best chance.",
      point: ["tune-0"],
      free: ["rate-0"],
      isDone: ({ runs: [gd] }) => isTuned(gd),
      solution: { runs: [run("gd", "auto", 10_000)] },
      outcome: ({ runs: [gd], optimum }) =>
        `After ${counted(gd.curve.epoch, "epoch")}, the training loss is ${n(gd.curve.final, 8)}, against the exact ⟦${n(optimum.loss, 8)}⟧. The table now has a row for each comparison of your report. Export saves it, and Finish keeps it.`,
    },
  ],
};
