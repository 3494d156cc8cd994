import { groups } from "d3-array";
import { useMemo } from "react";
import type { Run } from "../experiment/schema";
import { useProject } from "../store/page";
import { useValue } from "../store/results/results";
import { startingWeights } from "../training/start";
import { INK, strokeOf } from "../ui/strokes";
import { isShown } from "./runs";

/** A place that one or more runs set out from. */
export interface Start {
  ids: number[];
  weights: Float64Array;
  color: string;
}

type Starter = Pick<Run, "id" | "init">;

/** The starts of a model with two weights, which can be moved by hand. Other models have none. */
export function useStarts(): Start[] {
  // As text, so that a drag of a rate renders nothing.
  const json = useProject(({ experiment }) =>
    JSON.stringify(experiment.runs.filter(isShown).map(({ id, init }): Starter => ({ id, init }))),
  );
  const outline = useValue("outline");
  return useMemo(() => {
    if (outline?.weightNames.length !== 2) return [];
    const weightsOf = (run: Starter): Float64Array =>
      startingWeights(
        run,
        2,
        outline.setup.problem.seed,
        "baseline" in outline.scales ? outline.scales.baseline : 0,
      );
    const movable = (JSON.parse(json) as Starter[]).filter(
      ({ init }) => !Array.isArray(init) || init.length === 2,
    );
    const starts = groups(movable, (run) => weightsOf(run).join());
    return starts.map(([, together]) => ({
      ids: together.map(({ id }) => id),
      weights: weightsOf(together[0]),
      color: starts.length > 1 && together.length === 1 ? strokeOf(together[0].id).color : INK.color,
    }));
  }, [json, outline]);
}
