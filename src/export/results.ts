import { formatCount } from "../math/format";
import { inOriginalUnits, type SetScores, scoreNaive, scoreWeights } from "../problem/model";
import { SET_NAMES } from "../problem/problem";
import type { Best } from "../training/best";
import { diagnose } from "../training/diagnosis/diagnose";
import { VERDICT_LABELS } from "../training/diagnosis/diagnosis";
import type { Task } from "../training/task";
import type { Cell, Grid } from "./csv";
import type { ExportSource, Outcome } from "./source";

/** The training loss at every epoch, and the validation loss at those where it was measured. */
export function lossesGrid(task: Task, outcomes: Outcome[]): Grid {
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
function verdictOf({ trace, status, epoch }: Outcome, best: Best): string | null {
  if (status === "diverged") return `Diverged at epoch ${formatCount(epoch)}`;
  return epoch === trace.total ? VERDICT_LABELS[diagnose(trace, best).verdict] : null;
}

/** The Runs table: each run, both references, then the pins. */
export function runsGrid({ task, pins = [] }: ExportSource, outcomes: Outcome[], best: Best): Grid {
  const { problem, train, optimum } = task;
  const sets = SET_NAMES.filter((set) => problem.sets[set] || pins.some(({ scores }) => scores[set]));
  const figures = (loss: number | null, scores: SetScores | null): Cell[] => [
    loss,
    ...sets.flatMap((set) => [scores?.[set]?.rmse, scores?.[set]?.mae, scores?.[set]?.r2]),
  ];
  const settings = ["optimizer", "batch", "rate", "epochs"];
  const blanks = settings.map(() => null);
  const rows: Cell[][] = [
    ...outcomes.map((outcome) => {
      const { name, status, epoch, weights, trace } = outcome;
      const { optimizer, batch, stages } = trace.run;
      const rates = stages.map(({ rate, decay }) => (decay ? `${rate} with ${decay.kind} decay` : rate));
      const results = figures(weights && trace.losses[epoch], weights && scoreWeights(problem, weights));
      return [
        name,
        status,
        optimizer,
        batch,
        rates.join(", then "),
        epoch,
        ...results,
        verdictOf(outcome, best),
        null,
      ];
    }),
    [
      "Least squares",
      null,
      ...blanks,
      ...figures(train.evaluate(optimum.weights), scoreWeights(problem, optimum.weights)),
      null,
      null,
    ],
    ["Naive guess", null, ...blanks, ...figures(null, scoreNaive(problem)), null, null],
    ...pins.map(({ label, description, status, loss, scores }) => [
      label,
      "pinned",
      ...blanks,
      ...figures(loss, scores),
      status,
      description,
    ]),
  ];
  const measures = sets.flatMap((set) => ["RMSE", "MAE", "R2"].map((measure) => `${set} ${measure}`));
  const header = ["run", "status", ...settings, "loss", ...measures, "verdict", "description"];
  return { header, height: rows.length, row: (k) => rows[k] };
}

/** The fitted equation in the file's own units, with the settings that led to it. */
export function modelJson({ name, trace, epoch }: Outcome, trained: Float64Array): string {
  const { problem, settings } = trace.task;
  const { optimizer, parameters, batch, shuffle, init, stages } = trace.run;
  const { intercept, weights } = inOriginalUnits(trained, problem.inputs);
  const model = {
    target: problem.settings.target,
    intercept,
    weights,
    inputs: problem.inputs.map(({ label, feature, lag }) => ({ label, feature, lag })),
    epoch,
    scores: scoreWeights(problem, trained),
    settings: {
      problem: problem.settings,
      objective: settings,
      runs: [{ name, optimizer, parameters, batch, shuffle, init, stages }],
    },
  };
  return `${JSON.stringify(model, null, 2)}\n`;
}
