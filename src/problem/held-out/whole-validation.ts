import type { Dataset } from "../../data/dataset";
import type { Work } from "../../math/work";
import { buildProblem } from "../building/build";
import { usableData } from "../building/usable-data";
import type { Examples, Problem } from "../problem";

/** The validation examples, with the rows of their file that training also has. Those have no answer to be scored by. */
export function* wholeValidation(dataset: Dataset, { settings, sets }: Problem): Work<Examples | undefined> {
  const seen = usableData(dataset, settings).dataset.validation?.skipped;
  if (!seen) return sets.validation;
  const all = (yield* buildProblem({ ...dataset, scoresSeenRows: true }, settings)).sets.validation;
  const scored = new Set(sets.validation?.rows);
  return all && { ...all, y: all.y.map((answer, k) => (scored.has(all.rows[k]) ? answer : NaN)) };
}
