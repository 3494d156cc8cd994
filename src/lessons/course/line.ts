import { counted } from "../../math/format";
import { inOriginalUnits } from "../../problem/model";
import type { Change, Lesson } from "../lesson";
import { n, playing, rateOf, run } from "../phrases";

const setup: Change = {
  problem: { scaling: "none" },
  objective: { reduction: "half-mean" },
  runs: [run("gd", 0.01, 2000, { init: "random" })],
  display: { set: "train", plot: "line" },
  view: { picture: "predictions" },
};

export const line: Lesson = {
  id: "line",
  title: "A line through the weather",
  summary: "The hypothesis, the cost and the update, one at a time.",
  data: "seattle",
  steps: [
    {
      title: "A guess, and its cost",
      setup: { ...setup, view: { ...setup.view, cursor: 0 } },
      text: ({ runs: [{ snapshot }], counts }) =>
        `Each dot is a day in Seattle: its low x and its high y. Our hypothesis is a straight line, and it starts at random, with θ₀ = ${n(snapshot.model.intercept, 2)} and θ₁ = ${n(snapshot.model.weights[0], 2)}. The cost J says how badly it misses the m = ${n(counts.train)} training days.`,
      formulas: ["h(x) = θ₀ + θ₁·x", "J = 1/(2m) · Σ (h(x) − y)²"],
      task: "Take one step forward, and watch the blue line.",
      point: ["step"],
      free: ["cursor"],
      isDone: ({ cursor }) => cursor !== 0,
      solution: { view: { cursor: 1 } },
      outcome: ({ runs: [{ curve, snapshot }] }) =>
        `After ${counted(snapshot.epoch, "step")}, J has gone from ⟦${n(curve.start)}⟧ to ⟦${n(snapshot.loss)}⟧. How did it know which way to turn?`,
    },
    {
      title: "Which way is down?",
      setup: { ...setup, view: { ...setup.view, cursor: 1 } },
      text: ({ runs: [gd] }) =>
        `The two partial derivatives say how J changes with each θ. Every epoch, both θs step the other way, by the learning rate α = ${n(rateOf(gd))}.`,
      formulas: ["∂J/∂θ₀ = 1/m · Σ (h(x) − y)", "∂J/∂θ₁ = 1/m · Σ (h(x) − y)·x", "θ ← θ − α · ∂J/∂θ"],
      guess: {
        question: "The first step did most of the work. Will the rest be as quick?",
        options: ["A few more steps", "Hundreds more"],
        answer: () => 1,
      },
      task: "Press play, and watch the line settle on the dotted one.",
      ...playing,
      outcome: ({ runs: [{ curve, snapshot }], optimum, inputs }) => {
        const exact = inOriginalUnits(optimum.weights, inputs);
        return `The slope swung at once, but the intercept crept: J took ${counted(curve.arrival?.epoch ?? curve.epoch, "epoch")} to reach the finish line. After ${n(snapshot.epoch)}, the line is ⟦${n(snapshot.model.intercept)} + ${n(snapshot.model.weights[0])}·x⟧. Solving by algebra gives ${n(exact.intercept)} + ${n(exact.weights[0])}·x.`;
      },
    },
    {
      title: "Days it has never seen",
      setup: { ...setup, display: { ...setup.display, plot: "scatter" } },
      text: ({ problem, counts }) =>
        `We kept ${n(100 * problem.holdout)}% of the days (${n(counts.validation)}) out of training. The chart now sets each prediction against the actual high; a perfect one lies on the diagonal.`,
      task: "In that chart’s ⋯ menu, switch from Training to Validation.",
      point: ["set", "predictions-menu"],
      free: [],
      isDone: ({ display }) => display.set === "validation",
      solution: { display: { set: "validation" } },
      outcome: ({ runs: [{ snapshot }], naive }) =>
        `A typical miss is ⟦${n(snapshot.scores.validation?.rmse)} °C⟧ on new days and ${n(snapshot.scores.train?.rmse)} °C on training days: a line is too simple to memorise anything. Always guessing the mean would miss by ${n(naive.validation?.rmse)} °C.`,
    },
  ],
};
