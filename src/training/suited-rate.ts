import { roundDown } from "../math/format";
import { lossOf } from "./objectives/losses";
import { timesMean } from "./objectives/objective";
import { OPTIMIZERS, parametersOf } from "./optimizers";
import { batchSize, type RunRequest, updatesPerEpoch } from "./run-settings";
import type { AnyScales } from "./scales";

/** A target this many spreads from 0 would take a run most of its epochs just to reach. */
const FAR_FROM_ZERO = 5;

export function suitedStart(scales: AnyScales): RunRequest["init"] {
  if ("surface" in scales) return scales.surface.start;
  const { baseline, targetSpread, network } = scales;
  return network ? "random" : Math.abs(baseline) > FAR_FROM_ZERO * targetSpread ? "baseline" : 0;
}

export const DEFAULT_EPOCHS = 1000;

export const suitedBatch = ({ network }: AnyScales): RunRequest["batch"] => network?.batch ?? "full";
export const suitedEpochs = ({ network }: AnyScales): number => network?.epochs ?? DEFAULT_EPOCHS;

/** A round rate that makes good progress and is safe: a place to start, not the best there is. */
export const suitedRate = (run: Omit<RunRequest, "stages">, scales: AnyScales): number =>
  roundDown(exactSuitedRate(run, scales), 1);

export function exactSuitedRate(run: Omit<RunRequest, "stages">, scales: AnyScales): number {
  const { traits, stability, friction } = OPTIMIZERS[run.optimizer];
  if ("surface" in scales) {
    const { side, curvature } = scales.surface;
    if (traits.adaptive) return side / (traits.settles ? 10 : 100);
    return (0.4 * Math.min(1, stability?.(parametersOf(run)) ?? 1) * 2) / curvature;
  }
  const { examples, objective, curvature, rowCurvature, overlap, network } = scales;
  const updates = updatesPerEpoch(run, examples);
  const distance = (network || run.init === "baseline" ? scales.targetSpread : scales.targetSize) || 1;
  if (traits.adaptive && network) return network.step * (traits.settles ? 15 : updates === 1 ? 3 : 1);
  if (traits.adaptive) {
    // A step moves each weight by about the rate, which must be small unless the steps shrink by themselves.
    const share = traits.settles ? Math.max(1 / 20, 1 / (2 + overlap)) : 1 / 200 / Math.sqrt(updates);
    return (distance / scales.featureSize) * share;
  }
  const size = batchSize(run, examples);
  // A small batch can be far steeper than the whole set, and momentum adds up the noise between batches.
  const steepestBatch =
    updates === 1 ? curvature : 4 * curvature + (2 * rowCurvature) / Math.min(size, examples % size || size);
  const patience = Math.min(1, (updates === 1 ? stability : friction)?.(parametersOf(run)) ?? 1);
  const residual = distance / 10;
  const slopeBesideSquared = lossOf(objective).slope(residual, 0) / (2 * residual);
  const steepest =
    timesMean(objective.reduction, size) * steepestBatch * slopeBesideSquared + 2 * objective.l2;
  return 0.6 * patience * (2 / steepest);
}
