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
