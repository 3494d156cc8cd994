import { batchSize, updatesPerEpoch } from "../../training/run-settings";
import type { FactorKind } from "../finding";
import { biasesOf, isFullBatch, type Program, shareFor, updating, withRate } from "../program";
import type { Slip } from "./slip";

/** For a batch of m examples, what the weights' gradient is multiplied by, and what the bias's is. */
type Factors = (m: number) => number[];

export function timesGradient(program: Program, factorsFor: Factors): Program {
  const { run, model, optimizer, data } = program;
  const { count } = data.moments;
  const [size, perEpoch, biases] = [batchSize(run, count), updatesPerEpoch(run, count), biasesOf(model)];
  const [usual, last] = [size, count - (perEpoch - 1) * size].map((m) => {
    const [weights, bias] = factorsFor(m);
    return Float64Array.from({ length: model.size }, (_, j) => (biases.includes(j) ? bias : weights));
  });
  return updating(program, (update, parameters) => {
    const factors = update.count % perEpoch === 0 ? last : usual;
    for (let j = 0; j < update.gradient.length; j++) update.gradient[j] *= factors[j];
    optimizer.update(update, parameters);
  });
}

/** A penalty's slope may be inside the factor, or be added after it. */
const multiplying = (factorsFor: Factors) => (program: Program) => {
  const { ridge, run, data } = program;
  const [factor] = factorsFor(batchSize(run, data.moments.count));
  const isMoot = ridge.l2 === 0 || factor <= 0 || factor === 1;
  const added = isMoot ? [] : [{ ...program, ridge: { ...ridge, l2: ridge.l2 / factor } }];
  return [program, ...added].map((each) => timesGradient(each, factorsFor));
};

/** An adaptive optimizer divides any positive factor out of its gradient, unless a penalty lacks that factor. */
export const feelsFactors = ({ optimizer, ridge }: Program): boolean =>
  !optimizer.traits.adaptive || ridge.l2 > 0;

/** The factors that have a name: in the whole gradient, in the weights' alone, and in the bias's alone. */
export function factorSlips(own: Program): Slip[] {
  const { task, run, data, model } = own;
  const { loss, reduction } = task.settings;
  const { count } = data.moments;
  const [hasTwo, averages] = [loss === "squared" && reduction !== "half-mean", reduction !== "sum"];
  const inAnyPart: [FactorKind, false | ((m: number) => number)][] = [
    ["flipped", () => -1],
    ["frozen", () => 0],
    ["missing2", hasTwo && (() => 0.5)],
    ["extra2", () => 2],
    ["missingM", averages && ((m) => m)],
    ["missing2M", averages && hasTwo && ((m) => m / 2)],
    ["extraM", (m) => 1 / m],
    ["noRate", !own.optimizer.traits.adaptive && (() => 1 / run.stages[0].rate)],
  ];
  const inWhole: typeof inAnyPart = [
    // X may or may not have the column of ones.
    ["columnsForRows", averages && ((m) => m / task.problem.inputs.length)],
    ["columnsForRows", averages && ((m) => m / data.examples.x.width)],
    ["allRows", averages && !isFullBatch(own) && ((m) => m / count)],
  ];
  const slips = (rows: typeof inAnyPart, part?: "weights" | "bias"): Slip[] =>
    rows.flatMap(([kind, factor]) => {
      const usual = factor ? factor(batchSize(run, count)) : 1;
      if (!factor || usual === 1 || (usual > 0 && !feelsFactors(own))) return [];
      const make = multiplying((m) => [part === "bias" ? 1 : factor(m), part === "weights" ? 1 : factor(m)]);
      return { finding: { kind, part }, make, asRate: !part && usual > 0 ? usual : undefined };
    });
  const parts = biasesOf(model).length > 0 ? (["weights", "bias"] as const) : [];
  return [...slips([...inAnyPart, ...inWhole]), ...parts.flatMap((part) => slips(inAnyPart, part))];
}

/** A loss and a gradient that agree with each other, under another reduction than the run's. */
export const reductionChoices = (own: Program): Slip[] =>
  (["mean", "half-mean", "sum"] as const)
    .filter((reduction) => reduction !== own.reports.reduction)
    .map((reduction) => ({
      finding: { kind: reduction },
      make: (program) => [
        { ...program, share: shareFor(reduction), reports: { ...program.reports, reduction } },
      ],
    }));

export const rateSlip = (rate: number): Slip => ({
  finding: { kind: "rate", figures: [rate] },
  make: (program) => [withRate(program, rate)],
});

export const fittedSlip = (figures: number[]): Slip => ({
  finding: { kind: "factors", figures },
  make: (program) => [timesGradient(program, () => figures)],
});
