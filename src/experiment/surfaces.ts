import * as v from "valibot";
import type { OptimizerName } from "../training/optimizers";
import type { Frame, Point } from "../training/surfaces/frame";
import { type Experiment, experimentSchema } from "./schema";
import { MAX_FRAME } from "./surface-schema";

export const SURFACE_IDS = [
  "bowl",
  "ravine",
  "saddle",
  "wells",
  "plateau",
  "rosenbrock",
  "himmelblau",
  "own",
] as const;
export type SurfaceId = (typeof SURFACE_IDS)[number];

export const isSurfaceId = (id: string): id is SurfaceId => SURFACE_IDS.some((each) => each === id);

export interface Surface {
  title: string;
  /** The point that its opening race makes. */
  line: string;
  experiment: Experiment;
}

const USUAL_FRAME: Frame = { x: [-3, 3], y: [-3, 3] };

const NO_PROBLEM = { target: "", features: [], forecast: null };

const race = (
  formula: string,
  frame: Frame,
  epochs: number,
  ...runs: [OptimizerName, rate: number, start: Point][]
): Experiment =>
  v.parse(experimentSchema, {
    problem: NO_PROBLEM,
    surface: { formula, frame },
    runs: runs.map(([optimizer, rate, init], id) => ({
      id,
      optimizer,
      init,
      stages: [{ rate, epochs }],
    })),
  });

/** A shipped race keeps its rates when its formula is varied. These follow whatever is typed. */
const withSuggestedRates = (experiment: Experiment): Experiment => ({
  ...experiment,
  runs: experiment.runs.map((run) => ({ ...run, suggested: ["rate"] })),
});

export const SURFACES: Record<SurfaceId, Surface> = {
  bowl: {
    title: "Bowl",
    line: "In a round bowl, plain descent goes straight down. Momentum overshoots.",
    experiment: race("x^2 + y^2", USUAL_FRAME, 150, ["gd", 0.1, [-2.5, 2]], ["momentum", 0.1, [2.5, 2]]),
  },
  ravine: {
    title: "Ravine",
    line: "Steep walls limit the rate, so plain descent zigzags. Momentum gathers speed along the floor.",
    experiment: race(
      "x^2 / 20 + 10 * y^2",
      { x: [-10, 4], y: [-2, 2] },
      500,
      ["gd", 0.099, [-9, 1.2]],
      ["momentum", 0.02, [-9, 1.2]],
    ),
  },
  saddle: {
    title: "Saddle",
    line: "The slope fades near a saddle, and plain descent waits there. Adam scales up the tiny slope and leaves.",
    experiment: race(
      "x^2 + (y^2 - 1)^2",
      { x: [-2, 2], y: [-1.6, 1.6] },
      120,
      ["gd", 0.02, [-1.7, 0.000001]],
      ["adam", 0.05, [-1.7, 0.000001]],
    ),
  },
  wells: {
    title: "Two wells",
    line: "Plain descent stops in the nearer well. Momentum rolls on into the deeper one.",
    experiment: race(
      "(x^2 - 1)^2 + 0.3 * x + y^2",
      { x: [-2, 2], y: [-1.5, 1.5] },
      200,
      ["gd", 0.02, [1.8, 1]],
      ["momentum", 0.02, [1.8, 1]],
    ),
  },
  plateau: {
    title: "Plateau",
    line: "On flat ground, plain descent hardly moves. Adam’s steps keep their size.",
    experiment: race(
      "1 - exp(-x^2 - 2 * y^2)",
      { x: [-4, 3], y: [-2.5, 2.5] },
      300,
      ["gd", 0.4, [-2.8, 1.2]],
      ["adam", 0.05, [-2.8, 1.2]],
    ),
  },
  rosenbrock: {
    title: "Rosenbrock’s valley",
    line: "Plain descent creeps along the narrow valley. Momentum gets round the bend.",
    experiment: race(
      "(1 - x)^2 + 100 * (y - x^2)^2",
      { x: [-2, 2], y: [-1, 3] },
      1000,
      ["gd", 0.001, [-1.4, 2]],
      ["momentum", 0.001, [-1.4, 2]],
    ),
  },
  himmelblau: {
    title: "Himmelblau",
    line: "Its four minima are equally low. From one start, the method decides which is found.",
    experiment: race(
      "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
      { x: [-5, 5], y: [-5, 5] },
      200,
      ["gd", 0.01, [-0.5, 4.5]],
      ["momentum", 0.01, [-0.5, 4.5]],
    ),
  },
  own: {
    title: "Your own formula",
    line: "Type any formula in x and y. The map follows as you type.",
    experiment: withSuggestedRates(
      race(
        "sin(2 * x) * cos(2 * y) + (x^2 + y^2) / 5",
        USUAL_FRAME,
        150,
        ["gd", 0.1, [-2.6, 2.2]],
        ["momentum", 0.1, [-2.6, 2.2]],
      ),
    ),
  },
};

/** The shipped surface that has this formula, however it is spaced. */
const shippedWith = (formula: string): Surface | undefined =>
  Object.values(SURFACES).find(
    ({ experiment }) => experiment.surface?.formula.replace(/\s/g, "") === formula.replace(/\s/g, ""),
  );

/** A shipped surface's own frame, or else a square round the origin that holds every start. */
export function frameFor(formula: string, starts: number[][]): Frame {
  const farthest = starts.flat().reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const reach = Math.min(MAX_FRAME, Math.max(USUAL_FRAME.x[1], Math.ceil(1.25 * farthest)));
  return shippedWith(formula)?.experiment.surface?.frame ?? { x: [-reach, reach], y: [-reach, reach] };
}
