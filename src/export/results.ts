import { inOriginalUnits, type SetScores, scoreNaive, scoreWeights } from "../problem/model";
import { SET_NAMES } from "../problem/problem";
import type { Task } from "../training/task";
import type { Cell, Grid } from "./csv";
import type { Outcome } from "./source";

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

export function runsGrid({ problem, train, optimum }: Task, outcomes: Outcome[]): Grid {
  const sets = SET_NAMES.filter((set) => problem.sets[set]);
  const figures = (scores: SetScores | null): Cell[] =>
    sets.flatMap((set) => [scores?.[set]?.rmse, scores?.[set]?.mae, scores?.[set]?.r2]);
  const results = (weights: Float64Array | null): Cell[] => [
    weights && train.evaluate(weights),
    ...figures(weights && scoreWeights(problem, weights)),
  ];
  const settings = ["status", "optimizer", "batch", "rate", "epochs"];
  const blanks = settings.map(() => null);
  const rows = [
    ...outcomes.map(({ name, status, epoch, weights, trace: { run } }) => {
      const rates = run.stages.map(({ rate, decay }) => (decay ? `${rate} with ${decay.kind} decay` : rate));
      return [name, status, run.optimizer, run.batch, rates.join(", then "), epoch, ...results(weights)];
    }),
    ["Least squares", ...blanks, ...results(optimum.weights)],
    ["Naive guess", ...blanks, null, ...figures(scoreNaive(problem))],
  ];
  const measures = sets.flatMap((set) => ["RMSE", "MAE", "R2"].map((measure) => `${set} ${measure}`));
  return { header: ["run", ...settings, "loss", ...measures], height: rows.length, row: (k) => rows[k] };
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
