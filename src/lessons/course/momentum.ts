import { counted } from "../../math/format";
import { parametersOf } from "../../training/optimizers";
import type { Change, RunFacts, SurfaceLesson } from "../lesson";
import { arrivalOf, n, placeOf, rateOf, run } from "../phrases";

const EPOCHS = 500;
const SOON = 200;
const init = [-9, 1.2];
const view = { picture: "landscape" } as const;

const withBeta = (momentum: number) => ({ parameters: { momentum } });
const betaOf = (ball: RunFacts): number => parametersOf(ball).momentum;
const arrives = (each: RunFacts): boolean => arrivalOf(each) < Infinity;

const race = (rate: number, beta: number): Change => ({
  runs: [run("gd", rate, EPOCHS, { init }), run("momentum", rate, EPOCHS, { init, ...withBeta(beta) })],
  view,
});

export const momentum: SurfaceLesson = {
  id: "momentum",
  title: "Momentum",
  summary: "Gather speed along a ravine, without swinging past the bottom.",
  data: "ravine",
  steps: [
    {
      title: "Gathering speed",
      setup: race(0.02, 0),
      text: "The floor of this ravine slopes gently, so plain GD creeps along it. Momentum keeps a share β of its last step, and adds the new one. At β = 0 it keeps nothing, so the two paths are the same.",
      formulas: ["v ← β·v + g", "w ← w − rate · v"],
      task: "Raise β until Momentum’s card says that it arrives.",
      point: ["beta-1"],
      free: ["beta-1"],
      isDone: ({ runs: [, ball] }) => arrives(ball),
      hint: ({ runs: [, ball] }) =>
        betaOf(ball) > 0 &&
        (betaOf(ball) > 0.9 ? "Too much: it is still swinging at the end." : "It gets further. Go higher."),
      solution: { runs: [{}, withBeta(0.8)] },
      outcome: ({ runs: [gd, ball] }) =>
        `It arrives in ⟦${counted(arrivalOf(ball), "epoch")}⟧. After ${n(EPOCHS)}, plain GD is only at ${placeOf(gd)}. On a steady slope the steps add up, to 1/(1 − β) = ${n(1 / (1 - betaOf(ball)), 2)} times their plain length.`,
    },
    {
      title: "Too much of it",
      setup: race(0.02, 0.99),
      text: ({ runs: [, ball] }) =>
        `So is more always better? At β = ${betaOf(ball)} there is almost no friction. The run swings from wall to wall, rolls past the bottom, and has to come back.`,
      task: `Lower β until it arrives within ${SOON} epochs.`,
      point: ["beta-1"],
      free: ["beta-1"],
      isDone: ({ runs: [, ball] }) => arrivalOf(ball) <= SOON,
      hint: ({ runs: [, ball] }, { runs: [, before] }) =>
        betaOf(ball) !== betaOf(before) &&
        (betaOf(ball) > 0.9 ? "It still swings for too long. Go lower." : "Now it creeps. Go higher."),
      solution: { runs: [{}, withBeta(0.9)] },
      outcome: ({ runs: [, ball] }) =>
        `At β = ${betaOf(ball)} it arrives in ⟦${counted(arrivalOf(ball), "epoch")}⟧. Too little momentum creeps, and too much swings. The usual first try is 0.9.`,
    },
    {
      title: "A higher limit",
      data: "seattle",
      setup: { problem: { scaling: "none" }, runs: [run("momentum", 0.016, EPOCHS, withBeta(0))], view },
      text: ({ runs: [ball], limit }) =>
        `Real data has ravines too. In Seattle’s, the steep walls limit plain descent to a rate of ${n(limit)}. This run has ${n(rateOf(ball))} and β = 0, so it flies out.`,
      guess: {
        question: "What will momentum do to it?",
        options: ["Make it worse", "Save it"],
        answer: () => 1,
      },
      task: "Raise β until it arrives, and watch the hatching on the rate’s slider.",
      point: ["beta-0"],
      free: ["beta-0"],
      isDone: ({ runs: [ball] }) => arrives(ball),
      hint: ({ runs: [ball] }) =>
        betaOf(ball) > 0 &&
        (betaOf(ball) > 0.9 ? "Too much: it is still swinging at the end." : "Not yet. Go higher."),
      solution: { runs: [withBeta(0.7)] },
      outcome: ({ runs: [ball], limit }) =>
        `The two walls push opposite ways, so each push partly cancels the last. The limit grows by a factor of 1 + β, from ${n(limit)} to ⟦${n((limit ?? NaN) * (1 + betaOf(ball)))}⟧.`,
    },
  ],
};
