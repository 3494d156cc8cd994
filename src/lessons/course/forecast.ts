import { maxIndex } from "d3-array";
import { counted, formatPercent, formatWithin } from "../../math/format";
import { inOriginalUnits } from "../../problem/model";
import type { OutlookStep } from "../../training/outlook/outlook";
import type { Facts, Lesson } from "../lesson";
import { heldOut, n, run } from "../phrases";

const runs = [run("gd", 0.02, 1000)];
const DAY = 24;

/** By how much least squares beats the naive guess. */
const lead = ({ optimum, naive }: Facts): number => 1 - heldOut(optimum.scores) / heldOut(naive);
const horizonOf = ({ problem }: Facts): number => problem.forecast?.horizon ?? 1;

const UNKNOWN = { value: NaN, low: NaN, high: NaN };
const hoursAhead = ({ outlook }: Facts, hours: number): Pick<OutlookStep, keyof typeof UNKNOWN> =>
  outlook?.steps[hours - 1] ?? UNKNOWN;

function widening(facts: Facts): number {
  const [first, last] = [1, DAY].map((hours) => hoursAhead(facts, hours));
  return (last.high - last.low) / (first.high - first.low);
}

export const forecast: Lesson = {
  id: "forecast",
  title: "Is the forecast any good?",
  summary: "Why it looks an hour late, what it has to beat, and tomorrow’s outlook.",
  data: "london",
  steps: [
    {
      title: "An hour late",
      setup: { runs, display: { tab: "errors" }, view: { picture: "predictions" } },
      text: ({ runs: [{ snapshot }] }) =>
        `An R² of ${n(snapshot.scores.validation?.r2, 2)} sounds good. But look closely at the predictions: the blue peaks come just after the grey ones.`,
      task: "Open the Weights tab, below the charts, to see what the model leans on.",
      point: ["tab-weights"],
      keepsView: true,
      free: [],
      isDone: ({ display }) => display.tab === "weights",
      solution: { display: { tab: "weights" } },
      outcome: ({ runs: [{ snapshot }], optimum, inputs, deviations }) => {
        const [exact, own] = [inOriginalUnits(optimum.weights, inputs), snapshot.model].map(({ weights }) =>
          weights.map((weight, j) => weight * deviations[j]),
        );
        const strongest = maxIndex(exact, Math.abs);
        return `The cell with the strongest colour is ${inputs[strongest].label}: ⟦${n(exact[strongest], 2)}⟧ per standard deviation in the least-squares map, and ${n(own[strongest], 2)} in the run’s. The model mostly repeats the last reading.`;
      },
    },
    {
      title: "The naive guess",
      setup: { runs, view: { editing: true } },
      text: ({ naive, optimum, inputs }) =>
        `Repeating the last reading needs no model, and has an RMSE of ⟦${n(heldOut(naive))}⟧. With ${counted(inputs.length, "feature")}, least squares gets ${n(heldOut(optimum.scores))}.`,
      task: "Among the features, keep only pm25.",
      point: ["features", "edit"],
      free: ["features", "rate-0"],
      isDone: ({ problem }) => problem.features.join() === problem.target,
      solution: { problem: { features: ["pm25"] } },
      outcome: (now) =>
        `On the ${n(now.counts.validation)} validation hours that are now complete, it scores ${n(heldOut(now.optimum.scores))} against the naive guess’s ${n(heldOut(now.naive))}: only ⟦${formatPercent(lead(now))}⟧ better than no model at all. Always set a score beside the naive guess’s.`,
    },
    {
      title: "Further ahead",
      setup: { runs, view: { editing: true } },
      text: (facts) => `An hour ahead, the model beats the naive guess by ${formatPercent(lead(facts))}.`,
      guess: {
        question: "Six hours ahead, will its lead shrink or grow?",
        options: ["Shrink", "Grow"],
        answer: (now, before) => Number(lead(now) > lead(before)),
      },
      task: "Set the horizon to 6.",
      point: ["horizon", "edit"],
      free: ["horizon", "rate-0"],
      isDone: (facts) => horizonOf(facts) === 6,
      hint: (facts) => horizonOf(facts) > 1 && `That is ${counted(horizonOf(facts), "hour")} ahead.`,
      solution: { forecast: { horizon: 6 } },
      outcome: (now) =>
        `The model’s RMSE worsens to ${n(heldOut(now.optimum.scores))}, but the naive guess’s worsens to ${n(heldOut(now.naive))}. The lead is now ⟦${formatPercent(lead(now))}⟧.`,
    },
    {
      title: "Tomorrow",
      setup: { runs, display: { tab: "predict", outlookSteps: 1 } },
      studies: ["outlook"],
      inTabs: true,
      text: "The data ends on New Year’s Eve. The outlook fits a model for each hour after that, with a band for how far off it usually is.",
      guess: {
        question: "A day ahead, how wide is the band, beside an hour ahead?",
        options: ["Much the same", "A few times", `${DAY} times`],
        answer: (facts) => (widening(facts) < 1.5 ? 0 : widening(facts) < 10 ? 1 : 2),
      },
      task: `Set “Steps ahead” to ${DAY}.`,
      point: ["outlook-steps", "tab-predict"],
      free: [],
      isDone: ({ display }) => display.outlookSteps >= DAY,
      solution: { display: { tab: "predict", outlookSteps: DAY } },
      outcome: (facts) => {
        const { value, low, high } = hoursAhead(facts, DAY);
        const [likeliest, least, most] = [value, low, high].map((each) => formatWithin(each, high - low));
        return `This time tomorrow: ⟦${likeliest} µg/m³⟧, probably between ${least} and ${most}. That band is ${n(widening(facts), 2)} times as wide as the next hour’s. An honest forecast comes with its band.`;
      },
    },
  ],
};
