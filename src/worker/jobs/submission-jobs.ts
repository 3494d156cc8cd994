import { range } from "d3-array";
import {
  type About,
  holdsRowsBack,
  type Submission,
  submissionOf,
  testSetOf,
} from "../../export/submission/submission";
import { onceEach } from "../../math/once";
import { pickRows } from "../../math/vector";
import type { Work } from "../../math/work";
import { inFileUnits } from "../../problem/building/logarithms";
import { outputsFor } from "../../problem/model";
import type { Labels } from "../../problem/problem";
import type { Task } from "../../training/task";
import { Memo } from "../memo";
import type { Context } from "../workspace";
import { type SourceParams, sourceFor } from "./export-jobs";

export interface SubmissionPage {
  about: About;
  canRefit: boolean;
  /** On the test file as a whole. */
  notes: string[];
  count: number;
  labels: Labels | null;
  /** Of the columns that name the rows. */
  titles: string[];
  from: number;
  rows: { names: string[]; predicted: Float64Array; actual: number; note: string }[];
}

/** So that turning a page predicts nothing again. */
const latest = onceEach((_: Task) => new Memo<Submission>(1));

/** The submission, and a few of its rows. */
export function* submissionPage(
  { workspace }: Context<SubmissionPage>,
  { page, size, ...params }: SourceParams & { page: number; size: number },
): Work<SubmissionPage> {
  const source = yield* sourceFor(workspace, params);
  const key = [params, source.runs.map(({ trace }) => trace.epoch)];
  const { about, problem, form, answers } = yield* latest(source.task).get(key, () => submissionOf(source));
  const { y } = testSetOf(problem);
  const named = form.columns.flatMap(({ title, cells }) => (cells ? { title, cells } : []));
  const from = size * Math.min(page, Math.max(0, Math.ceil(y.length / size) - 1));
  return {
    about,
    canRefit: holdsRowsBack(source.task.problem),
    notes: problem.test?.notes ?? [],
    count: y.length,
    labels: problem.labels,
    titles: named.map(({ title }) => title),
    from,
    rows: range(from, Math.min(y.length, from + size)).map((row) => ({
      names: named.map(({ cells }) => cells(row)),
      predicted: pickRows(answers.values, [form.order[row]], outputsFor(problem)),
      actual: inFileUnits(problem.settings, Float64Array.of(y[form.order[row]]))[0],
      note: problem.test?.noteOn(form.order[row]) ?? "",
    })),
  };
}
