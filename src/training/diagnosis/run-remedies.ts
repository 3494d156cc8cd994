import { roundDown } from "../../math/format";
import type { Work } from "../../math/work";
import { MAX_EPOCHS } from "../run-settings";
import { highestRate, type Stage, scaledStage, withStage } from "../schedule";
import { suitedRate } from "../suited-rate";
import type { Trace } from "../trace";
import { diagnose, lastLoss, lastWeights } from "./diagnose";
import type { Diagnosis, Divergence } from "./diagnosis";
import { divergenceOf } from "./diverged";
import { contest, heldOutOf } from "./held-out";
import type { Remedy, TryChange } from "./remedy";
import { CLOSE, toleranceOf } from "./tolerance";

/** The first change that, when tried, takes the run further down and does its predictions no harm. */
export function* remedyForRun(trace: Trace, tryChange: TryChange): Work<Remedy | null> {
  for (const remedy of candidates(trace, yield* diagnose(trace))) {
    const changed = yield* tryChange(remedy.change);
    const after = changed?.training && (yield* changed.training);
    if (!after || divergenceOf(after)) continue;
    if (divergenceOf(trace) || ((yield* endsLower(trace, after)) && !(yield* predictsWorse(trace, after))))
      return remedy;
  }
  return null;
}

/** Over the finish line, or a tenth of the way to it. Where there is none, by as much as counts as still improving. */
function* endsLower(before: Trace, after: Trace): Work<boolean> {
  const [was, is] = [yield* shortfallOf(before), yield* shortfallOf(after)];
  if (was !== null && is !== null) return is <= Math.max(1, 0.9 * was);
  return lastLoss(after) < lastLoss(before) - CLOSE * Math.abs(lastLoss(before));
}

/** The gap to the best loss, in units of the gap at the finish line. */
function* shortfallOf(trace: Trace): Work<number | null> {
  const best = trace.task.best && (yield* trace.task.best());
  return best ? (lastLoss(trace) - best.loss) / toleranceOf(trace.task, best) : null;
}

/** The held-out error wanders a little as a run nears its exact solution, which does not count as harm. */
const WANDER = 0.05;

/** With no exact solution the verdict is on the run itself, and could offer to undo any rise at all. */
function* predictsWorse(before: Trace, after: Trace): Work<boolean> {
  const was = yield* heldOutOf({ task: before.task, weights: lastWeights(before) });
  const is = yield* heldOutOf({ task: after.task, weights: lastWeights(after) });
  const gain = was.set === "train" ? 0 : (contest(was, is)?.gain ?? 0);
  return gain < (before.task.best ? -WANDER : 0);
}

const START_AT_RANDOM: Remedy = { kind: "random-start", change: { run: { init: "random" } } };
const STANDARDISE: Remedy = { kind: "standardise", change: { problem: { scaling: "standard" } } };
const MOMENTUM: Remedy = { kind: "momentum", change: { run: { optimizer: "momentum" } } };

/** What might help, the likeliest first. */
function candidates(trace: Trace, { kind, figures }: Diagnosis): Remedy[] {
  if (kind === "diverged") return safeRates(trace, figures);
  const { task, run, total } = trace;
  const { rate, epochs, decay } = run.stages[run.stages.length - 1];
  const suited = suitedRate(run, task.scales);
  const inLastStage = (change: Partial<Stage>): Remedy["change"] => ({
    run: { stages: withStage(run.stages, run.stages.length - 1, change) },
  });
  const atRate = (to: number): Remedy => ({
    kind: "rate",
    rate: to,
    stage: null,
    change: inLastStage({ rate: to }),
  });
  const longer = (more: number): Remedy | false =>
    total + more <= MAX_EPOCHS && {
      kind: "longer",
      epochs: total + more,
      change: inLastStage({ epochs: epochs + more }),
    };
  // A cosine halves the average rate, so the stage gets twice the epochs.
  const more = Math.min(epochs, MAX_EPOCHS - total);
  const fading: Remedy | false = !decay && {
    kind: "decay",
    epochs: epochs + more,
    change: inLastStage({ epochs: epochs + more, decay: { kind: "cosine", floor: 0 } }),
  };
  const needed = kind === "slow" ? figures.needed : null;
  const standardise = task.problem.settings.scaling === "none" && STANDARDISE;
  const usualRate = rate !== suited && atRate(suited);
  const randomStart = task.scales.network !== undefined && run.init !== "random" && START_AT_RANDOM;
  const faster: (Remedy | false)[] = [
    (rate < suited / 3 || rate > 1.5 * suited) && usualRate,
    decay !== undefined &&
      decay.kind !== "cosine" && { kind: "no-decay", change: inLastStage({ decay: undefined }) },
    longer(needed === null ? 4 * total || 100 : needed - total),
    run.optimizer === "gd" && MOMENTUM,
  ];
  const byKind: Record<typeof kind, (Remedy | false)[]> = {
    converged: [],
    level: [],
    untrained: [longer(100)],
    bouncing: [lastLoss(trace) > trace.losses[0] && usualRate, fading, atRate(roundDown(rate / 3, 1))],
    crawling: [standardise, ...faster],
    slow: faster,
    alike: [randomStart],
    "dead-units": [standardise, randomStart, usualRate],
    improving: [standardise, ...faster],
    stalled: [standardise, randomStart, ...faster, fading],
  };
  return byKind[kind].filter((remedy) => remedy !== false);
}

/** Ever lower rates for the stage at fault, and for any after it that are as unsafe. */
function safeRates({ task, run }: Trace, { stoppedAt, stage, rate, limit }: Divergence): Remedy[] {
  if (stoppedAt === 0)
    return [task.scales.network ? START_AT_RANDOM : { kind: "zero-start", change: { run: { init: 0 } } }];
  const highest = Math.min(suitedRate(run, task.scales), limit ?? rate / 3);
  return [1, 10, 100].map((times) => {
    const safe = roundDown(highest / times, 1);
    const stages = run.stages.map((each, k) =>
      k >= (stage ?? 0) && highestRate([each]) > (limit ?? safe)
        ? scaledStage(each, (its) => Math.min(its, safe))
        : each,
    );
    return { kind: "rate", rate: safe, stage, change: { run: { stages } } };
  });
}
