import { minIndex } from "d3-array";
import { counted, formatFigure, roundTo } from "../../math/format";
import { totalEpochs } from "../../training/run-settings";
import type { Change, Facts, Lesson, RunFacts } from "../lesson";
import { heldOut, lossAt, n, rateOf, run, verdictOf } from "../phrases";

const init = 0.01;

/** The notebook's settings, with some of its faults mended. */
const notebookWith = (runs: Change["runs"], { problem, forecast, view }: Change = {}): Change => ({
  problem: { holdout: 0, scaling: "none", intercept: false, ...problem },
  forecast: { lags: 9, horizon: 2, acrossGaps: true, ...forecast },
  objective: { reduction: "sum" },
  display: { set: "test" },
  runs,
  view,
});

const handTuned = (lastEpochs: number): NonNullable<Change["runs"]>[number] => ({
  init,
  stages: [
    { rate: 1e-10, epochs: 190 },
    { rate: 2e-10, epochs: 180 },
    { rate: 1e-8, epochs: lastEpochs },
  ],
});
const rival = run("adagrad", 0.01, 390, { init });
const racing = [run("gd", 2e-10, 390, { init }), rival];
const tuned = [run("gd", "auto", 1000, { init }), run("adagrad", "auto", 1000, { init })];
const editing = { editing: true };
const trueWindows = { horizon: 1, acrossGaps: false };

const test = ({ snapshot }: RunFacts): string => formatFigure(snapshot.scores.test?.rmse, 3);
const bestTest = ({ optimum }: Facts): string => n(optimum.scores.test?.rmse);
const beatsNaive = ({ runs, naive }: Facts): boolean =>
  runs.every(({ snapshot }) => heldOut(snapshot.scores) < heldOut(naive));

export const notebook: Lesson = {
  id: "notebook",
  title: "The 2017 notebook, replayed",
  summary: "A student’s eight hours of guessing, and the faults they never found.",
  data: "course",
  steps: [
    {
      title: "Guessing a rate",
      setup: notebookWith([run("gd", 1e-13, 10, { init })], { view: { hideLimit: true } }),
      text: ({ runs: [gd] }) =>
        `A student published their notes on this homework: raw features, no intercept, a summed loss, every weight starting at ${gd.init}. At rate ${n(rateOf(gd))}, ${counted(gd.curve.total, "epoch")} take the loss from ${n(gd.curve.start)} to ${n(gd.curve.final)}.`,
      task: "Do as they did: type 1e-12, 1e-11, 1e-10, and then 1e-9.",
      point: ["rate-0"],
      free: ["rate-0"],
      isDone: ({ runs: [gd] }) => verdictOf(gd) === "diverged",
      solution: { runs: [run("gd", 1e-9, 10)] },
      outcome: ({ limit }) =>
        `It diverges. They had no way to see that the limit is ⟦${n(limit)}⟧, and every guess cost them minutes.`,
    },
    {
      title: "Tuning by hand",
      setup: notebookWith([handTuned(3)], { view: { hideLimit: true } }),
      text: ({ runs: [gd] }) => {
        const stages = gd.curve.stages.map(
          ({ rate, epochs }, k, all) =>
            `${counted(epochs, "epoch")} at ${n(rate)} (loss ${n(lossAt(gd, totalEpochs(all.slice(0, k + 1))))})`,
        );
        return `So they went on in stages, pasting the weights back in each time: ${stages.join(", then ")}. Test RMSE: ⟦${test(gd)}⟧.`;
      },
      guess: {
        question: "The last stage was the fastest yet. How much longer can it last?",
        options: ["Hundreds of epochs", "Dozens", "A handful"],
        answer: () => 2,
      },
      task: "Unfold the run’s details, and give the last stage 20 epochs.",
      point: ["epochs-0-2", "fold-0"],
      free: ["epochs-0"],
      isDone: ({ runs: [gd] }, { runs: [before] }) =>
        gd.curve.status === "diverged" &&
        [0, 1].every((k) => gd.stages[k].epochs === before.stages[k].epochs),
      hint: ({ runs: [gd] }) =>
        gd.curve.status === "diverged" && "Undo, and leave the first two stages as they had them.",
      solution: { runs: [handTuned(20)] },
      outcome: ({ runs: [gd], limit }) =>
        `The loss turns upward after ${counted(gd.curve.train.xs[minIndex(gd.curve.train.ys)] - totalEpochs(gd.stages.slice(0, -1)), "epoch")} of that stage, whose rate is ⟦${n(rateOf(gd) / (limit ?? NaN), 2)} times⟧ the limit. It worked for a moment only because the steep directions had been ironed flat. The notes call this overfitting; it is divergence.`,
    },
    {
      title: "Adagrad beside it",
      setup: notebookWith([handTuned(3), { ...rival, hidden: true }], { view: { picture: "predictions" } }),
      text: ({ runs: [, ada], counts }) =>
        `They tried Adagrad too. The notes do not give the rate; we use ${n(rateOf(ada))}. The predictions are set against the ${n(counts.test)} test answers.`,
      task: "Show the hidden Adagrad run.",
      point: ["eye-1"],
      free: ["hidden-1"],
      isDone: ({ runs: [, ada] }) => !ada.hidden,
      solution: { runs: [{}, { hidden: false }] },
      outcome: (facts) =>
        `Test RMSE: ${test(facts.runs[0])} by hand, ${test(facts.runs[1])} with Adagrad. But repeating the last hour scores ⟦${n(facts.naive.test?.rmse)}⟧, and even exact least squares only ${bestTest(facts)}. The optimizer is not the problem.`,
    },
    {
      title: "Fault: off by one",
      setup: notebookWith(racing, { view: editing }),
      text: "The test asks for the very next hour. A slip in the notebook’s indexing trains on the hour after that.",
      task: "Set the horizon to 1.",
      point: ["horizon", "edit"],
      free: ["horizon"],
      isDone: ({ problem }) => problem.forecast?.horizon === 1,
      solution: { forecast: { horizon: 1 } },
      outcome: (facts) =>
        `The least-squares test RMSE falls to ⟦${bestTest(facts)}⟧. One character mattered more than all the tuning.`,
    },
    {
      title: "Fault: windows that jump",
      setup: notebookWith(racing, { forecast: { horizon: 1 }, view: editing }),
      text: ({ counts }) =>
        `The file holds only each month’s first days, but the notebook joins them end to end. Some of its ${n(counts.train)} windows leap into the next month.`,
      task: "Turn off “Let windows cross gaps”.",
      point: ["gaps", "edit"],
      free: ["acrossGaps"],
      isDone: ({ problem }) => problem.forecast?.acrossGaps === false,
      solution: { forecast: trueWindows },
      outcome: (facts) =>
        `${counted(facts.leftOut.gaps, "false window")} are gone, and least squares scores ⟦${bestTest(facts)}⟧.`,
    },
    {
      title: "Fault: no intercept",
      setup: notebookWith(racing, { forecast: trueWindows, view: editing }),
      text: "With no intercept, the model must predict zero when every reading is zero.",
      task: "Turn the intercept on.",
      point: ["intercept", "edit"],
      free: ["intercept"],
      isDone: ({ problem }) => problem.intercept,
      solution: { problem: { intercept: true } },
      outcome: (facts) =>
        `Hardly a change, at ${bestTest(facts)}: near-constant readings were standing in for it. But the next step needs it. Batch GD is still at ⟦${test(facts.runs[0])}⟧.`,
    },
    {
      title: "Fault: no scaling",
      setup: notebookWith(tuned, { problem: { intercept: true }, forecast: trueWindows }),
      text: ({ runs: [gd], condition }) =>
        `The problem is now right, but descent has to get there. Tuned, and given ${counted(gd.curve.total, "epoch")}, batch GD scores ${test(gd)}. The condition number is ${n(roundTo(condition, 2))}.`,
      task: "Turn on “Standardise”. The rates will tune themselves again.",
      point: ["standardise"],
      free: ["scaling", "rate-0", "rate-1"],
      isDone: (facts) => facts.problem.scaling === "standard" && beatsNaive(facts),
      hint: ({ problem }) => problem.scaling === "standard" && "Now press Tune on both runs.",
      solution: { problem: { scaling: "standard" }, runs: tuned },
      outcome: (facts) =>
        `Batch GD scores ${test(facts.runs[0])} and Adagrad ${test(facts.runs[1])}, beside the exact ⟦${bestTest(facts)}⟧. At last they beat the naive guess’s ${n(facts.naive.test?.rmse)}.`,
    },
  ],
};
