import { counted } from "../../math/format";
import type { Facts, Lesson } from "../lesson";
import { leader, n, rateOf, run } from "../phrases";

const runs = [run("gd", 0.001, 20), run("gd", 0.001, 20, { batch: 32 }), run("gd", 0.001, 20, { batch: 1 })];

const gap = ({ runs: [single], optimum }: Facts): number => single.curve.final - optimum.loss;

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
        answer: (facts) => leader(facts, ({ snapshot }) => snapshot.loss).id,
      },
      task: "Step forward to the end of the first epoch.",
      point: ["step"],
      free: ["cursor"],
      isDone: ({ cursor }) => cursor === 1,
      hint: ({ cursor }) => cursor !== 0 && "That is past it. Go back to epoch 1.",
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
      text: "Is that a fair race? Here each run gets about the same number of updates, which takes very different numbers of epochs.",
      task: "In the loss chart’s ⋯ menu, switch from Epochs to Updates.",
      point: ["unit", "loss-menu"],
      free: [],
      isDone: ({ display }) => display.unit === "updates",
      solution: { display: { unit: "updates" } },
      outcome: ({ counts, runs: [full, , single] }) =>
        `Update for update, they nearly coincide: on average, a small batch points the same way as the whole. Batch GD ends a little lower (${n(full.curve.final)} against ${n(single.curve.final)}), for ⟦${n(counts.train)} times⟧ the arithmetic.`,
    },
    {
      title: "The price is noise",
      setup: { runs: [run("gd", 0.001, 40, { batch: 1 })], display: { gap: true } },
      text: "The chart now shows how far the loss is above the best. Each example pulls its own way, so the stochastic run never comes to rest.",
      task: "Calm it down with the remedy on the run’s card.",
      point: ["status-0"],
      free: ["rate-0", "epochs-0", "decay-0"],
      isDone: (now, before) => gap(now) < gap(before) / 5,
      hint: (now, before) =>
        gap(now) !== gap(before) &&
        `Not yet: the gap was ${n(gap(before), 2)}. Get it below ${n(gap(before) / 5, 2)}.`,
      solution: { runs: [{ stages: [{ rate: 0.001, epochs: 80, decay: { kind: "cosine", floor: 0 } }] }] },
      outcome: (now, before) =>
        `The gap at the end falls from ${n(gap(before), 2)} to ⟦${n(gap(now), 2)}⟧. Short steps jitter less, and a decaying rate takes long ones to get there and short ones to settle.`,
    },
  ],
};
