import { counted } from "../../math/format";
import type { Change, Facts, Lesson } from "../lesson";
import { heldOut, n, run } from "../phrases";

const WILD = 8;
const FEW = 15;

const curveOf = (degree: number): Change => ({
  problem: { degree, trainingSize: FEW, seed: 1 },
  runs: [run("momentum", 0.04, 20_000, { suggested: ["rate"] })],
  view: { editing: true, picture: "predictions" },
});

// Descent nears the wildest curves only slowly, so the figures are those of the exact fit.
const trained = ({ optimum }: Facts): number => optimum.scores.train?.rmse ?? NaN;
const unseen = ({ optimum }: Facts): number => heldOut(optimum.scores);
/** In °C: about what a straight line misses by on these few days. */
const TAME = 5;

export const curves: Lesson = {
  id: "curves",
  title: "A curve that fits too well",
  summary: "Raise the degree until it goes wrong, then cure it in two ways.",
  data: "seattle",
  steps: [
    {
      title: "More bends",
      setup: curveOf(2),
      text: (facts) =>
        `A curve of degree ${facts.problem.degree}, fitted to only ${counted(facts.counts.train, "day")} in Seattle. The exact fit, drawn dotted, misses those by ${n(trained(facts))} °C, and new days by ${n(unseen(facts))} °C.`,
      guess: {
        question: "With many more bends, which days will it fit better?",
        options: ["Both kinds", "Only its own", "Neither"],
        answer: (now, before) => (trained(now) > trained(before) ? 2 : Number(unseen(now) > unseen(before))),
      },
      task: `Set the degree to ${WILD}.`,
      point: ["degree", "model", "edit"],
      free: ["degree", "rate-0"],
      isDone: ({ problem }) => problem.degree >= 6,
      hint: (now, before) =>
        now.problem.degree !== before.problem.degree &&
        `At degree ${now.problem.degree} it misses new days by ${n(unseen(now))} °C. Go higher.`,
      solution: { problem: { degree: WILD } },
      outcome: (now) =>
        `At degree ${now.problem.degree}, the exact fit misses its own days by only ${n(trained(now))} °C, and new days by ⟦${n(unseen(now))} °C⟧. It chases its few dots, and flies off where there are none.`,
    },
    {
      title: "More days",
      setup: curveOf(WILD),
      text: (facts) =>
        `The first cure is more data. The degree stays at ${facts.problem.degree}. On ${counted(facts.counts.train, "day")}, the training RMSE is ${n(trained(facts))} °C.`,
      guess: {
        question: "With hundreds of days, what will the training RMSE do?",
        options: ["Fall", "Rise"],
        answer: (now, before) => Number(trained(now) > trained(before)),
      },
      task: "Set “Training examples” to 300.",
      point: ["training-size", "edit"],
      free: ["trainingSize", "rate-0"],
      isDone: (facts) => facts.counts.train >= 200 && unseen(facts) < TAME,
      hint: (now, before) =>
        now.counts.train !== before.counts.train &&
        `With ${counted(now.counts.train, "day")} it misses new days by ${n(unseen(now))} °C. Give it more.`,
      solution: { problem: { trainingSize: 300 } },
      outcome: (now, before) =>
        `It cannot memorise ${counted(now.counts.train, "day")}, so the training RMSE rises to ${n(trained(now))} °C. On the same new days, the RMSE falls from ${n(unseen(before))} to ⟦${n(unseen(now))} °C⟧.`,
    },
    {
      title: "A price on bending",
      setup: curveOf(WILD),
      text: ({ counts }) =>
        `Back to ${counted(counts.train, "day")}, and no more to be had. Wild swings need large weights, and an L2 penalty charges for those.`,
      guess: {
        question: "How much penalty is best?",
        options: ["None", "Some", "As much as possible"],
        answer: () => 1,
      },
      task: "Raise the L2 penalty until the dotted curve calms down.",
      point: ["l2", "edit"],
      free: ["l2", "rate-0"],
      isDone: (facts) => unseen(facts) < TAME,
      hint: (now) =>
        now.objective.l2 > 0 &&
        `It misses new days by ${n(unseen(now))} °C. ${now.objective.l2 > 0.1 ? "That is too much: it flattens the curve." : "Go higher."}`,
      solution: { objective: { l2: 0.1 } },
      outcome: (now, before) =>
        `With L2 = ${n(now.objective.l2)}, the RMSE on new days falls from ${n(unseen(before))} to ⟦${n(unseen(now))} °C⟧. Far more would flatten the curve to the mean, which misses by ${n(heldOut(now.naive))} °C.`,
    },
  ],
};
