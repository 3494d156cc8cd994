import { formatCount } from "../math/format";
import { timesMean } from "../training/objectives/objective";
import { totalEpochs } from "../training/run-settings";
import type { Printed } from "./printed/columns";
import { isFullBatch, type Program } from "./program";
import type { Measure, Parts } from "./rerun";
import type { Finding } from "./slips/slip";

/** Which epoch each printed number is said to belong to. */
export interface Numbering {
  labelOf(k: number): number;
  /** The epochs from one number to the next, where the output does not say. */
  stride?: number;
}

/** One account of what the printed numbers are. None of it changes the training. */
export interface Reading {
  numbering: Numbering;
  /** A number is the loss of this many epochs later than it says. */
  shift: number;
  measure: Measure;
  form: Form;
  findings: Finding[];
}

/** What is printed of a loss. */
export interface Form {
  print(parts: Parts): number;
  finding?: Finding;
}

export const AS_IT_IS: Form = { print: ([error, penalty]) => error + penalty };

export const epochOf = ({ numbering, shift }: Reading, k: number): number => numbering.labelOf(k) + shift;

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

const choice = (name: string, sentence: string, mend: string): Finding => ({
  name,
  sentence,
  mend,
  isChoice: true,
});

function formsFor({ task, data }: Program): Form[] {
  const { loss, reduction, l2 } = task.settings;
  const { count } = data.moments;
  const own = timesMean(reduction, count);
  const times = (factor: number, finding: Finding): Form[] => [
    { print: ([error, penalty]) => factor * error + penalty, finding },
    ...(l2 > 0 ? [{ print: (parts: Parts) => factor * AS_IT_IS.print(parts), finding }] : []),
  ];
  const rows = `the ${formatCount(count)} examples`;
  const [other, swapped] =
    reduction === "sum"
      ? [
          1,
          choice(
            "An averaged loss",
            `You print the mean over ${rows}, where this run sums.`,
            "loss *= len(y)",
          ),
        ]
      : [
          count,
          choice(
            "A summed loss",
            `You print the sum over ${rows}, where this run averages.`,
            `loss /= ${own === 1 ? "" : "2 * "}len(y)`,
          ),
        ];
  const halfSum = choice(
    "A halved sum",
    `You print half the sum over ${rows}, where this run averages.`,
    `loss *= ${2 * own} / len(y)`,
  );
  const rmse = choice(
    "RMSE for MSE",
    "You print the RMSE, the square root of the mean squared error.",
    "loss = np.mean(r**2)  # no root",
  );
  const bare = choice(
    "A loss without its penalty",
    "You print the loss without the L2 penalty, which this run’s includes.",
    "loss += l2 * np.sum(weights**2)  # all but the bias",
  );
  return [
    AS_IT_IS,
    ...times(
      0.5,
      choice("A halved loss", "The loss that you print has a ½ that this run’s does not.", "loss *= 2"),
    ),
    ...times(
      2,
      choice(
        "A doubled loss",
        "The loss that you print is twice this run’s, as if it lacked a ½.",
        "loss /= 2",
      ),
    ),
    ...times(other / own, swapped),
    ...(reduction === "sum" ? [] : times(count / own / 2, halfSum)),
    ...(loss === "squared" ? [{ print: ([error]: Parts) => Math.sqrt(error / own), finding: rmse }] : []),
    ...(l2 > 0 ? [{ print: ([error]: Parts) => error, finding: bare }] : []),
  ];
}

type Timing = Pick<Reading, "measure" | "shift" | "findings">;

const offByOne = (sentence: string): Finding[] => [choice("Off by one epoch", sentence, "")];

const AT_EPOCH_ENDS: Timing[] = [
  { measure: "whole", shift: 0, findings: [] },
  {
    measure: "whole",
    shift: 1,
    findings: offByOne(
      "You print after the update and count from 0. Here, epoch 0 is the start, so your losses are drawn one epoch later.",
    ),
  },
  {
    measure: "whole",
    shift: -1,
    findings: offByOne(
      "You print the loss from before the epoch’s update. Here, epoch 1 is after one update, so your losses are drawn one epoch earlier.",
    ),
  },
];

/** An epoch's batches are the same whether it is counted from 0 or from 1. */
const OVER_BATCHES = (["batchMean", "rowMean", "batchSum", "lastBatch"] as const).flatMap((measure) =>
  [0, 1].map((shift): Timing => ({ measure, shift, findings: [] })),
);

/** Every reading under one numbering, the plainest first. */
export function readingsFor(own: Program): (numbering: Numbering) => Reading[] {
  const timings = isFullBatch(own) ? AT_EPOCH_ENDS : [...AT_EPOCH_ENDS, ...OVER_BATCHES];
  const all = formsFor(own)
    .flatMap((form) =>
      timings.map((timing) => ({ ...timing, form, findings: [form.finding ?? [], timing.findings].flat() })),
    )
    .sort((a, b) => a.findings.length - b.findings.length);
  return (numbering) => all.map((reading) => ({ ...reading, numbering }));
}
