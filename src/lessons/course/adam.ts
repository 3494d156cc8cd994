import { max } from "d3-array";
import { counted } from "../../math/format";
import { parametersOf } from "../../training/optimizers";
import type { RunFacts, SurfaceLesson } from "../lesson";
import { n, placeOf, playing, run } from "../phrases";

const RATE = 0.2;
const EPOCHS = 200;
const LATE = 50;
const MEMORY = 0.9;
const init = [-9, 1.2];
/** A logarithmic axis would squeeze the last epochs, where the runs differ. */
const display = { logTime: false };
const view = { picture: "landscape" } as const;

const adagrad = run("adagrad", RATE, EPOCHS, { init });
const rmsprop = run("rmsprop", RATE, EPOCHS, { init, parameters: { smoothing: MEMORY } });
const withBeta = (beta1: number) => ({ parameters: { beta1, beta2: MEMORY } });

/** The greatest height of its last epochs. */
const bounceOf = ({ curve: { train } }: RunFacts): number =>
  max(train.ys.filter((_, k) => train.xs[k] > EPOCHS - LATE)) ?? NaN;

export const adam: SurfaceLesson = {
  id: "adam",
  title: "From Adagrad to Adam",
  summary: "Adagrad slows down, RMSProp forgets, and Adam steadies it.",
  data: "ravine",
  steps: [
    {
      title: "Adagrad never forgets",
      setup: { runs: [adagrad], display, view: { ...view, cursor: 0 } },
      text: `Adagrad’s first step moves each weight by the rate, ${RATE}. The bottom is ${-init[0]} to the right, so ${-init[0] / RATE} such steps would reach it. This run gets ${EPOCHS}.`,
      formulas: ["s ← s + g²", "w ← w − rate · g / √s"],
      guess: {
        question: "How far will it get?",
        options: ["About halfway", "To the bottom"],
        answer: () => 0,
      },
      task: "Press play.",
      ...playing,
      outcome: ({ runs: [ada] }) =>
        `It is only at ⟦${placeOf(ada)}⟧, and still on a slope. The sum s can only grow, so the steps keep shrinking, however far there is to go.`,
    },
    {
      title: "RMSProp forgets",
      setup: { runs: [adagrad, { ...rmsprop, hidden: true }], display, view },
      text: `RMSProp makes s an average in which old gradients fade. Here each step keeps α = ${MEMORY} of it. The rate is the same.`,
      formulas: ["s ← α·s + (1 − α)·g²", "w ← w − rate · g / √s"],
      task: "Show the hidden RMSProp run.",
      point: ["eye-1"],
      free: ["hidden-1"],
      isDone: ({ runs: [, rms] }) => !rms.hidden,
      solution: { runs: [{}, { hidden: false }] },
      outcome: ({ runs: [ada, rms] }) =>
        `Its steps keep their size, so it runs the length of the ravine, and ends at height ⟦${n(rms.curve.final, 2)}⟧ against Adagrad’s ${n(ada.curve.final, 2)}. But they keep their size at the bottom too. It hops from side to side, and its loss stops falling.`,
    },
    {
      title: "Adam adds momentum",
      setup: { runs: [rmsprop, run("adam", RATE, EPOCHS, { init, ...withBeta(0) })], display, view },
      text: "Adam is RMSProp that steps along m, an average of the gradients. (It also corrects both averages for starting at zero.) At β₁ = 0, m is just the last gradient, and Adam hops as RMSProp does.",
      formulas: ["m ← β₁·m + (1 − β₁)·g", "w ← w − rate · m / √s"],
      task: "Raise β₁ until Adam’s loss settles below a tenth of RMSProp’s.",
      point: ["beta-1"],
      free: ["beta-1"],
      isDone: ({ runs: [rms, steady] }) => bounceOf(steady) < bounceOf(rms) / 10,
      hint: ({ runs: [, steady] }) => {
        const { beta1 } = parametersOf(steady);
        return (
          beta1 > 0 && (beta1 > 0.9 ? "Too much: it swings past the bottom." : "It still hops. Go higher.")
        );
      },
      solution: { runs: [{}, withBeta(0.9)] },
      outcome: ({ runs: [rms, steady] }) =>
        `Over the last ${counted(LATE, "epoch")} it is never above ⟦${n(bounceOf(steady), 2)}⟧, while RMSProp stays near ${n(bounceOf(rms), 2)}. Hops to opposite sides cancel in the average.`,
    },
  ],
};
