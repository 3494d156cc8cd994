import type { Finding, FindingKind } from "../finding";
import type { Program } from "../program";

/** Makes a slip in a program. It gives a program for each way in which the slip is commonly written. */
export type Make = (program: Program) => Program[];

export interface Slip {
  finding: Finding;
  make: Make;
  /** It is the same as multiplying the learning rate by this. */
  asRate?: number;
}

/** A slip that has no meaning for a run is `false`. */
export const slipsIn = (table: Partial<Record<FindingKind, Make | false>>): Slip[] =>
  Object.entries(table).flatMap(([kind, make]) =>
    make ? { finding: { kind: kind as FindingKind }, make } : [],
  );
