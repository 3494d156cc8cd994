import { useExactName } from "../../connected/ModelPicker";
import { type ShownRun, useRunResults } from "../../connected/runs";
import { MAX_RUNS } from "../../experiment/limits";
import { useProject } from "../../store/page";
import { useJob, useResults } from "../../store/results/results";
import { resultIn } from "../../store/results/subscriptions";
import { useEpochOf, useRunRef, useSetup } from "../../store/results/training";
import type { GridAxis, Surface, SurfaceParams } from "../../worker/jobs/grid-jobs";
import type { ShownExamples } from "../../worker/jobs/problem-jobs";

// A surface is a model's predictions over a grid of its one or two features.

/** The channel of the exact solution, after those of the runs. */
const EXACT = MAX_RUNS;

const isOver = (surface: Surface | undefined, grid: GridAxis[]): surface is Surface =>
  JSON.stringify(surface?.grid) === JSON.stringify(grid);

/** The examples on screen may still be those of the problem before, and their grid of no use for this one. */
function useSurface(
  id: number,
  examples: ShownExamples,
  params: Omit<SurfaceParams, "setup"> | null,
): Surface | null {
  const setup = useSetup();
  const isCurrent = examples.problemKey === JSON.stringify(setup.problem);
  const { value } = useJob("surface", isCurrent && params ? { setup, ...params } : null, id);
  return params && isOver(value, params.grid) ? value : null;
}

/** A run's newest surface, every frame; none once it has diverged. */
export function useRunSurface(id: number, examples: ShownExamples, grid: GridAxis[]): Surface | null {
  const settings = useProject(({ experiment }) => experiment.runs.find((each) => each.id === id));
  const [run, epoch] = [useRunRef(settings), useEpochOf(settings)];
  const surface = useSurface(id, examples, run ? { run, epoch, grid } : null);
  return useResults((all) => resultIn(all, "snapshot", id).value?.diverged) ? null : surface;
}

/** The linear model's exact solution and its name, if there is one. */
export function useExactSurface(
  examples: ShownExamples,
  grid: GridAxis[],
): { name: string; surface: Surface } | null {
  const name = useExactName();
  const surface = useSurface(EXACT, examples, name ? { run: null, epoch: null, grid } : null);
  return name && surface ? { name, surface } : null;
}

/** The runs' surfaces, throttled, for their labels. */
export const useSurfaces = (runs: ShownRun[], grid: GridAxis[]): (ShownRun & { result: Surface })[] =>
  useRunResults("surface", runs).filter(({ result }) => isOver(result, grid));
