import { runName } from "../../experiment/names";
import { roundTo } from "../../math/format";
import type { Facts, Lesson, RunFacts } from "../lesson";
import { isTuned, leader, n, playing, rateOf, run } from "../phrases";

const problem = { scaling: "none" } as const;
const tuned = [run("gd", "auto", 1000), run("adagrad", "auto", 1000)];
const winner = (facts: Facts): RunFacts => leader(facts, ({ curve }) => curve.final);

export const adagrad: Lesson = {
  id: "adagrad",
  title: "Batch GD against Adagrad",
  summary: "A fair race on raw features, then momentum and Adam.",
  data: "london",
  steps: [
    {
      title: "The same rate is not fair",
      setup: { problem, runs: [run("gd", 1e-6, 1000), run("adagrad", 1e-6, 1000)] },
      text: ({ limit }) =>
        `The features are raw: wind direction runs into the hundreds and CO is tiny. Batch GD cannot go above ${n(limit)}, and down there Adagrad barely moves.`,
      formulas: ["For each weight w, with gradient g:", "s ← s + g²", "w ← w − rate · g / √s"],
      task: "Raise Adagrad’s rate until it ends below batch GD.",
      point: ["rate-1"],
      free: ["rate-1"],
      isDone: ({ runs: [gd, ada] }) => ada.curve.final < gd.curve.final,
      hint: ({ runs: [, ada] }) => rateOf(ada) > 1 && "Even Adagrad can overshoot. Come back down.",
      solution: { runs: [{}, run("adagrad", 0.01, 1000)] },
      outcome: ({ runs: [gd, ada], limit }) =>
        `It ends at ${n(ada.curve.final, 4)} against ${n(gd.curve.final, 4)}, with ⟦${n(roundTo(rateOf(ada) / (limit ?? NaN), 2))} times⟧ the rate that would wreck batch GD. Adagrad divides each weight’s step by that weight’s own past gradients, so each weight gets a rate of its own.`,
    },
    {
      title: "Each at its best",
      setup: {
        problem,
        runs: [run("gd", 1e-6, 1000), run("adagrad", 0.001, 1000)],
        display: { tab: "sweep" },
      },
      inTabs: true,
      text: "To compare optimizers, give each its best rate. Every point here is a whole run. See how narrow batch GD’s best range is, and how wide Adagrad’s.",
      task: "Press “Tune every run”.",
      point: ["tune-all"],
      free: ["rate-0", "rate-1"],
      isDone: ({ runs }) => runs.every(isTuned),
      solution: { runs: tuned },
      outcome: ({ runs: [gd, ada], optimum }) =>
        `Batch GD reaches ${n(gd.curve.final)} and Adagrad ⟦${n(ada.curve.final)}⟧. The best possible is ${n(optimum.loss)}, so there is still a way to go.`,
    },
    {
      title: "Momentum and Adam",
      setup: {
        problem,
        runs: [...tuned, run("momentum", "auto", 1000), run("adam", "auto", 1000)],
        display: { gap: true },
        view: { cursor: 0 },
      },
      text: "Momentum gathers speed along the valley floor. Adam combines it with Adagrad’s trick. All four are tuned.",
      guess: {
        question: "Which ends lowest?",
        options: ["Batch GD", "Adagrad", "Momentum", "Adam"],
        answer: (facts) => winner(facts).id,
      },
      task: "Press play.",
      ...playing,
      outcome: (facts) =>
        `⟦${runName(winner(facts), facts)}⟧ ends lowest. Final losses: ${facts.runs.map((each) => `${runName(each, facts)} ${n(each.curve.final)}`).join(", ")}.`,
    },
  ],
};
