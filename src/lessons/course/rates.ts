import { roundTo } from "../../math/format";
import type { Lesson } from "../lesson";
import { n, rateOf, run, verdictOf } from "../phrases";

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
      task: "Drag the learning rate up until the run converges.",
      point: ["rate-0"],
      isDone: ({ runs: [gd] }) => verdictOf(gd) === "converged",
      solution: { runs: [run("gd", 0.02, 1000)] },
      outcome: "Same data, same epochs, longer steps. So why not go further still?",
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
      task: "Find the lowest rate at which it diverges. The arrow keys move the slider finely.",
      point: ["rate-0"],
      isDone: ({ runs: [gd], limit }) => verdictOf(gd) === "diverged" && rateOf(gd) < 1.25 * (limit ?? 0),
      solution: ({ limit }) => ({ runs: [run("gd", roundTo(1.05 * (limit ?? 1), 3), 1000)] }),
      outcome: ({ runs: [gd] }) =>
        `At ⟦${n(rateOf(gd))}⟧ it diverges, and a hair lower it is at its very best. The edge is a cliff.`,
    },
    {
      title: "The edge can be computed",
      setup: { runs: [run("gd", 0.02, 1000)], display: { tab: "sweep" } },
      inTabs: true,
      text: ({ limit }) =>
        `The loss is a bowl. Its steepest curvature is λ = ${n(2 / (limit ?? NaN))}, and a step longer than 2/λ = ⟦${n(limit)}⟧ lands higher up the far side than it began. That is the shaded part of the slider. This chart tries a whole range of rates.`,
      task: "Press Tune, to search for the best rate.",
      point: ["tune-0"],
      isDone: ({ runs: [gd] }) => gd.stages[0].rate === "auto",
      solution: { runs: [run("gd", "auto", 1000)] },
      outcome: ({ runs: [gd], limit }) =>
        `The best rate is ⟦${n(rateOf(gd))}⟧: ${n((100 * rateOf(gd)) / (limit ?? NaN))}% of the way to the cliff.`,
    },
  ],
};
