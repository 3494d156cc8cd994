import { counted } from "../../math/format";
import type { Lesson } from "../lesson";
import { n, rateOf, run, verdictOf } from "../phrases";

const runs = [run("gd", 0.001, 20), run("gd", 0.001, 20, { batch: 32 }), run("gd", 0.001, 20, { batch: 1 })];

export const batches: Lesson = {
  id: "batches",
  title: "Batch, stochastic and mini-batch",
  summary: "Who wins depends on what you count.",
  data: "london",
  steps: [
    {
      title: "By epochs",
      setup: { runs, view: { cursor: 0 } },
      text: ({ counts, runs: [full, mini] }) =>
        `Three runs at rate ${n(rateOf(full))}. Before each update, batch GD looks at all ${n(counts.train)} examples, mini-batch at ${mini.batch}, and stochastic at just one.`,
      guess: {
        question: "Which is ahead after one pass through the data?",
        options: ["Batch", "Mini-batch", "Stochastic"],
        answer: () => 2,
      },
      task: "Step forward to the end of the first epoch.",
      point: ["step"],
      isDone: ({ cursor }) => cursor === 1,
      solution: { view: { cursor: 1 } },
      outcome: ({ runs: [full, mini, single] }) =>
        `Losses: batch ${n(full.snapshot.loss)}, mini-batch ${n(mini.snapshot.loss)}, stochastic ⟦${n(single.snapshot.loss)}⟧. In the time that batch GD makes ${counted(full.curve.updatesPerEpoch, "update")}, stochastic makes ${counted(single.curve.updatesPerEpoch, "update")}.`,
    },
    {
      title: "By updates",
      setup: {
        runs: [
          run("gd", 0.001, 20_000),
          run("gd", 0.001, 120, { batch: 32 }),
          run("gd", 0.001, 4, { batch: 1 }),
        ],
        display: { logTime: true },
      },
      text: "Is that a fair race? Here each run gets about the same number of updates, which takes very different numbers of epochs. Each curve starts where its first epoch ends.",
      task: "Switch the loss chart from Epochs to Updates.",
      point: ["unit", "loss-menu"],
      isDone: ({ display }) => display.unit === "updates",
      solution: { display: { unit: "updates" } },
      outcome: ({ counts, runs: [full, , single] }) =>
        `Update for update, they nearly coincide: a small batch points almost the same way as the whole. Batch GD ends a little lower (${n(full.curve.final)} against ${n(single.curve.final)}), for ⟦${n(counts.train)} times⟧ the arithmetic.`,
    },
    {
      title: "The price is noise",
      setup: { runs: [run("gd", 0.001, 40, { batch: 1 })], display: { gap: true } },
      text: "The chart now shows how far the loss is above the best. Each example pulls its own way, so the stochastic run never comes to rest.",
      task: "Use the remedy on the run’s card.",
      point: ["status-0"],
      isDone: ({ runs: [single] }) =>
        single.stages[0].decay !== undefined && verdictOf(single) !== "bouncing",
      solution: { runs: [{ stages: [{ rate: 0.001, epochs: 80, decay: { kind: "cosine", floor: 0 } }] }] },
      outcome: ({ runs: [single], optimum }) =>
        `Long steps to get there, short ones to settle: the gap ends at ⟦${n(single.curve.final - optimum.loss, 2)}⟧.`,
    },
  ],
};
