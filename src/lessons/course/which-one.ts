import { sum } from "d3-array";
import { counted, formatPercent } from "../../math/format";
import { WHICH_ONE } from "../../problem/problem";
import { chosenOf, confusionOf } from "../../training/targets/outcomes";
import type { Facts, Lesson } from "../lesson";
import { n, run } from "../phrases";

const SPECIES = 3;
const [ADELIE, CHINSTRAP, GENTOO] = [0, 1, 2];

const accuracyOf = ({ runs: [{ snapshot }] }: Facts): string =>
  formatPercent(snapshot.scores.validation?.accuracy ?? NaN);

/** As the Errors tab counts them. */
const confusionIn = ({ runs: [{ snapshot }], examples }: Facts): number[][] =>
  confusionOf(chosenOf(snapshot.predictions, SPECIES), examples?.actual ?? new Float64Array(), SPECIES);

const mixUps = (counts: number[][], a: number, b: number): number => counts[a][b] + counts[b][a];

export const whichOne: Lesson = {
  id: "which-one",
  title: "Which one?",
  summary: "Tell three species apart with softmax, and read a confusion matrix.",
  data: "penguins",
  steps: [
    {
      title: "A score for each species",
      setup: {
        runs: [run("gd", 1, 500, { suggested: ["rate"] })],
        view: { editing: true, picture: "predictions" },
      },
      text: "This model has three weights, and says only Chinstrap or not. To name the species, it needs a weighted sum z for each one. Softmax turns those into probabilities that add up to 1.",
      formulas: ["pₖ = exp(zₖ) / Σ exp(z)", "loss = −ln p(the right species)"],
      guess: {
        question: "What shape will the borders between the species have?",
        options: ["Straight", "Curved", "Circles"],
        answer: () => 0,
      },
      task: "Set the question to “Which one?”.",
      point: ["question", "edit"],
      free: ["positive", "classes", "rate-0"],
      isDone: ({ target, runs }) => target.kind === "which-one" && !runs[0].snapshot.diverged,
      solution: { problem: WHICH_ONE },
      outcome: (facts) =>
        `With ${counted(facts.weightNames.length, "weight")}, it names ⟦${accuracyOf(facts)}⟧ of ${counted(facts.counts.validation ?? 0, "new penguin")} rightly. The highest sum wins, so each border is where two sums are equal: a straight line.`,
    },
    {
      title: "Which are confused?",
      setup: {
        problem: { ...WHICH_ONE, features: ["bill_depth_mm", "flipper_length_mm"] },
        runs: [run("gd", 1, 500)],
        display: { set: "validation" },
        view: { picture: "predictions" },
      },
      studies: ["examples"],
      text: (facts) =>
        `Now it has the bill’s depth in place of its length, and gets ⟦${accuracyOf(facts)}⟧ right. One figure cannot say which species it gets wrong.`,
      guess: {
        question: "Which two does it confuse most?",
        options: ["Adelie and Chinstrap", "Adelie and Gentoo", "Chinstrap and Gentoo"],
        answer: (_, before) => {
          const counts = confusionIn(before);
          const pairs = [
            mixUps(counts, ADELIE, CHINSTRAP),
            mixUps(counts, ADELIE, GENTOO),
            mixUps(counts, CHINSTRAP, GENTOO),
          ];
          return pairs.indexOf(Math.max(...pairs));
        },
      },
      task: "Open the Errors tab, below the charts.",
      point: ["tab-errors"],
      free: [],
      isDone: ({ display, examples }) => display.tab === "errors" && examples?.set === "validation",
      hint: ({ examples }) =>
        examples?.set !== "validation" && "Switch the examples shown back to Validation.",
      solution: { display: { tab: "errors", set: "validation" } },
      outcome: (_, before) => {
        const counts = confusionIn(before);
        const caught = (k: number): string => `${n(counts[k][k])} of ${n(sum(counts[k]))}`;
        return `Each row of the confusion matrix is one species, and its diagonal holds the right answers. It finds ${caught(GENTOO)} Gentoos, but only ⟦${caught(CHINSTRAP)}⟧ Chinstraps. They lie among the Adelies, so more training cannot help. A better feature can.`;
      },
    },
  ],
};
