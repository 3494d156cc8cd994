import type { Work } from "../math/work";
import type { SetScores } from "../problem/model";
import { SET_NAMES } from "../problem/problem";
import { arrivalOf } from "../training/arrival";
import { diagnose } from "../training/diagnosis/diagnose";
import { wordDiagnosis } from "../training/diagnosis/wording";
import { scoresOf } from "../training/predict";
import type { Stage } from "../training/schedule";
import type { AnyTask } from "../training/task";
import type { Cell, Grid } from "./csv";
import type { ExportSource, Outcome } from "./source";

/** The training loss at every epoch, and the validation loss at those where it was measured. */
export function lossesGrid(task: AnyTask, outcomes: Outcome<AnyTask>[]): Grid {
  const columns = outcomes.flatMap(({ name, trace: { losses, marks } }) => {
    const measured = new Map(marks.map(({ epoch, validation }) => [epoch, validation]));
    const training = { title: `${name} training loss`, at: (epoch: number): Cell => losses[epoch] };
    const validation = { title: `${name} validation loss`, at: (epoch: number): Cell => measured.get(epoch) };
    return task.validation ? [training, validation] : [training];
  });
  return {
    header: ["epoch", ...columns.map(({ title }) => title)],
    height: 1 + Math.max(-1, ...outcomes.map(({ epoch }) => epoch)),
    row: (epoch) => [epoch, ...columns.map(({ at }) => at(epoch))],
  };
}

/** How a run that is over ended, in the words of the table on screen. */
export function* verdictOf({ trace, status, epoch }: Outcome<AnyTask>): Work<string | null> {
  return status === "diverged" || epoch === trace.total ? wordDiagnosis(yield* diagnose(trace)).status : null;
}

/** The epoch at which a run that is over reached the finish line, and its last loss as a multiple of the goal's. */
export function* finishOf({ trace }: Outcome<AnyTask>): Work<Cell[]> {
  const arrival = trace.status === "finished" ? yield* arrivalOf(trace) : null;
  return [arrival?.epoch, arrival?.ratio];
}

export const ratesText = (stages: Stage[]): string =>
  stages.map(({ rate, decay }) => (decay ? `${rate} with ${decay.kind} decay` : rate)).join(", then ");

/** The Runs table: each run, both references, then the pins. */
export function* runsGrid({ task, pins = [], threshold }: ExportSource, outcomes: Outcome[]): Work<Grid> {
  const { problem, target, reference } = task;
  const sets = SET_NAMES.filter((set) => problem.sets[set] || pins.some(({ scores }) => scores[set]));
  const figures = (loss: number | null, scores: SetScores | null): Cell[] => [
    loss,
    ...sets.flatMap((set) => target.metrics.map(({ key }) => scores?.[set]?.[key])),
  ];
  const settings = ["optimizer", "batch", "rate", "epochs"];
  const blanks = settings.map(() => null);
  const rows: Cell[][] = [];
  for (const outcome of outcomes) {
    const { name, status, epoch, weights, trace } = outcome;
    const { optimizer, batch, stages } = trace.run;
    const results = figures(weights && trace.losses[epoch], weights && scoresOf(task, weights, threshold));
    rows.push([
      name,
      status,
      optimizer,
      batch,
      ratesText(stages),
      epoch,
      ...results,
      yield* verdictOf(outcome),
      null,
      ...(yield* finishOf(outcome)),
    ]);
  }
  const exact = reference
    ? [...figures(reference.loss, scoresOf(reference, reference.weights, threshold)), null]
    : [...figures(null, null), "None: the classes can be separated"];
  rows.push(
    [target.optimum, null, ...blanks, ...exact, null],
    ["Naive guess", null, ...blanks, ...figures(null, target.scoreNaive(problem)), null, null],
    ...pins.map(({ label, description, status, loss, scores }) => [
      label,
      "pinned",
      ...blanks,
      ...figures(loss, scores),
      status,
      description,
    ]),
  );
  // In ASCII, so that the file needs no byte-order mark.
  const measures = sets.flatMap((set) =>
    target.metrics.map(({ label }) => `${set} ${label.normalize("NFKC")}`),
  );
  const finish = ["finish line epoch", `last loss / ${task.best ? "best loss" : "linear model's loss"}`];
  const header = ["run", "status", ...settings, "loss", ...measures, "verdict", "description", ...finish];
  return { header, height: rows.length, row: (k) => header.map((_, column) => rows[k][column]) };
}
