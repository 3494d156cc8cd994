import type { Change, Facts, Lesson } from "../lesson";
import { heldOut, n, playing, run, verdictOf } from "../phrases";

const scarce: Change = {
  problem: { holdout: 0.95 },
  forecast: { lags: 24 },
};
const patient = [run("gd", 0.005, 20_000)];
const errorOf = ({ runs: [gd] }: Facts): number => heldOut(gd.snapshot.scores);
const trainingError = ({ runs: [gd] }: Facts): string => n(gd.snapshot.scores.train?.rmse);

export const overfitting: Lesson = {
  id: "overfitting",
  title: "Diverging is not overfitting",
  summary: "Two ways for a loss to rise, with different cures.",
  data: "london",
  steps: [
    {
      title: "Diverging",
      setup: { ...scarce, runs: [run("gd", 0.02, 300)] },
      text: "The loss is shooting up. It is tempting to call that overfitting, but look at which loss: the bold training curve rises along with the faint validation one.",
      task: "Lower the rate until the loss falls.",
      point: ["rate-0"],
      free: ["rate-0"],
      isDone: ({ runs: [gd] }) => verdictOf(gd) !== "diverged" && gd.curve.final < gd.curve.start / 2,
      hint: ({ runs: [gd] }) =>
        verdictOf(gd) !== "diverged" && "It no longer diverges, but it hardly learns. Try another rate.",
      solution: { runs: [run("gd", 0.005, 300)] },
      outcome: ({ limit }) =>
        `Cured, with the same model and the same data. A rising ⟦training⟧ loss means the steps are too long: here, any rate above ${n(limit)}.`,
    },
    {
      title: "Overfitting",
      setup: { ...scarce, runs: patient, view: { cursor: 0 } },
      text: ({ counts, inputs, runs: [gd] }) =>
        `Now a safe rate and ${n(gd.curve.total)} epochs. But there are only ${n(counts.train)} training examples for ${n(inputs.length)} features.`,
      guess: {
        question: "What will the validation loss do?",
        options: ["Keep falling", "Level off", "Fall, then rise"],
        answer: () => 2,
      },
      task: "Press play, and watch the two curves part.",
      ...playing,
      outcome: ({ runs: [{ snapshot }], optimum }) =>
        `Training RMSE is ${n(snapshot.scores.train?.rmse)} and validation RMSE ⟦${n(snapshot.scores.validation?.rmse)}⟧. Descent is doing its job, and memorising noise. It is heading for the exact solution, whose ${n(heldOut(optimum.scores), 4)} is under the title.`,
    },
    {
      title: "What L2 does",
      setup: { ...scarce, runs: patient, display: { tab: "models" } },
      inTabs: true,
      text: "A lower rate would only overfit more slowly. L2 charges for large weights, which memorising needs. This chart tries a range of penalties.",
      task: "Choose a point near the bottom of the cross-validation curve.",
      point: ["ridge"],
      free: ["l2"],
      isDone: (now, before) => errorOf(now) < 0.7 * errorOf(before),
      hint: (now) =>
        now.objective.l2 > 0 &&
        (verdictOf(now.runs[0]) === "diverged"
          ? "That is so strong that the run diverges at this rate. Go lower."
          : `With L2 = ${n(now.objective.l2)}, validation RMSE is ${n(errorOf(now))}. Try another point.`),
      solution: { objective: { l2: 0.1 } },
      outcome: (now, before) =>
        `With L2 = ${n(now.objective.l2)}, training RMSE worsens from ${trainingError(before)} to ${trainingError(now)}, and validation RMSE improves from ${n(errorOf(before))} to ⟦${n(errorOf(now))}⟧. The naive guess’s ${n(heldOut(now.naive))} is still better: L2 limits the harm of too few examples, but does not remove it.`,
    },
  ],
};
