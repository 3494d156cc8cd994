import { groups } from "d3-array";
import type { Run } from "../experiment/schema";
import { useProject } from "../store/page";
import { useValue } from "../store/results/results";
import { startingWeights } from "../training/start";
import { INK, strokeOf } from "../ui/strokes";
import { isShown } from "./runs";

/** A place that one or more runs set out from. */
export interface Start {
  runs: Run[];
  weights: Float64Array;
  color: string;
}

/** The starts of a model with two weights, which can be moved by hand. Other models have none. */
export function useStarts(): Start[] {
  const { runs, problem } = useProject(({ experiment }) => experiment);
  const overview = useValue("overview");
  if (overview?.optimum.weights.length !== 2) return [];
  const weightsOf = (run: Run): Float64Array =>
    startingWeights(run, 2, problem.seed, overview.scales.baseline);
  const movable = runs.filter(isShown).filter(({ init }) => !Array.isArray(init) || init.length === 2);
  const starts = groups(movable, (run) => weightsOf(run).join());
  return starts.map(([, together]) => ({
    runs: together,
    weights: weightsOf(together[0]),
    color: starts.length > 1 && together.length === 1 ? strokeOf(together[0].id).color : INK.color,
  }));
}
