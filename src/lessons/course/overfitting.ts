import type { Change, Lesson } from "../lesson";
import { heldOut, n, run, verdictOf } from "../phrases";

const scarce: Change = {
  problem: { holdout: 0.95, forecast: { lags: 24, horizon: 1, acrossGaps: false } },
  display: { logTime: true },
};
const patient = [run("gd", 0.005, 20_000)];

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
      task: "Lower the rate until it stops diverging.",
      point: ["rate-0"],
      isDone: ({ runs: [gd] }) => verdictOf(gd) !== "diverged",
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
      point: ["play"],
      isDone: ({ cursor }) => cursor === null,
      solution: { view: { cursor: null, playing: false } },
      outcome: ({ runs: [{ snapshot }] }) =>
        `Training RMSE is ${n(snapshot.scores.train?.rmse)} and validation RMSE ⟦${n(snapshot.scores.validation?.rmse)}⟧. Descent is working perfectly, at memorising noise.`,
    },
    {
      title: "What L2 does",
      setup: { ...scarce, runs: patient, display: { ...scarce.display, tab: "models" } },
      inTabs: true,
      text: "A lower rate would only overfit more slowly. L2 charges for large weights, which memorising needs. This chart tries a range of penalties.",
      task: "Click the lowest point of the validation curve.",
      point: ["ridge"],
      isDone: ({ objective, runs: [now] }, { runs: [before] }) =>
        objective.l2 > 0 && heldOut(now.snapshot.scores) < 0.75 * heldOut(before.snapshot.scores),
      solution: { objective: { l2: 0.1 } },
      outcome: (
        {
          objective,
          naive,
          runs: [
            {
              snapshot: { scores },
            },
          ],
        },
        { runs: [{ snapshot: before }] },
      ) =>
        `With L2 = ${n(objective.l2)}, training RMSE worsens from ${n(before.scores.train?.rmse)} to ${n(scores.train?.rmse)}, and validation RMSE improves from ${n(before.scores.validation?.rmse)} to ⟦${n(scores.validation?.rmse)}⟧. To beat the naive guess’s ${n(heldOut(naive))}, it would need more data.`,
    },
  ],
};
