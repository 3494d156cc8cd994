import { counted, formatPercent } from "../../math/format";
import type { SetScores } from "../../problem/model";
import type { ModelSettings } from "../../training/models/model";
import type { Change, Facts, Lesson } from "../lesson";
import { heldOut, n, playing, run } from "../phrases";

const layerOf = (units: number, activation: "relu" | "tanh" = "relu"): ModelSettings => ({
  kind: "network",
  hidden: [units],
  activation,
});

const bills: Change = {
  problem: { features: ["bill_length_mm", "bill_depth_mm"] },
  view: { editing: true, picture: "predictions" },
};
const adam = (rate: number, epochs: number): Change["runs"] => [
  run("adam", rate, epochs, { init: "random", batch: 32 }),
];

const logLoss = ({ validation }: SetScores): number => validation?.logLoss ?? NaN;
const accuracy = ({ validation }: SetScores): string => formatPercent(validation?.accuracy ?? NaN);
const scoresOf = ({ runs: [{ snapshot }] }: Facts): SetScores => snapshot.scores;
const beatsTheLine = (facts: Facts): boolean =>
  logLoss(scoresOf(facts)) < 0.7 * logLoss(facts.optimum.scores);
const hiddenOf = ({ shape }: Facts): number[] => shape?.slice(1, -1) ?? [];

const besideTheLine = (facts: Facts): string =>
  `On new penguins its log loss is ⟦${n(logLoss(scoresOf(facts)), 2)}⟧ against the line’s ${n(logLoss(facts.optimum.scores), 2)}`;

export const network: Lesson = {
  id: "network",
  title: "A hidden layer",
  summary: "Where a network helps, and where a line is enough.",
  data: "penguins",
  steps: [
    {
      title: "No line will do",
      setup: { ...bills, runs: [run("adam", 0.05, 300, { suggested: ["rate", "batch", "start"] })] },
      text: ({ optimum }) =>
        `Go by the bill alone, and Chinstraps have other penguins on two sides. Logistic regression’s straight boundary gets ${accuracy(optimum.scores)} of new penguins right.`,
      guess: {
        question: "Will a hidden layer do better on new penguins?",
        options: ["Yes", "No, it will only memorise"],
        answer: () => 0,
      },
      task: "Set the model to Network.",
      point: ["model", "edit"],
      free: ["model", "rate-0", "method-0", "beta-0", "start-0"],
      isDone: (facts) => facts.shape !== null && beatsTheLine(facts),
      hint: ({ shape }) =>
        shape !== null && "This one does not clearly beat the line. Try 16 units, and see the run’s card.",
      solution: { model: layerOf(16), runs: adam(0.01, 300) },
      outcome: (facts) =>
        `The boundary bends round them. ${besideTheLine(facts)}, and it gets ${accuracy(scoresOf(facts))} right. A large network can still overfit, so next we try the smallest.`,
    },
    {
      title: "What a unit does",
      setup: { ...bills, model: layerOf(1, "tanh"), runs: adam(0.03, 300), display: { tab: "weights" } },
      text: "Each hidden unit measures which side of one straight line a penguin is on. This network has only one, so its boundary is straight again.",
      guess: {
        question: "What can it draw with two?",
        options: ["Still a line", "A corner", "A circle"],
        answer: () => 1,
      },
      task: "Set Units to 2.",
      point: ["units", "edit"],
      free: ["model", "rate-0"],
      isDone: (facts) => hiddenOf(facts).join() === "2" && beatsTheLine(facts),
      hint: (facts) =>
        hiddenOf(facts).join() === "2"
          ? "These two have not found their lines. Try another rate."
          : hiddenOf(facts).join() !== "1" && "Keep to one layer of two units.",
      solution: { model: layerOf(2, "tanh") },
      outcome: (facts) =>
        `Two lines make a corner, and that is all these penguins need. ${besideTheLine(facts)}. The network’s diagram shows each unit’s line.`,
    },
    {
      title: "Where a line is enough",
      data: "london",
      setup: { model: layerOf(16), runs: adam(0.001, 60), display: { logTime: false }, view: { cursor: 0 } },
      text: ({ weightNames, optimum }) =>
        `London’s PM2.5, an hour ahead. This network has ${counted(weightNames.length, "weight")}, and the linear model ${n(optimum.weights.length)}.`,
      guess: {
        question: "Which will do better on new hours?",
        options: ["The network", "The line"],
        answer: (facts) => Number(heldOut(scoresOf(facts)) >= heldOut(facts.optimum.scores)),
      },
      task: "Press play, and watch the faint validation curve.",
      ...playing,
      outcome: (facts) => {
        const [own, line] = [scoresOf(facts), facts.optimum.scores];
        return `The network fits the training hours better: RMSE ${n(own.train?.rmse)} against ${n(line.train?.rmse)}. On new hours it scores ⟦${n(heldOut(own))}⟧, and the line ⟦${n(heldOut(line))}⟧. The next hour is much like the last, so there is little to bend round. Try a line first.`;
      },
    },
  ],
};
