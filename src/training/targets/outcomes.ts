import { USUAL_THRESHOLD } from "../predict";

/** Each example's answer: yes from the threshold up, or the likeliest of several classes. NaN for no probability. */
export function chosenOf(
  probabilities: Float64Array,
  outputs: number,
  threshold = USUAL_THRESHOLD,
): Float64Array {
  if (outputs === 1) return probabilities.map((p) => (Number.isNaN(p) ? NaN : Number(p >= threshold)));
  return new Float64Array(probabilities.length / outputs).map((_, row) => {
    const start = row * outputs;
    let top = 0;
    for (let k = 1; k < outputs; k++) if (probabilities[start + k] > probabilities[start + top]) top = k;
    return Number.isNaN(probabilities[start]) ? NaN : top;
  });
}

/** The probability that each example is given of one answer of its own. */
export const chancesOf = (
  probabilities: Float64Array,
  outputs: number,
  answers: Float64Array,
): Float64Array =>
  answers.map((answer, row) =>
    outputs > 1
      ? probabilities[row * outputs + answer]
      : answer
        ? probabilities[row]
        : 1 - probabilities[row],
  );

/** Among the examples whose answer is known. NaN if none is. */
export function accuracyOf(chosen: Float64Array, actual: Float64Array): number {
  let [right, known] = [0, 0];
  for (let k = 0; k < actual.length; k++) {
    right += Number(chosen[k] === actual[k]);
    known += Number(!Number.isNaN(actual[k]));
  }
  return right / known;
}

/** counts[a][b] examples of the answer a were taken for b. */
export function confusionOf(chosen: Float64Array, actual: Float64Array, labels: number): number[][] {
  const counts = Array.from({ length: labels }, () => new Array<number>(labels).fill(0));
  for (let k = 0; k < actual.length; k++)
    if (actual[k] >= 0 && chosen[k] >= 0) counts[actual[k]][chosen[k]]++;
  return counts;
}

/** What a probability of yes comes to, once a threshold turns it into an answer. */
export type Outcome = "hits" | "misses" | "falseAlarms" | "rejections";

/** Null where the answer is unknown. */
export function outcomeOf(probability: number, actual: number, threshold: number): Outcome | null {
  if (Number.isNaN(actual)) return null;
  if (probability >= threshold) return actual ? "hits" : "falseAlarms";
  return actual ? "misses" : "rejections";
}

/** Each share is NaN where it would be of no examples. */
export type Outcomes = Record<Outcome | "precision" | "recall" | "falseAlarmRate" | "accuracy", number>;

export function countOutcomes(
  probabilities: Float64Array,
  actual: Float64Array,
  threshold: number,
): Outcomes {
  const counts = { hits: 0, misses: 0, falseAlarms: 0, rejections: 0 };
  for (let k = 0; k < actual.length; k++) {
    const outcome = outcomeOf(probabilities[k], actual[k], threshold);
    if (outcome) counts[outcome]++;
  }
  const { hits, misses, falseAlarms, rejections } = counts;
  return {
    ...counts,
    precision: hits / (hits + falseAlarms),
    recall: hits / (hits + misses),
    falseAlarmRate: falseAlarms / (falseAlarms + rejections),
    accuracy: (hits + rejections) / (hits + misses + falseAlarms + rejections),
  };
}

/** The outcomes of every threshold, from the highest to the lowest. */
export interface Roc {
  falseAlarmRates: number[];
  recalls: number[];
  area: number;
}

/** Null unless both answers occur. */
export function rocOf(probabilities: Float64Array, actual: Float64Array): Roc | null {
  const [noes, yeses] = [0, 1].map((answer) =>
    probabilities.filter((probability, k) => actual[k] === answer && probability >= 0).sort(),
  );
  if (noes.length === 0 || yeses.length === 0) return null;
  const roc = { falseAlarmRates: [0], recalls: [0], area: 0 };
  let [noesBelow, yesesBelow, across, up] = [noes.length, yeses.length, 0, 0];
  while (noesBelow + yesesBelow > 0) {
    const threshold = Math.max(noes[noesBelow - 1] ?? 0, yeses[yesesBelow - 1] ?? 0);
    while (noes[noesBelow - 1] === threshold) noesBelow--;
    while (yeses[yesesBelow - 1] === threshold) yesesBelow--;
    const [rate, recall] = [1 - noesBelow / noes.length, 1 - yesesBelow / yeses.length];
    roc.area += ((rate - across) * (recall + up)) / 2;
    roc.falseAlarmRates.push(rate);
    roc.recalls.push(recall);
    [across, up] = [rate, recall];
  }
  return roc;
}
