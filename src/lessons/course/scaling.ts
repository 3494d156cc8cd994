import { roundTo } from "../../math/format";
import type { Lesson } from "../lesson";
import { n, rateOf, run, verdictOf } from "../phrases";

const view = { picture: "landscape" } as const;

export const scaling: Lesson = {
  id: "scaling",
  title: "Why scaling matters",
  summary: "The same model, in a ravine and in a bowl.",
  data: "seattle",
  steps: [
    {
      title: "A ravine",
      setup: { problem: { scaling: "none" }, runs: [run("gd", 0.004, 100)], view },
      text: ({ condition }) =>
        `This is the loss for every intercept and slope. It is ${n(roundTo(condition, 2))} times more curved across the valley than along it. The run drops in quickly, then creeps.`,
      task: "Hurry it along: raise the rate until the path zigzags.",
      point: ["rate-0"],
      isDone: ({ runs: [gd], limit }) => rateOf(gd) > 0.8 * (limit ?? Infinity),
      solution: { runs: [run("gd", 0.01, 100)] },
      outcome: ({ limit }) =>
        `The steep walls cap the rate at ⟦${n(limit)}⟧, and the gentle floor needs far more. No rate suits both.`,
    },
    {
      title: "A bowl",
      setup: { problem: { scaling: "none" }, runs: [run("gd", 0.01, 100)], view },
      text: "Standardising subtracts the feature’s mean and divides by its spread. The best line stays exactly the same line.",
      task: "Turn on “Standardise”.",
      point: ["standardise"],
      isDone: ({ problem }) => problem.scaling === "standard",
      solution: { problem: { scaling: "standard" } },
      outcome: ({ limit, condition }) =>
        `The rings are circles (condition number ${n(condition)}), so downhill points straight at the bottom. The old rate is now far too timid: it may go up to ⟦${n(limit)}⟧.`,
    },
    {
      title: "One step",
      setup: { runs: [run("gd", 0.01, 1)], view },
      text: "In a round bowl one rate suits every direction. This run gets a single epoch.",
      task: "Find a rate that reaches the bottom in that one step.",
      point: ["rate-0"],
      isDone: ({ runs: [gd] }) => verdictOf(gd) === "converged",
      solution: ({ limit }) => ({ runs: [run("gd", roundTo((limit ?? 1) / 2, 3), 1)] }),
      outcome: ({ runs: [gd], optimum }) =>
        `One step at rate ⟦${n(rateOf(gd))}⟧, and the loss is ${n(gd.curve.final, 4)}, against a best of ${n(optimum.loss, 4)}.`,
    },
  ],
};
