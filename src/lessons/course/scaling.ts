import { counted, roundDown, roundTo } from "../../math/format";
import type { Facts, Lesson } from "../lesson";
import { n, rateOf, run } from "../phrases";

const view = { picture: "landscape" } as const;

/** The share of the way from the first loss to the best that the run has gone. */
const way = ({ runs: [{ curve }], optimum }: Facts): number =>
  (curve.start - curve.final) / (curve.start - optimum.loss);
/** Rounded down, so that only the very bottom is 100%. */
const percent = (share: number): string => `${n(roundDown(100 * share, 3))}%`;
const NEARLY = 0.98;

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
        `The landscape is the loss for every intercept and slope. It is ${n(roundTo(condition, 2))} times more curved across the valley than along it. The run drops in quickly, then creeps.`,
      task: "Hurry it along: raise the rate until the path zigzags.",
      point: ["rate-0"],
      free: ["rate-0"],
      isDone: ({ runs: [gd], limit }) =>
        rateOf(gd) > 0.7 * (limit ?? NaN) && rateOf(gd) < 1.2 * (limit ?? NaN),
      hint: ({ runs: [gd], limit }) =>
        rateOf(gd) > (limit ?? NaN) &&
        "Too far: it flies out of the valley. Stop just short of the hatching.",
      solution: { runs: [run("gd", 0.01, 100)] },
      outcome: ({ limit }) =>
        `The steep walls cap the rate at ⟦${n(limit)}⟧, and the gentle floor needs far more. No rate suits both.`,
    },
    {
      title: "A bowl",
      setup: { problem: { scaling: "none" }, runs: [run("gd", 0.001, 100)], view },
      text: "Standardising subtracts the feature’s mean and divides by its spread. The best line stays exactly the same line.",
      task: "Turn on “Standardise”.",
      point: ["standardise"],
      free: ["scaling", "rate-0"],
      isDone: ({ problem }) => problem.scaling === "standard",
      solution: { problem: { scaling: "standard" } },
      outcome: ({ limit, condition }, before) =>
        `The rings are circles (condition number ${n(condition)}), so downhill points straight at the bottom. The cap on the rate has gone from ${n(before.limit)} to ⟦${n(limit)}⟧.`,
    },
    {
      title: "One step",
      setup: { runs: [run("gd", 0.01, 1)], view },
      text: "In a round bowl one rate suits every direction. This run gets a single epoch.",
      task: "Find a rate that lands at the bottom in that one step.",
      point: ["rate-0"],
      free: ["rate-0", "epochs-0"],
      isDone: (facts) => facts.runs[0].curve.total === 1 && way(facts) >= NEARLY,
      hint: ({ runs: [gd], limit }, { runs: [before] }) => {
        if (gd.curve.total !== 1)
          return `That is ${counted(gd.curve.total, "step")}, not one. Undo, and change only the rate.`;
        if (rateOf(gd) === rateOf(before)) return false;
        return rateOf(gd) < (limit ?? NaN) / 2 ? "It falls short. Go higher." : "It overshoots. Go lower.";
      },
      solution: ({ limit }) => ({ runs: [run("gd", roundTo((limit ?? 1) / 2, 3), 1)] }),
      outcome: (facts) =>
        `One step at rate ${n(rateOf(facts.runs[0]))} goes ⟦${percent(way(facts) + 1e-9)}⟧ of the way down. The perfect rate is half the cap: ${n((facts.limit ?? NaN) / 2)}.`,
    },
  ],
};
