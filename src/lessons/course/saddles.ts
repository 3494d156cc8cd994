import { parametersOf } from "../../training/optimizers";
import type { RaceFacts, SurfaceLesson } from "../lesson";
import { n, placeOf, run, verdictOf } from "../phrases";

const view = { picture: "landscape" } as const;
const init = [1.8, 1];
const descent = run("gd", 0.02, 300, { init });

const ballsBeta = ({ runs: [, ball] }: RaceFacts): number => parametersOf(ball).momentum;

export const saddles: SurfaceLesson = {
  id: "saddles",
  title: "Saddles and local minima",
  summary: "Two places where the slope is zero, and the run is not at the bottom.",
  data: "saddle",
  steps: [
    {
      title: "A saddle",
      setup: { runs: [run("gd", 0.02, 300, { init: [-1.7, 0] })], view },
      text: ({ runs: [gd] }) =>
        `This run starts exactly on a ridge, and follows it down to ${placeOf(gd)}. There the slope is zero, so it stops, at height ${n(gd.curve.final)}. But the ground falls away on both sides: this is a saddle.`,
      guess: {
        question: "How far off the ridge must it start, to get away?",
        options: ["A tiny way", "Halfway to a minimum"],
        answer: () => 0,
      },
      task: "Drag Start a little up or down on the map.",
      point: ["landscape"],
      free: ["start-0"],
      isDone: ({ runs: [gd] }) => verdictOf(gd) === "lowest",
      solution: { runs: [{ init: [-1.7, 0.001] }] },
      outcome: ({ runs: [gd] }) =>
        `It reaches the minimum at ⟦${placeOf(gd)}⟧. Even 0.001 off the ridge is enough, because every step widens the gap. The nearer the ridge it starts, the longer it waits by the saddle. So a saddle slows descent, but seldom stops it.`,
    },
    {
      title: "A local minimum",
      data: "wells",
      setup: { runs: [descent], view },
      text: ({ runs: [gd] }) =>
        `This run stops at ${placeOf(gd)}, though the left well is deeper. Here the ground rises on every side, so a small push would not help.`,
      guess: {
        question: "From how much of the map would it find the deeper well?",
        options: ["Hardly any", "About half", "Nearly all"],
        answer: () => 1,
      },
      task: "Turn on “Where would it end?”.",
      point: ["endings"],
      free: [],
      isDone: ({ display }) => display.endings === true,
      solution: { display: { endings: true } },
      outcome:
        "Each start is coloured by the well that it leads to. The ridge between the wells splits the map about in half. Descent feels only the slope under it, so ⟦the start decides⟧. One cure is to try several starts, and keep the best.",
    },
    {
      title: "Rolling through",
      data: "wells",
      setup: { runs: [descent, run("momentum", 0.02, 300, { init, parameters: { momentum: 0.5 } })], view },
      text: (facts) =>
        `Another cure is speed. With β = ${ballsBeta(facts)}, Momentum stops in the same well as plain GD.`,
      task: "Raise β until it ends in the deeper well.",
      point: ["beta-1"],
      free: ["beta-1"],
      isDone: ({ runs: [, ball] }) => verdictOf(ball) === "lowest",
      hint: (now, before) =>
        ballsBeta(now) !== ballsBeta(before) &&
        (ballsBeta(now) > 0.9
          ? "Too much: it rolls back, or is still swinging at the end."
          : "It does not get over the ridge. Go higher."),
      solution: { runs: [{}, { parameters: { momentum: 0.9 } }] },
      outcome: ({ runs: [gd, ball] }) =>
        `It rolls over the ridge, and ends at height ⟦${n(ball.curve.final)}⟧ against plain GD’s ${n(gd.curve.final)}. That is partly luck: momentum does not know which well is deeper, and can roll out of the better one too.`,
    },
  ],
};
