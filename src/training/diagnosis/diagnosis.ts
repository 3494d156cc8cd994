import type { SurfacePoint } from "../surfaces/probe";

/** How a run descended. How good its model is, is the `Verdict`'s to say. */
export type Diagnosis =
  | { kind: "diverged"; figures: Divergence }
  | { kind: "converged"; figures: { loss: number; best: number; isPerfect: boolean } }
  | { kind: "bouncing"; figures: { isMiniBatch: boolean; isChatter?: true } }
  | { kind: "crawling"; figures: { condition: number; ifStandardised: number } }
  /** `needed` is the whole length that would reach the finish line, where that can be worked out. */
  | { kind: "slow"; figures: { loss: number; best: number; needed: number | null } }
  | { kind: "alike"; figures: { units: number } }
  | { kind: "dead-units"; figures: { dead: number; units: number; layer: number } }
  | { kind: "improving"; figures: { fall: number } }
  | { kind: "stalled"; figures: { loss: number; linear: number } }
  | { kind: "level"; figures: { loss: number } }
  | { kind: "untrained"; figures?: never }
  | SurfaceDiagnosis;

/** The further ways in which a run on a surface can end. `lower` is ground in view. */
export type SurfaceDiagnosis =
  | { kind: "lowest" | "saddle" | "peak" | "plateau" | "descending"; figures: SurfacePoint }
  | { kind: "local-minimum"; figures: SurfacePoint & { lower: SurfacePoint; isLowerAMinimum: boolean } }
  | { kind: "bottomless" | "undefined"; figures: { stoppedAt: number } };

export interface Divergence {
  /** Null if it has not blown up yet. */
  stoppedAt: number | null;
  isRising: boolean;
  /** The stage at fault, from 0; null if there is only one. */
  stage: number | null;
  rate: number;
  /** The stability limit, if one is known and the rate is past it. */
  limit: number | null;
}
