import type { Step } from "../../data/dataset";
import { thresholdOf } from "../../experiment/choices";
import { describePin } from "../../experiment/describe-pin";
import { runName } from "../../experiment/names";
import type { Pin } from "../../experiment/project";
import { type Experiment, type Run, requestOf, type Setup, setupOf } from "../../experiment/schema";
import { counted, formatFigure } from "../../math/format";
import { isLogTarget } from "../../problem/building/logarithms";
import { type ProblemSettings, questionOf } from "../../problem/problem";
import { effectiveObjective } from "../../training/targets/target";
import type { Comparison, Contender } from "../../worker/jobs/pin-jobs";
import { latest } from "./results";
import { refOf, stepsPerEpoch } from "./training";

/** What a pin is compared with: the run that it was taken from unless that has diverged, or else the exact solution. */
const counterpartOf = ({ run }: Pin, { runs }: Experiment): Run | undefined =>
  runs.find(
    ({ id, optimizer }) =>
      id === run?.id && optimizer === run.optimizer && latest("curve", id)?.diagnosis?.kind !== "diverged",
  );

const asksTheSame = (a: ProblemSettings, b: ProblemSettings): boolean =>
  JSON.stringify([a.target, questionOf(a)]) === JSON.stringify([b.target, questionOf(b)]);

/** On the very same problem, the table's own figures are of the same examples. */
const needsComparing = ({ setup, isOfEarlierReading }: Pin, { problem }: Experiment): boolean =>
  asksTheSame(setup.problem, problem) &&
  (isOfEarlierReading || JSON.stringify(setup.problem) !== JSON.stringify(problem));

function wordComparison(pin: Pin, rival: string, comparison: Comparison | null | undefined): string | null {
  if (comparison === undefined) return "Comparing on the same examples…";
  if (comparison === null) return "Not comparable: its problem no longer fits the data.";
  const { measure, count, isWhole, pinned, current } = comparison;
  if (isWhole && !pin.isOfEarlierReading) return null;
  if (pinned === null) return "Not comparable: no example was held out by both this and the current model.";
  return `On the ${counted(count, "example")} that both held out: ${measure} ${formatFigure(pinned)}, against ${formatFigure(current)} for ${rival} now.`;
}

/** Each pin that needs comparing, with its counterpart at a step of the timeline. */
export const pinPairs = (
  pins: Pin[],
  experiment: Experiment,
  step: number | null,
): [Contender, Contender][] =>
  pins
    .filter((pin) => needsComparing(pin, experiment))
    .map((pin) => {
      const run = counterpartOf(pin, experiment);
      const pinned = pin.run && { id: pin.run.id, request: requestOf(pin.run), paused: false };
      return [
        { setup: pin.setup, run: pinned, epoch: null },
        {
          setup: setupOf(experiment),
          run: run ? refOf(run) : null,
          epoch: run && step !== null ? step / stepsPerEpoch(run) : null,
        },
      ];
    });

/** Losses share a column only if they measure a miss in the same way. */
function measureOf({ problem, objective, surface }: Setup): string {
  if (surface) return surface.formula;
  const { loss, delta, reduction } = effectiveObjective(problem, objective);
  return [loss, loss === "huber" && delta, reduction, isLogTarget(problem)].join();
}

export interface PinNote {
  /** Null if it is of another kind than the runs'. */
  loss: number | null;
  description: string;
  /** Given where the pin's own figures are not of the examples that the other rows' are. */
  caveat: string | null;
}

/** `comparisons` are of `pinPairs`, as far as they are known. */
export function pinNotes(
  pins: Pin[],
  experiment: Experiment,
  comparisons: (Comparison | null)[],
  step: Step | null,
): PinNote[] {
  const compared = pins.filter((pin) => needsComparing(pin, experiment));
  const problems = [experiment.problem, ...pins.map(({ setup }) => setup.problem)];
  const reference = latest("overview")?.optimum.label ?? "the exact solution";
  const caveatOf = (pin: Pin): string | null => {
    if (pin.setup.surface?.formula !== experiment.surface?.formula)
      return "Not comparable: it has another formula.";
    if (pin.setup.problem.target !== experiment.problem.target)
      return "Not comparable: it has another target.";
    if (!asksTheSame(pin.setup.problem, experiment.problem))
      return "Not comparable: it answers another question.";
    const run = counterpartOf(pin, experiment);
    const rival = run ? runName(run, experiment) : reference.toLowerCase();
    return compared.includes(pin) ? wordComparison(pin, rival, comparisons[compared.indexOf(pin)]) : null;
  };
  const thresholdNote = (pin: Pin): string =>
    pin.setup.problem.positive !== null && thresholdOf(pin) !== thresholdOf(experiment)
      ? ` · accuracy at threshold ${thresholdOf(pin)}`
      : "";
  return pins.map((pin) => ({
    loss: measureOf(pin.setup) === measureOf(experiment) ? pin.loss : null,
    description: describePin(pin, problems, step) + thresholdNote(pin),
    caveat: caveatOf(pin),
  }));
}
