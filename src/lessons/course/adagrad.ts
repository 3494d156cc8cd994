import { least } from "d3-array";
import { runName } from "../../experiment/names";
import { roundTo } from "../../math/format";
import type { Facts, Lesson } from "../lesson";
import { isTuned, n, rateOf, run, verdictOf } from "../phrases";

const problem = { scaling: "none" } as const;
const tuned = [run("gd", "auto", 1000), run("adagrad", "auto", 1000)];
const leader = ({ runs }: Facts): Facts["runs"][number] => least(runs, ({ curve }) => curve.final) ?? runs[0];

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
      isDone: ({ runs: [gd, ada] }) => ada.curve.final < gd.curve.final && verdictOf(gd) !== "diverged",
      solution: { runs: [{}, run("adagrad", 0.01, 1000)] },
      outcome: ({ runs: [, ada], limit }) =>
        `That is ⟦${n(roundTo(rateOf(ada) / (limit ?? NaN), 2))} times⟧ the rate that would wreck batch GD. Adagrad divides each weight’s step by that weight’s own past gradients, so each weight gets a rate of its own. That helps, though its card shows that raw features still slow it.`,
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
        answer: (facts) => facts.runs.indexOf(leader(facts)),
      },
      task: "Press play.",
      point: ["play"],
      isDone: ({ cursor }) => cursor === null,
      solution: { view: { cursor: null, playing: false } },
      outcome: (facts) =>
        `⟦${runName(leader(facts), facts.runs)}⟧ wins. Final losses: ${facts.runs.map((each) => `${runName(each, facts.runs)} ${n(each.curve.final)}`).join(", ")}.`,
    },
  ],
};
