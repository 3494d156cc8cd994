import { counted, roundTo } from "../../math/format";
import type { Lesson } from "../lesson";
import { isTuned, n, rateOf, run, verdictOf } from "../phrases";

/** A rate counts as the edge up to this multiple of the limit. */
const NEAR = 1.1;

export const rates: Lesson = {
  id: "rates",
  title: "Too slow, just right, too far",
  summary: "Find the stability limit by hand, then see it.",
  data: "london",
  steps: [
    {
      title: "Too slow",
      setup: { runs: [run("gd", 0.0001, 1000)], view: { hideLimit: true } },
      text: ({ runs: [gd], optimum }) =>
        `At rate ${n(rateOf(gd))}, the loss ends at ${n(gd.curve.final)}. The best possible is ${n(optimum.loss)}, just under the dashed finish line.`,
      task: "Drag the learning rate up until the run crosses the finish line.",
      point: ["rate-0"],
      free: ["rate-0"],
      isDone: ({ runs: [gd] }) => verdictOf(gd) === "converged",
      hint: ({ runs: [gd] }) => verdictOf(gd) === "diverged" && "Too far. Come back down a little.",
      solution: { runs: [run("gd", 0.02, 1000)] },
      outcome: ({ runs: [gd] }) =>
        `Same data, longer steps: at rate ${n(rateOf(gd))} it gets there in ⟦${counted(gd.curve.arrival?.epoch ?? NaN, "epoch")}⟧. So why not go further still?`,
    },
    {
      title: "Too far",
      setup: { runs: [run("gd", 0.02, 1000)], view: { hideLimit: true } },
      text: "Somewhere to the right, the run goes wrong.",
      guess: {
        question: "How will it fail?",
        options: ["A little worse each time", "Fine, then suddenly ruined"],
        answer: () => 1,
      },
      task: "Find the lowest rate at which it diverges. For fine steps, type a rate or use the arrow keys.",
      point: ["rate-0"],
      free: ["rate-0"],
      isDone: ({ runs: [gd], limit }) => verdictOf(gd) === "diverged" && rateOf(gd) <= NEAR * (limit ?? NaN),
      hint: ({ runs: [gd] }, { runs: [before] }) =>
        rateOf(gd) !== rateOf(before) &&
        (verdictOf(gd) === "diverged"
          ? `Too high: it diverges well below ${n(rateOf(gd))}.`
          : `${n(rateOf(gd))} is still safe. Go higher.`),
      solution: ({ limit }) => ({ runs: [run("gd", roundTo(1.05 * (limit ?? 1), 3), 1000)] }),
      outcome: ({ runs: [gd], limit }) =>
        `At ${n(rateOf(gd), 4)} it diverges. The edge is at ⟦${n(limit, 4)}⟧, and just below that the run is at its best. The edge is a cliff.`,
    },
    {
      title: "The edge can be computed",
      setup: { runs: [run("gd", 0.02, 1000)], display: { tab: "sweep" } },
      inTabs: true,
      text: ({ limit }) =>
        `The loss is a bowl. Its steepest curvature is λ = ${n(2 / (limit ?? NaN))}, and at a rate above 2/λ = ⟦${n(limit)}⟧ a step lands higher up the far side than it began. That is the hatched part of the slider. The Rate sweep tab tries a whole range of rates.`,
      task: "Press “Tune every run”, to search for the best rate.",
      point: ["tune-all"],
      free: ["rate-0"],
      isDone: ({ runs: [gd] }) => isTuned(gd),
      hint: ({ runs: [gd] }, { runs: [before] }) =>
        rateOf(gd) !== rateOf(before) && "Tuning also searches between the chart’s points.",
      solution: { runs: [run("gd", "auto", 1000)] },
      outcome: ({ runs: [gd], limit }) =>
        `The best rate is ⟦${n(rateOf(gd))}⟧: ${n((100 * rateOf(gd)) / (limit ?? NaN))}% of the way to the cliff.`,
    },
  ],
};
