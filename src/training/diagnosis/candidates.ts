import { least, range } from "d3-array";
import type { Suspect } from "../../data/columns/suspects";
import type { Dataset } from "../../data/dataset";
import { roundDown, roundTo } from "../../math/format";
import { square } from "../../math/portable";
import { treating } from "../../problem/building/cleaning";
import { skewedColumns } from "../../problem/building/logarithms";
import { countProducts } from "../../problem/building/products";
import { MAX_DEGREE, type ProblemSettings } from "../../problem/problem";
import { descriptorOf } from "../models/descriptor";
import { type PenaltyName, timesMean } from "../objectives/objective";
import { MAX_EPOCHS } from "../run-settings";
import { highestRate, type Stage, scaledStage, stagesUpTo, withStage } from "../schedule";
import { suitedRate } from "../suited-rate";
import type { Task } from "../task";
import type { Trace } from "../trace";
import { lastLoss } from "./diagnose";
import type { Diagnosis, Divergence } from "./diagnosis";
import type { Remedy } from "./remedy";

// Changes that are worth a trial. Nothing here decides that one helps.

const START_AT_RANDOM: Remedy = { kind: "random-start", change: { run: { init: "random" } } };
const STANDARDISE: Remedy = { kind: "standardise", change: { problem: { scaling: "standard" } } };
const MOMENTUM: Remedy = { kind: "momentum", change: { run: { optimizer: "momentum" } } };

/** For a run, the likeliest first. */
export function candidatesFor(trace: Trace, { kind, figures }: Diagnosis): Remedy[] {
  if (kind === "diverged") return safeRates(trace, figures);
  const { task, run, total } = trace;
  const { rate, epochs, decay } = run.stages[run.stages.length - 1];
  const suited = suitedRate(run, task.scales);
  const inLastStage = (kind: Remedy["kind"], change: Partial<Stage>, value?: number): Remedy => ({
    kind,
    value,
    change: { run: { stages: withStage(run.stages, run.stages.length - 1, change) } },
  });
  const atRate = (to: number): Remedy => inLastStage("rate", { rate: to }, to);
  const longer = (more: number): Remedy | false =>
    total + more <= MAX_EPOCHS && inLastStage("longer", { epochs: epochs + more }, total + more);
  // A cosine halves the average rate, so the stage gets twice the epochs.
  const twice = epochs + Math.min(epochs, MAX_EPOCHS - total);
  const fading =
    !decay && inLastStage("decay", { epochs: twice, decay: { kind: "cosine", floor: 0 } }, twice);
  const needed = kind === "slow" ? figures.needed : null;
  const standardise = task.problem.settings.scaling === "none" && STANDARDISE;
  const usualRate = rate !== suited && atRate(suited);
  const randomStart = task.scales.network !== undefined && run.init !== "random" && START_AT_RANDOM;
  const faster: (Remedy | false)[] = [
    (rate < suited / 3 || rate > 1.5 * suited) && usualRate,
    decay !== undefined && decay.kind !== "cosine" && inLastStage("no-decay", { decay: undefined }),
    longer(needed === null ? 4 * total || 100 : needed - total),
    run.optimizer === "gd" && MOMENTUM,
  ];
  const byKind: Partial<Record<typeof kind, (Remedy | false)[]>> = {
    untrained: [longer(100)],
    bouncing: [lastLoss(trace) > trace.losses[0] && usualRate, fading, atRate(roundDown(rate / 3, 1))],
    crawling: [standardise, ...faster],
    slow: faster,
    alike: [randomStart],
    "dead-units": [standardise, randomStart, usualRate],
    improving: [standardise, ...faster],
    stalled: [standardise, randomStart, ...faster, fading],
  };
  return (byKind[kind] ?? []).filter((remedy) => remedy !== false);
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
    return { kind: "rate", value: safe, stage, change: { run: { stages } } };
  });
}

export const penalty = (kind: PenaltyName, value: number): Remedy => ({
  kind,
  value,
  change: { objective: { [kind]: value } },
});

/** Values of L2 from one that nearly flattens a linear model to none, and no L1. */
export function roughPenalties({ settings, scales }: Task): Remedy[] {
  const unit = timesMean(settings.reduction, scales.examples) * square(scales.featureSize);
  const values = [1, 0.1, 0.01, 0.001, 0].map((share) => roundTo(share * unit, 1));
  return [
    ...(settings.l1 > 0 ? [penalty("l1", 0)] : []),
    ...values.filter((l2) => l2 !== settings.l2).map((l2) => penalty("l2", l2)),
  ];
}

const ofDegree = (degree: number): Remedy => ({
  kind: "degree",
  value: degree,
  change: { problem: { degree } },
});

/** A lower degree, or for a run an earlier end. */
export function simpler(task: Task, trace?: Trace): Remedy[] {
  const remedies = range(1, task.problem.settings.degree).map(ofDegree);
  const value = trace && least(trace.marks, ({ validation }) => validation)?.epoch;
  if (value)
    remedies.push({ kind: "stop", value, change: { run: { stages: stagesUpTo(trace.run.stages, value) } } });
  return remedies;
}

/** What the naive guess has and the model lacks. */
export function richer({ problem }: Task): Remedy[] {
  const { forecast, features, target, intercept } = problem.settings;
  const remedies: Remedy[] = intercept
    ? []
    : [{ kind: "intercept", change: { problem: { intercept: true } } }];
  if (forecast && !features.includes(target))
    remedies.push({ kind: "own-past", change: { problem: { features: [...features, target] } } });
  return remedies;
}

/** With fewer examples for each weight, a curve follows the noise. */
const EXAMPLES_PER_WEIGHT = 10;

/** A curve may separate classes, and then has an exact solution only with a penalty. So that is the second choice. */
export function curvesOf({ problem, settings, scales }: Task, degree: number): Remedy[] {
  const plain = ofDegree(degree);
  if (!problem.labels || settings.l1 > 0 || settings.l2 > 0) return [plain];
  const l2 = roundTo(0.001 * timesMean(settings.reduction, scales.examples), 1);
  return [plain, { ...plain, change: { ...plain.change, objective: { l2 } } }];
}

/** The next two degrees of a linear model, the lower first. An odd curve gains nothing from squares alone. */
export function curvier(task: Task): Remedy[] {
  const { problem, model, scales } = task;
  const { degree } = problem.settings;
  const numbers = problem.inputs.filter(({ term }) => term.kind === "value").length;
  const weightsAt = (higher: number): number =>
    model.size + model.outputs * (countProducts(numbers, higher) - countProducts(numbers, degree));
  if (numbers === 0 || !descriptorOf(model.settings).isLinear) return [];
  return [degree + 1, degree + 2]
    .filter((higher) => higher <= MAX_DEGREE && EXAMPLES_PER_WEIGHT * weightsAt(higher) <= scales.examples)
    .flatMap((higher) => curvesOf(task, higher));
}

export const cleaning = (settings: ProblemSettings, suspects: Suspect[]): Remedy => ({
  kind: "clean",
  columns: [...new Set(suspects.map(({ rule }) => rule.column))],
  change: { problem: treating(settings, suspects) },
});

/** Of every skewed column at once, and of the target alone. */
export function logarithms(dataset: Dataset, settings: ProblemSettings): Remedy[] {
  const all = skewedColumns(dataset, settings).filter((name) => !settings.log.includes(name));
  const choices = all.length > 1 && all.includes(settings.target) ? [all, [settings.target]] : [all];
  return choices
    .filter((columns) => columns.length > 0)
    .map((columns) => ({
      kind: "log",
      columns,
      change: { problem: { log: [...settings.log, ...columns] } },
    }));
}
