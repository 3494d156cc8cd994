import { counted, formatPercent } from "../../math/format";
import { countOutcomes, type Outcomes } from "../../training/targets/outcomes";
import type { Change, Facts, Lesson } from "../lesson";
import { n, playing, run } from "../phrases";

const POLLUTED = 35;
const HOURS = 6;

const warning: Change = {
  problem: { positive: { above: POLLUTED } },
  forecast: { lags: 3, horizon: HOURS },
  runs: [run("adam", 0.05, 200)],
  display: { set: "validation" },
};

/** As the Errors tab counts them. */
const outcomesOf = ({ runs: [{ snapshot }], examples, threshold }: Facts): Outcomes =>
  countOutcomes(snapshot.predictions, examples?.actual ?? new Float64Array(), threshold);

const accuracyOf = ({ runs: [{ snapshot }] }: Facts): number => snapshot.scores.validation?.accuracy ?? NaN;

const onValidation = ({ examples }: Facts): boolean => examples?.set === "validation";
const BACK_TO_VALIDATION = "Switch the examples shown back to Validation.";

export const yesOrNo: Lesson = {
  id: "yes-or-no",
  title: "Yes or no",
  summary: "Tell penguins apart, then weigh a pollution warning’s false alarms.",
  data: "penguins",
  steps: [
    {
      title: "Is it a Chinstrap?",
      setup: { runs: [run("gd", 1, 1000, { init: "random" })], view: { cursor: 0, picture: "predictions" } },
      text: "Each mark is a penguin. The model adds up its weighted bill and flipper lengths, and squeezes the sum into a probability. The boundary is where that is one half.",
      formulas: ["p = 1 / (1 + e⁻ᶻ)", "z = w₀ + w₁·bill + w₂·flipper"],
      guess: {
        question: "How many new penguins will it get right, once trained?",
        options: ["Half", "Three in four", "Nearly all"],
        answer: (facts) => Math.round(4 * accuracyOf(facts)) - 2,
      },
      task: "Press play, and watch the boundary.",
      ...playing,
      outcome: (facts) =>
        `It gets ⟦${formatPercent(accuracyOf(facts))}⟧ of ${counted(facts.counts.validation ?? 0, "new penguin")} right. The boundary is where z = 0, so it can turn and shift, but it is always straight.`,
    },
    {
      title: "A pollution warning",
      data: "london",
      setup: { ...warning, view: { picture: "predictions" } },
      studies: ["examples"],
      text: (facts) =>
        `Now London: will PM2.5 be above ${POLLUTED} in ${HOURS} hours? The same kind of model is right ⟦${formatPercent(outcomesOf(facts).accuracy)}⟧ of the time.`,
      guess: {
        question: "How many of the polluted hours does it warn of?",
        options: ["Nearly all", "About half", "Hardly any"],
        answer: (_, before) => 2 - Math.round(2 * outcomesOf(before).recall),
      },
      task: "Open the Errors tab, below the charts.",
      point: ["tab-errors"],
      free: ["threshold"],
      isDone: (facts) => facts.display.tab === "errors" && onValidation(facts),
      hint: (facts) => !onValidation(facts) && BACK_TO_VALIDATION,
      solution: { display: { tab: "errors", set: "validation" } },
      outcome: (_, before) => {
        const { hits, misses, falseAlarms, rejections } = outcomesOf(before);
        const clean = (falseAlarms + rejections) / (hits + misses + falseAlarms + rejections);
        return `At a threshold of ${before.threshold}, it warns of ⟦${n(hits)} of ${n(hits + misses)}⟧. Never warning at all would be right ${formatPercent(clean)} of the time. When one answer is rare, accuracy flatters.`;
      },
    },
    {
      title: "The price of a warning",
      data: "london",
      setup: { ...warning, display: { ...warning.display, tab: "errors" } },
      studies: ["examples"],
      inTabs: true,
      text: ({ threshold }) =>
        `It warns only when the probability reaches ${threshold}. A lower threshold catches more, with no new training.`,
      guess: {
        question: "Once it catches half, how many of its warnings will be false?",
        options: ["A few", "About half", "Most"],
        answer: (facts) => Math.min(2, Math.floor(3 * (1 - outcomesOf(facts).precision))),
      },
      task: "Lower the threshold until there are more hits than misses.",
      point: ["threshold", "tab-errors"],
      free: ["threshold"],
      isDone: (facts) =>
        onValidation(facts) && outcomesOf(facts).recall > 0.5 && outcomesOf(facts).recall < 0.8,
      hint: (now, before) => {
        if (!onValidation(now)) return BACK_TO_VALIDATION;
        if (now.threshold === before.threshold) return false;
        const { recall } = outcomesOf(now);
        return `It catches ${formatPercent(recall)}. ${recall > 0.5 ? "Come back up, to just over half." : "Go lower."}`;
      },
      solution: { display: { tab: "errors", set: "validation" }, threshold: 0.1 },
      outcome: (facts) => {
        const { hits, misses, falseAlarms } = outcomesOf(facts);
        return `At ${n(facts.threshold)} it catches ${n(hits)} of ${n(hits + misses)}, and raises ⟦${counted(falseAlarms, "false alarm")}⟧. The model cannot choose the threshold for you: that depends on which mistake costs more.`;
      },
    },
  ],
};
