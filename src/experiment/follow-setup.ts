import type { Scales } from "../training/scales";
import { suitedRate, suitedStart } from "../training/suited-rate";
import { methodOf, taskOf, withRatesTimes } from "./follow-scaling";
import type { Experiment, Run } from "./schema";
import { DEFAULT_EPOCHS } from "./training-schema";

// A start, a batch, a length and a rate suit one model of one target, so the runs follow a change of either.

/** A suited rate is 60% of the highest that is sure to converge. */
const SAFE_BESIDE_SUITED = 1.5;

export interface Move {
  from: Experiment;
  /** Oldest first. */
  earlier: Experiment[];
  /** Null if the problem that is left could not be trained. */
  before: Scales | null;
  after: Scales;
}

const highestRate = ({ stages }: Run): number =>
  Math.max(0, ...stages.map(({ rate }) => (rate === "auto" ? 0 : rate)));

const planOf = ({ id, optimizer, parameters, stages }: Run): string =>
  JSON.stringify([id, optimizer, parameters, stages.map(({ epochs, decay }) => [epochs, decay?.kind])]);
const kindOf = ({ model, problem }: Experiment): string =>
  `${model?.kind === "network"} ${problem.positive === null}`;

/** A batch that was chosen for its own sake stays. */
function withSuitedBatch(run: Run, { before, after }: Move): Run {
  const isUsual = run.batch === (before?.network?.batch ?? "full");
  return isUsual ? { ...run, batch: after.network?.batch ?? "full" } : run;
}

/** So do epochs that were chosen, in one stage or several. */
function withSuitedEpochs(run: Run, { before, after }: Move): Run {
  const [usual, epochs] = [before, after].map((scales) => scales?.network?.epochs ?? DEFAULT_EPOCHS);
  const [stage, ...later] = run.stages;
  return later.length === 0 && stage.epochs === usual ? { ...run, stages: [{ ...stage, epochs }] } : run;
}

/** On another kind of model or target, the highest rate of each method becomes the suited one. */
function begunAfresh(run: Run, runs: Run[], move: Move): Run {
  const moved = { ...withSuitedBatch(run, move), init: suitedStart(move.after) };
  const highest = Math.max(...runs.filter((other) => methodOf(other) === methodOf(run)).map(highestRate));
  return withRatesTimes(moved, suitedRate(moved, move.after) / highest);
}

/** On another network, a rate stays as far from the suited one as it was. */
function inProportion(run: Run, before: Scales, move: Move): Run {
  const moved = withSuitedBatch(run, move);
  return withRatesTimes(moved, suitedRate(moved, move.after) / suitedRate(run, before));
}

/** On a steeper loss, a rate comes down if it has to. */
function keptSafe(run: Run, { before, after }: Move): Run {
  const [highest, suited] = [highestRate(run), suitedRate(run, after)];
  if (highest <= SAFE_BESIDE_SUITED * suited) return run;
  const inStep = before ? suited / suitedRate(run, before) : 0;
  return withRatesTimes(run, Math.min(1, Math.max(inStep, suited / highest)));
}

/**
 * The runs of `next`, whose problem or model has just changed. Each keeps its optimizer, name and chosen epochs, and
 * gets the start, batch and rates that it last had there, or else ones that suit.
 */
export function followSetup(next: Experiment, move: Move): Run[] {
  const { from, earlier, before, after } = move;
  const known = earlier.filter((other) => taskOf(other) === taskOf(next)).flatMap(({ runs }) => runs);
  return next.runs.map((given): Run => {
    const run = withSuitedEpochs(given, move);
    const last = known.findLast((other) => planOf(other) === planOf(run));
    if (kindOf(from) !== kindOf(next))
      return last
        ? { ...run, init: last.init, batch: last.batch, stages: last.stages }
        : begunAfresh(run, next.runs, move);
    const moved = after.network && before ? inProportion(run, before, move) : keptSafe(run, move);
    // Within one kind, only what a change took away comes back: the user's own later choices stay.
    const wasMoved = after.network ? moved !== run : last && highestRate(last) > highestRate(moved);
    return wasMoved && last?.batch === moved.batch
      ? { ...run, batch: last.batch, stages: last.stages }
      : moved;
  });
}
