import { InputError } from "../../data/input-error";
import { onceEach } from "../../math/once";
import { bounds } from "../../math/vector";
import type { Work } from "../../math/work";
import { axesOf, axisOf } from "../../problem/axes";
import type { Problem } from "../../problem/problem";
import { findDead } from "../../training/models/network/dead-units";
import { placeOf, weightAt } from "../../training/models/network/places";
import { type Standing, standingsOf, valuesOf } from "../../training/studies/wiring";
import type { Mark } from "../../training/trace";
import type { Context } from "../workspace";
import { designOver, type GridAxis } from "./grid-jobs";
import type { RunParams } from "./run-jobs";

export interface WiredUnit {
  /** Its place in its layer. */
  unit: number;
  /** Its bias, and then a weight for each unit of the layer before. Empty for an input. */
  weights: Float64Array;
  /** Its value at each point of the grid, if there is one. */
  response: Float64Array | null;
  isDead: boolean;
}

export interface WiredLayer {
  count: number;
  /** Those that are drawn. */
  units: WiredUnit[];
  dead: number;
  /** The largest weight into it, now or where the run ends. */
  reach: number;
  /** The value that is neither high nor low. */
  neutral: number;
  /** Whether its values are probabilities, which have a scale of their own. */
  isChance: boolean;
}

/** A network at one epoch: the inputs, the hidden layers and the output. */
export interface Wiring {
  epoch: number;
  diverged: boolean;
  /** Over the training examples' range. Empty with more than two features. */
  grid: GridAxis[];
  layers: WiredLayer[];
}

/** More of a layer's units than this could not be told apart. */
const MOST = 16;
const GRID_SIDE = 48;

const gridOf = onceEach((problem: Problem): GridAxis[] =>
  axesOf(problem).map((j) => {
    const [low, high] = bounds(axisOf(problem, problem.sets.train, j).values);
    const margin = low < high ? 0 : 1;
    return { from: low - margin, to: high + margin, count: GRID_SIDE };
  }),
);

/** Units are chosen where the run ends, so that the same ones show all along the timeline. */
const standings = new WeakMap<Mark, Standing[]>();

/** Both ends of the weight in `focus` are always drawn. `epoch` null follows the run to its end. */
export function* wiring(
  { workspace, preview }: Context<Wiring>,
  { setup, run, epoch, focus }: RunParams & { epoch: number | null; focus: number | null },
): Work<Wiring> {
  const cache = yield* workspace.cacheFor(setup);
  const { task } = cache;
  const { shape, outputScale } = task.model;
  if (!shape) throw new InputError("This model has no layers to draw.");
  const trace = yield* cache.trace(run);
  const grid = gridOf(task.problem);
  const x = grid.length > 0 ? yield* designOver(task.problem, grid) : null;
  const [usual] = task.target.predictions(
    new Float64Array(task.model.outputs).fill(outputScale?.centre ?? 0),
  );
  const place = focus === null || focus >= task.model.size ? null : placeOf(shape, focus);
  const wantedIn = (layer: number): number[] =>
    layer === place?.layer
      ? [place.unit]
      : layer + 1 === place?.layer && place.input >= 0
        ? [place.input]
        : [];

  const wiringOf = (at: number, weights: Float64Array, dead: boolean[][]): Wiring => {
    // The weights of a run that diverged say nothing of those on its way.
    const last = trace.status === "diverged" ? trace.marks[0] : trace.latest;
    const known = standings.get(last) ?? standingsOf(task, shape, trace.weightsOf(last));
    standings.set(last, known);
    const values = x && valuesOf(task, x, weights);
    const layers = known.map(({ order, reach }, layer): WiredLayer => {
      const weightsOf = (unit: number): Float64Array => {
        const bias = weightAt(shape, { layer, unit, input: -1 });
        return weights.slice(bias, bias + 1 + shape[layer - 1]);
      };
      const units = [...new Set([...wantedIn(layer), ...order])]
        .slice(0, MOST)
        .sort((a, b) => a - b)
        .map((unit) => ({
          unit,
          weights: layer === 0 ? new Float64Array() : weightsOf(unit),
          response: values?.[layer][unit] ?? null,
          isDead: dead[layer - 1]?.[unit] ?? false,
        }));
      return {
        count: shape[layer],
        units,
        dead: dead[layer - 1]?.filter(Boolean).length ?? 0,
        reach: Math.max(
          reach,
          ...units.flatMap((each) => bounds(each.weights, 1).filter(Number.isFinite).map(Math.abs)),
        ),
        neutral: layer === shape.length - 1 ? usual : 0,
        isChance: layer === shape.length - 1 && task.problem.labels !== null,
      };
    });
    return { epoch: at, diverged: trace.status === "diverged" && at === trace.epoch, grid, layers };
  };

  if (epoch === null && trace.status === "training")
    preview(() => wiringOf(trace.latest.epoch, trace.weightsOf(trace.latest), []));
  const { weights } = yield* cache.weightsOf(run, epoch);
  return wiringOf(Math.min(epoch ?? trace.epoch, trace.epoch), weights, yield* findDead(task, weights));
}
