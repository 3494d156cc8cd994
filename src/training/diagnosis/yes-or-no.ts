import { logit } from "../../math/exponential";
import { formatCount, formatNumber, formatPercent, roundTo } from "../../math/format";
import { indicesWhere, mean } from "../../math/vector";
import { immediately, type Work } from "../../math/work";
import { timesMean } from "../objectives/objective";
import { outputsOf, scoresOf } from "../predict";
import type { Task } from "../task";
import type { Diagnosis, Remedy } from "./diagnosis";
import type { Evidence } from "./evidence";
import { FEWEST_TO_JUDGE, setInWords, setToJudge } from "./rmse";

// Verdicts that only a yes-or-no question has.

/** An answer is rare below this share. */
const RARE = 0.25;

/** The usual first choice, half the weights' squares beside the summed loss, or else ten times as much as now. */
function moreL2({ settings, scales: { examples } }: Task): Remedy {
  const usual = timesMean(settings.reduction, examples) / (2 * examples);
  const l2 = roundTo(Math.max(usual, 10 * settings.l2), 1);
  return { label: `Use L2 ${formatNumber(l2)}`, objective: { l2 } };
}

export const separable = ({ task, loss }: Evidence): Diagnosis => ({
  verdict: "separable",
  sentence: `The classes can be separated, so there is no best loss: it is ${formatNumber(loss, 2)}, and falls towards 0 only as the weights grow without end.`,
  remedy: moreL2(task),
});

export const overconfident = (
  { task, weights }: Evidence,
  overfit: Diagnosis | null,
): Work<Diagnosis | null> =>
  immediately(() => {
    if (overfit || (task.moments.validation?.count ?? 0) < FEWEST_TO_JUDGE) return overfit;
    const scores = scoresOf(task, weights);
    const [train, validation] = [scores.train, scores.validation].map((set) => set?.logLoss ?? NaN);
    // Two losses that are both small may have any ratio.
    if (!(validation > 2 * train && validation > train + 0.15)) return null;
    return {
      verdict: "overfitting",
      sentence: `The fit does not carry over to new examples: validation log loss is ${formatNumber(validation, 3)} against ${formatNumber(train, 3)} in training.`,
      remedy: moreL2(task),
    };
  });

/** The model knows no more than how common each answer is, or its accuracy comes from the common answer. */
export function uninformative({ task, weights }: Evidence): Diagnosis | null {
  const { problem, model, target } = task;
  const set = setToJudge(problem);
  const name = setInWords(set);
  const { x, y } = problem.sets[set] ?? problem.sets.train;
  const outputs = outputsOf(model, x, weights);
  const { logLoss = NaN, accuracy = NaN } = target.score(outputs, y) ?? {};
  const usual = logit(mean(problem.sets.train.y));
  const guess = target.score(new Float64Array(y.length).fill(usual), y)?.logLoss ?? NaN;
  if (logLoss >= 0.995 * guess) {
    return {
      verdict: "no-better",
      sentence: `No better than a guess: ${name} log loss is ${formatNumber(logLoss, 3)}, against ${formatNumber(guess, 3)} for always giving the share of yes in training.`,
      remedy: { label: "Suggest features", suggest: true },
    };
  }

  const [noes, yeses] = [0, 1].map((answer) => indicesWhere(y.length, (k) => y[k] === answer));
  const isYesRare = yeses.length < noes.length;
  const rare = isYesRare ? yeses : noes;
  const share = rare.length / (noes.length + yeses.length);
  const caught = rare.filter((k) => outputs[k] >= 0 === isYesRare).length;
  const beatsCommon = 1 - accuracy < 0.9 * share;
  if (rare.length === 0 || share >= RARE || (beatsCommon && 2 * caught >= rare.length)) return null;
  const { no = "no", yes = "yes" } = problem.labels ?? {};
  const [seldom, often] = isYesRare ? [yes, no] : [no, yes];
  const percent = (part: number): string => `${formatNumber(100 * part, 3)}%`;
  return {
    verdict: "rare-answer",
    sentence: `Its ${name} accuracy of ${percent(accuracy)} flatters it: always answering “${often}” scores ${percent(1 - share)}. It catches ${formatCount(caught)} of the ${formatCount(rare.length)} “${seldom}” (${formatPercent(caught / rare.length)}).`,
    remedy: null,
  };
}
