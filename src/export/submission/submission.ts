import { extent } from "d3-array";
import { InputError } from "../../data/input-error";
import { countWhere } from "../../data/statistics";
import { formatCount } from "../../math/format";
import { asPart, type Work } from "../../math/work";
import { targetColumn } from "../../problem/building/target";
import { classesOf, outputsFor } from "../../problem/model";
import type { Examples, Problem } from "../../problem/problem";
import { futureRows, withFuture } from "../../training/outlook/future-rows";
import { outputsInSlices, USUAL_THRESHOLD } from "../../training/predict";
import { type Cell, type Grid, isEscaped } from "../csv";
import type { ExportSource } from "../source";
import { type Answers, answersFor } from "./answers";
import { type Chosen, chooseModel } from "./choose";
import { type Form, formOf } from "./form";
import { type Final, refit } from "./refit";

/** What the page and `fit` say of a submission. */
export interface About {
  model: string;
  chosenBy: Chosen["by"];
  /** Of a run. */
  epochs?: number;
  /** Whether it was fitted again on all labelled rows, and on how many examples it was fitted in the end. */
  refitted: boolean;
  examples: number;
  /** Of the values, or of the probabilities. */
  lowest: number;
  highest: number;
  /** How many rows have each label. */
  labels?: { label: string; rows: number }[];
  /** The only score that it has: its validation examples may have been trained on. */
  test: Answers["score"];
  notes: string[];
}

export interface Submission {
  about: About;
  /** That of the model in the end. */
  problem: Problem;
  fitted: Final;
  form: Form;
  answers: Answers;
}

export function testSetOf({ sets, test }: Problem): Examples {
  if (!sets.test) throw new InputError(test?.obstacle ?? "A submission needs a test file.");
  return sets.test;
}

export const holdsRowsBack = ({ sets, settings }: Problem): boolean =>
  sets.validation !== undefined || settings.trainingSize !== null;

/** The one submission that the settings give, wherever it is asked for. */
export function* submissionOf(source: ExportSource): Work<Submission> {
  const { dataset, task, threshold = USUAL_THRESHOLD } = source;
  const { length } = testSetOf(task.problem).y;
  const chosen = yield* asPart(chooseModel(source), 0, 0.1);
  const { fitted, notes } = yield* asPart(finalFit(source, chosen), 0.1, 0.9);
  const { problem, model, target } = fitted.predictor;
  const test = testSetOf(problem);
  const outputs = yield* asPart(outputsInSlices(model, test.x, fitted.weights), 0.9, 0.95);
  const future = yield* asPart(futureRows(fitted.dataset, problem, task.settings), 0.95, 1);
  const predicted = withFuture(target.predictions(outputs), future);
  const form = formOf(dataset, problem.settings.target, length, classesOf(problem));
  const column = targetColumn(dataset.table, problem.settings);
  const answers = answersFor({ predicted, problem, column, test, threshold });
  const [lowest = NaN, highest = NaN] = extent(answers.values);
  const { labels } = answers;
  const about = {
    model: chosen.name,
    chosenBy: chosen.by,
    epochs: chosen.outcome?.epoch,
    refitted: problem !== task.problem,
    examples: problem.sets.train.y.length,
    lowest,
    highest,
    labels: labels?.texts.map((label, k) => ({
      label,
      rows: countWhere(labels.chosen, (each) => each === k),
    })),
    test: answers.score,
    notes: [...notes, ...form.notes, ...answers.notes, ...escapeNotes(form, answers)],
  };
  return { about, problem, fitted, form, answers };
}

function* finalFit(
  { dataset, task, submission }: ExportSource,
  chosen: Chosen,
): Work<{ fitted: Final; notes: string[] }> {
  const asTrained = { ...chosen, dataset };
  if (submission?.refit === false || !holdsRowsBack(task.problem)) return { fitted: asTrained, notes: [] };
  try {
    const fitted = yield* refit(dataset, task, chosen.outcome);
    testSetOf(fitted.predictor.problem);
    return { fitted, notes: [] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return {
      fitted: asTrained,
      notes: [`The submission’s model could not be fitted again on all labelled rows. ${error.message}`],
    };
  }
}

const textsOf = ({ columns, order }: Form, { labels }: Answers): string[] =>
  (labels?.texts ?? []).concat(
    ...columns.map(({ cells }) => (cells ? Array.from(order, (_, row) => cells(row)) : [])),
  );

function escapeNotes(form: Form, answers: Answers): string[] {
  const { length } = textsOf(form, answers).filter(isEscaped);
  const some = length === 1 ? "one id or label" : `${formatCount(length)} ids or labels`;
  return length > 0
    ? [
        `A spreadsheet could run ${some} as a formula, so the submission escapes ${length === 1 ? "it" : "each"} with a leading '.`,
      ]
    : [];
}

/** The form, filled in with the answers or with their probabilities. Of several classes, each has a column for those. */
export function submissionGrid(
  { form, answers, problem }: Submission,
  kind: "submission" | "probabilities",
): Grid {
  const { columns, order, hasHeader } = form;
  const { values, labels } = answers;
  const outputs = outputsFor(problem);
  const classes = kind === "probabilities" && outputs > 1 ? labels?.texts : undefined;
  const answersTo = (example: number): Cell[] =>
    labels && kind === "submission"
      ? [labels.texts[labels.chosen[example]]]
      : [...values.subarray(example * outputs, (example + 1) * outputs)];
  return {
    header: columns.flatMap(
      ({ title, cells, answer }) => (!cells && answer === undefined && classes) || title,
    ),
    hasHeader: hasHeader || classes !== undefined,
    height: order.length,
    texts: textsOf(form, answers),
    holdsNames: () => true,
    row: (k) =>
      columns.flatMap(({ cells, answer }) =>
        cells ? cells(k) : answer === undefined ? answersTo(order[k]) : values[order[k] * outputs + answer],
      ),
  };
}
