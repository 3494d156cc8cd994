/** The program is right, and only chooses otherwise than the run. */
const CHOICES = {
  settings: ["mean", "half-mean", "sum", "standardised", "validationLoss", "unshuffled"],
  forms: ["halvedLoss", "doubledLoss", "averagedLoss", "summedLoss", "halvedSum", "rmse", "bareLoss"],
  timings: ["printedAfter", "printedBefore"],
  obstacles: ["batchOrder", "logOfZero"],
} as const;

/** Slips that multiply the gradient by a constant: all of it, or one `part`. */
export type FactorKind =
  | ("flipped" | "frozen" | "missing2" | "extra2" | "noRate")
  | ("missingM" | "missing2M" | "extraM" | "columnsForRows" | "allRows");

type SlipKind =
  | FactorKind
  | ("rate" | "factors" | "neverReset" | "staleError" | "overwritten" | "inTurn" | "pooledGradient")
  | ("noBias" | "penalisedBias" | "noRoot" | "oneAccumulator" | "memoryReset" | "uncorrected")
  | ("unscaled" | "sampleDeviation" | "variance" | "noAxis" | "noBrackets" | "minMax")
  | ("scaledOnAll" | "trainedOnAll" | "broadcast");

export type FindingKind = SlipKind | (typeof CHOICES)[keyof typeof CHOICES][number];

/** A way in which a student's program differs from a run. `wording/` puts it into words. */
export interface Finding {
  kind: FindingKind;
  /** Left out, it holds for every weight. */
  part?: "weights" | "bias";
  /** The student's `rate`, or the two `factors`: the weights', then the bias's. */
  figures?: number[];
}

export const isChoice = ({ kind }: Finding): boolean =>
  Object.values(CHOICES)
    .flat()
    .some((choice) => choice === kind);
