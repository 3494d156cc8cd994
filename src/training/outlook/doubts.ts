import { formatFigure, formatPercent } from "../../math/format";
import { BAND_SHARE } from "./band";
import type { HorizonScore } from "./horizons";

/** Why one step of an outlook should not be relied on. */
export type Doubt =
  | { kind: "untested" }
  | { kind: "band"; coverage: number }
  | { kind: "naive"; rmse: number; naiveRmse: number };

/** A band that held fewer outcomes than this has not kept its word. */
const LEAST_COVERAGE = 0.7;
/** Errors within this ratio are a tie, which the figures as shown could not tell apart. */
const TIE = 1.01;

export function doubtsAbout({ rmse, naiveRmse, coverage }: Partial<HorizonScore>): Doubt[] {
  if (rmse === undefined || naiveRmse === undefined || coverage === undefined) return [{ kind: "untested" }];
  const doubts: Doubt[] = [];
  if (rmse > TIE * naiveRmse) doubts.push({ kind: "naive", rmse, naiveRmse });
  if (coverage < LEAST_COVERAGE) doubts.push({ kind: "band", coverage });
  return doubts;
}

export function describeDoubt(doubt: Doubt): string {
  switch (doubt.kind) {
    case "untested":
      return "With no validation examples, neither the forecast nor its band has been tested.";
    case "naive":
      return `Repeating the last reading did better this far ahead: its validation error is ${formatFigure(doubt.naiveRmse, 3)}, and the forecast’s is ${formatFigure(doubt.rmse, 3)}.`;
    case "band":
      return `The band cannot be trusted: it held only ${formatPercent(doubt.coverage)} of validation outcomes, not ${formatPercent(BAND_SHARE)}.`;
  }
}
