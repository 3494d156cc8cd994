import { timesMean } from "../training/objectives/objective";
import { totalEpochs } from "../training/run-settings";
import type { Finding, FindingKind } from "./finding";
import type { Printed } from "./printed/columns";
import { isFullBatch, type Program } from "./program";
import type { Measure, Parts } from "./rerun";

/** Which epoch each printed number is said to belong to. */
export interface Numbering {
  labelOf(k: number): number;
  /** The epochs from one number to the next, where the output does not say. */
  stride?: number;
}

/** One account of what the printed numbers are. None of it changes the training. */
export interface Printing {
  numbering: Numbering;
  /** A number is the loss of this many epochs later than it says. */
  shift: number;
  measure: Measure;
  form: LossForm;
  findings: Finding[];
}

/** What is printed of a loss. */
export interface LossForm {
  print(parts: Parts): number;
  kind?: FindingKind;
  /** It only multiplies the loss by a constant, as another reduction does. */
  rescales?: true;
}

export const AS_IT_IS: LossForm = { print: ([error, penalty]) => error + penalty };

export const epochOf = ({ numbering, shift }: Printing, k: number): number => numbering.labelOf(k) + shift;

const EVERY_STRIDE_UP_TO = 100;
const USUAL_STRIDES = [2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1e3, 2e3, 5e3, 1e4, 5e4, 1e5];

/**
 * Bare numbers may be every epoch's, or every Nth's, counted from 0 or from N. The `likely` come first: every epoch's,
 * and those that span the run. The `usual` fit within the run.
 */
export function numberingsFor(
  { epochs, texts }: Printed,
  { run }: Program,
): Record<"likely" | "usual" | "all", Numbering[]> {
  const total = totalEpochs(run.stages);
  const first: Numbering = epochs ? { labelOf: (k) => epochs[k] } : { labelOf: (k) => k, stride: 1 };
  const having = (strides: number[]): Numbering[] => [
    first,
    ...[...new Set(epochs || texts.length < 3 ? [] : strides)]
      .filter((stride) => stride > 1 && stride <= total / 2)
      .flatMap((stride) => [0, 1].map((from) => ({ labelOf: (k: number) => (k + from) * stride, stride }))),
  ];
  const spanning = [texts.length, texts.length - 1].map((count) => Math.round(total / count));
  const small = Array.from({ length: EVERY_STRIDE_UP_TO }, (_, k) => k + 1);
  return {
    likely: having(spanning),
    usual: having([...spanning, ...USUAL_STRIDES.filter((stride) => (texts.length - 1) * stride <= total)]),
    all: having([...spanning, ...USUAL_STRIDES, ...small]),
  };
}

function formsFor({ task, data }: Program): LossForm[] {
  const { loss, reduction, l2 } = task.settings;
  const { count } = data.moments;
  const own = timesMean(reduction, count);
  const times = (factor: number, kind: FindingKind): LossForm[] =>
    (l2 > 0 ? [1, factor] : [1]).map((onPenalty) => ({
      print: ([error, penalty]) => factor * error + onPenalty * penalty,
      kind,
      rescales: true,
    }));
  const forms = [AS_IT_IS, ...times(0.5, "halvedLoss"), ...times(2, "doubledLoss")];
  if (reduction === "sum") forms.push(...times(1 / own, "averagedLoss"));
  else forms.push(...times(count / own, "summedLoss"), ...times(count / own / 2, "halvedSum"));
  if (loss === "squared") forms.push({ print: ([error]) => Math.sqrt(error / own), kind: "rmse" });
  if (l2 > 0) forms.push({ print: ([error]) => error, kind: "bareLoss" });
  return forms;
}

type Timing = Pick<Printing, "measure" | "shift" | "findings">;

const AT_EPOCH_ENDS: Timing[] = [
  { measure: "whole", shift: 0, findings: [] },
  { measure: "whole", shift: 1, findings: [{ kind: "printedAfter" }] },
  { measure: "whole", shift: -1, findings: [{ kind: "printedBefore" }] },
];

/** An epoch's batches are the same whether it is counted from 0 or from 1. */
const OVER_BATCHES = (["batchMean", "rowMean", "batchSum", "lastBatch"] as const).flatMap((measure) =>
  [0, 1].map((shift): Timing => ({ measure, shift, findings: [] })),
);

/** Every printing under one numbering, the plainest first. */
export function printingsFor(own: Program): (numbering: Numbering) => Printing[] {
  const timings = isFullBatch(own) ? AT_EPOCH_ENDS : [...AT_EPOCH_ENDS, ...OVER_BATCHES];
  const all = formsFor(own)
    .flatMap((form) =>
      timings.map((timing) => ({
        ...timing,
        form,
        findings: form.kind ? [{ kind: form.kind }, ...timing.findings] : timing.findings,
      })),
    )
    .sort((a, b) => a.findings.length - b.findings.length);
  return (numbering) => all.map((printing) => ({ ...printing, numbering }));
}
