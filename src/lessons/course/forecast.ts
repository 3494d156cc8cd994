import { counted, formatPercent } from "../../math/format";
import type { Facts, Lesson } from "../lesson";
import { heldOut, n, otherExamples, run } from "../phrases";

const runs = [run("gd", 0.02, 1000)];
const gain = ({ optimum, naive }: Facts): number => 1 - heldOut(optimum.scores) / heldOut(naive);

export const forecast: Lesson = {
  id: "forecast",
  title: "Is the forecast any good?",
  summary: "Why it looks an hour late, and what it has to beat.",
  data: "london",
  steps: [
    {
      title: "An hour late",
      setup: { runs, display: { tab: "errors" } },
      text: ({ runs: [{ snapshot }] }) =>
        `An R² of ${n(snapshot.scores.validation?.r2, 2)} sounds good. But look closely at the predictions: every blue peak comes just after the grey one.`,
      task: "Open the Weights tab, to see what the model leans on.",
      point: ["tab-weights"],
      isDone: ({ display }) => display.tab === "weights",
      solution: { display: { tab: "weights" } },
      outcome: ({ runs: [{ snapshot }], inputs }) =>
        `The darkest cell is ${inputs[inputs.length - 1].label}, with weight ⟦${n(snapshot.model.weights.at(-1), 2)}⟧. The model mostly repeats the last reading.`,
    },
    {
      title: "The naive guess",
      setup: { runs, view: { editing: true } },
      text: ({ naive, optimum, inputs }) =>
        `Repeating the last reading needs no model, and has an RMSE of ⟦${n(heldOut(naive))}⟧. With ${counted(inputs.length, "feature")}, least squares gets ${n(heldOut(optimum.scores))}.`,
      task: "Keep only PM2.5’s own past among the features.",
      point: ["features", "edit"],
      isDone: ({ problem }) => problem.features.join() === problem.target,
      solution: { problem: { features: ["pm25"] } },
      outcome: (now, before) =>
        `The model is now only ⟦${formatPercent(gain(now))}⟧ better than no model at all.${otherExamples(now, before)} So always set a score beside the naive guess’s on the same examples.`,
    },
    {
      title: "Further ahead",
      setup: { runs, view: { editing: true } },
      text: (facts) =>
        `At ${counted(facts.problem.forecast?.horizon ?? 0, "hour")} ahead, the model beats the naive guess by ${formatPercent(gain(facts))}.`,
      guess: {
        question: "Further ahead, will its lead shrink or grow?",
        options: ["Shrink", "Grow"],
        answer: () => 1,
      },
      task: "Set the horizon to 6 hours.",
      point: ["horizon", "edit"],
      isDone: ({ problem }) => problem.forecast?.horizon === 6,
      solution: { problem: { forecast: { lags: 9, horizon: 6, acrossGaps: false } } },
      outcome: ({ optimum, naive }, before) =>
        `The model’s RMSE worsens from ${n(heldOut(before.optimum.scores))} to ${n(heldOut(optimum.scores))}, but the naive guess’s worsens more, to ⟦${n(heldOut(naive))}⟧. The harder forecast is the more useful one.`,
    },
  ],
};
