import * as v from "valibot";
import { isNamedAsHeld } from "../data/sets/names";
import type { NetworkSettings } from "../training/models/model";
import { DEFAULT_VIEW, type Project, type SampleId, type Source } from "./project";
import { type Experiment, experimentSchema } from "./schema";
import type { ShapeId } from "./shapes";
import { isSurfaceId, SURFACES, type SurfaceId } from "./surfaces";
import { SUGGESTIBLE } from "./training-schema";

export interface Sample {
  title: string;
  /** What the gallery says of it. */
  line: string;
  /** The columns that the gallery draws, and the one that colours them. With no `x`, `y` is drawn over time. */
  thumbnail: { x?: string; y: string; by?: string };
  /** In `public/samples`, unless it is a shape, which is generated. */
  file: string;
  /** How the file's SHA-256 begins. */
  checksum: string;
  credit: string;
  units: Record<string, string>;
  /** Plainer names for some columns. */
  labels: Record<string, string>;
  /** Its standard problem, which lessons build on. */
  experiment: Experiment;
  /** What the gallery opens, if not that. */
  opening?: Experiment;
  /** How it is first looked at, if not as usual. */
  view?: Pick<Project, "display" | "position">;
}

/** The rates are written out so that the race need not wait for them. They give way when the problem changes. */
const race = (problem: object, descentRate: number, adagradRate: number): Experiment =>
  v.parse(experimentSchema, {
    problem,
    runs: [
      { id: 0, optimizer: "gd", stages: [{ rate: descentRate }], suggested: SUGGESTIBLE },
      { id: 1, optimizer: "adagrad", stages: [{ rate: adagradRate }], suggested: SUGGESTIBLE },
    ],
  });

/** Two classes that no straight line parts, and a network that does. Its runs are those that would be suggested. */
function shape(
  id: ShapeId,
  network: Omit<NetworkSettings, "kind">,
  descentRate: number,
): Omit<Sample, "title" | "line" | "checksum"> {
  const run = (optimizer: string, rate: number, id: number): object => ({
    id,
    optimizer,
    batch: 8,
    init: "random",
    stages: [{ rate, epochs: 100 }],
    suggested: SUGGESTIBLE,
  });
  return {
    thumbnail: { x: "x1", y: "x2", by: "class" },
    file: `${id}.csv`,
    credit: "Made up: points drawn with a fixed seed, so they are the same every time.",
    units: {},
    labels: {},
    experiment: v.parse(experimentSchema, {
      problem: { target: "class", positive: "B", features: ["x1", "x2"], forecast: null, split: "random" },
      model: { kind: "network", ...network },
      runs: [run("gd", descentRate, 0), run("adam", 0.005, 1)],
    }),
  };
}

const SEATTLE_LINE = { target: "temp_max", features: ["temp_min"], forecast: null, split: "random" };

export const SAMPLES: Record<SampleId, Sample> = {
  london: {
    title: "London PM2.5",
    line: "Forecast a street’s air pollution. Plain descent zigzags, and Adagrad arrives first.",
    thumbnail: { y: "pm25" },
    file: "london-marylebone-2003.csv",
    checksum: "f5214c84b6d8",
    credit:
      "Hourly readings at Marylebone Road, 2003, from the London Air Quality Archive, as distributed with the R package openair (MIT licence, © the openair authors).",
    units: {
      ws: "m/s",
      wd: "°",
      nox: "ppb",
      no2: "ppb",
      o3: "ppb",
      so2: "ppb",
      co: "ppm",
      pm10: "µg/m³",
      pm25: "µg/m³",
    },
    labels: { pm25: "PM2.5", pm10: "PM10" },
    experiment: race(
      {
        target: "pm25",
        features: ["ws", "wd", "nox", "no2", "o3", "pm10", "so2", "co", "pm25"],
        forecast: { lags: 9, horizon: 1 },
        split: "time",
      },
      0.02,
      1,
    ),
    // Two weights, so the landscape is the whole truth. Batch descent is at its best rate, where it zigzags longest.
    opening: race(
      {
        target: "pm25",
        features: ["pm25"],
        forecast: { lags: 1, horizon: 1 },
        split: "time",
        scaling: "none",
      },
      0.0021,
      0.3,
    ),
  },
  seattle: {
    title: "Seattle weather",
    line: "Fit a line: a day’s highest temperature from its lowest.",
    thumbnail: { x: "temp_min", y: "temp_max" },
    file: "seattle-weather.csv",
    checksum: "0845078a290b",
    credit: "Daily weather in Seattle, 2012 to 2015, from NOAA, as distributed in vega-datasets.",
    units: { precipitation: "mm", temp_max: "°C", temp_min: "°C", wind: "m/s" },
    labels: { temp_max: "maximum temperature", temp_min: "minimum temperature" },
    experiment: race(SEATTLE_LINE, 0.6, 4),
    // At the suited rates this race is over in three epochs, with nothing to watch.
    opening: race(SEATTLE_LINE, 0.005, 1),
  },
  penguins: {
    title: "Palmer penguins",
    line: "Tell a penguin’s species from its bill and its flipper.",
    thumbnail: { x: "bill_length_mm", y: "flipper_length_mm", by: "species" },
    file: "palmer-penguins.csv",
    checksum: "f204db2c753b",
    credit:
      "Measured and labelled by Dr Kristen Gorman and the Palmer Station Long Term Ecological Research programme, 2007 to 2009, as distributed in the R package palmerpenguins (Horst, Hill and Gorman, 2020; CC0).",
    units: { bill_length_mm: "mm", bill_depth_mm: "mm", flipper_length_mm: "mm", body_mass_g: "g" },
    labels: {
      bill_length_mm: "bill length",
      bill_depth_mm: "bill depth",
      flipper_length_mm: "flipper length",
      body_mass_g: "body mass",
    },
    experiment: race(
      {
        target: "species",
        positive: "Chinstrap",
        features: ["bill_length_mm", "flipper_length_mm"],
        forecast: null,
      },
      2,
      0.7,
    ),
    opening: race(
      { target: "species", classes: true, features: ["bill_length_mm", "flipper_length_mm"], forecast: null },
      1,
      0.7,
    ),
  },
  xor: {
    title: "Exclusive or",
    line: "Opposite corners belong together. No straight line can part them, but a hidden layer can.",
    checksum: "ecc21efce014",
    ...shape("xor", { hidden: [5], activation: "tanh" }, 0.4),
  },
  circles: {
    title: "Circles",
    line: "One class surrounds the other. A few hidden units build a fence between them.",
    checksum: "38315acf2853",
    ...shape("circles", { hidden: [5], activation: "relu" }, 0.4),
  },
  moons: {
    title: "Moons",
    line: "A line gets most of the points right. A network bends round the tips.",
    checksum: "d186adf05101",
    ...shape("moons", { hidden: [4], activation: "tanh" }, 0.4),
  },
  spiral: {
    title: "Spiral",
    line: "The hard one. Two hidden layers learn to follow its arms.",
    checksum: "ecede7c9eb09",
    // It is learnt late, and better by the second run.
    view: {
      display: { ...DEFAULT_VIEW.display, logTime: false },
      position: { ...DEFAULT_VIEW.position, selected: 1 },
    },
    ...shape("spiral", { hidden: [8, 8], activation: "tanh" }, 0.1),
  },
};

/** Whatever comes with the app. */
export type ShippedId = SampleId | SurfaceId;

export const sampleProject = (id: ShippedId): Project => ({
  ...DEFAULT_VIEW,
  ...(isSurfaceId(id)
    ? { source: { kind: "surface", id }, experiment: SURFACES[id].experiment }
    : { source: { kind: "sample", id }, experiment: SAMPLES[id].experiment }),
  pins: [],
});

/** What the gallery opens, and what resetting goes back to. */
export function openingProject(id: ShippedId): Project {
  const project = sampleProject(id);
  const sample = sampleOf(project.source);
  return { ...project, ...sample?.view, experiment: sample?.opening ?? project.experiment };
}

/** The sample that some work is on, even once other files have joined it. */
export function sampleOf(source: Source): Sample | undefined {
  if (source.kind === "sample") return SAMPLES[source.id];
  const joined = source.kind === "files" && source.files.length > 1 ? source.files : [];
  return Object.values(SAMPLES).find(({ checksum }) =>
    joined.some(({ sha256 }) => sha256.startsWith(checksum)),
  );
}

/** Files go by the largest of those that may be for training. */
export function titleOf(source: Source): string {
  if (source.kind === "sample") return SAMPLES[source.id].title;
  if (source.kind === "surface") return SURFACES[source.id].title;
  const [first, ...others] = source.files.toSorted(
    (a, b) => Number(isNamedAsHeld(a.name)) - Number(isNamedAsHeld(b.name)) || b.size - a.size,
  );
  return others.length > 0
    ? `${sampleOf(source)?.title ?? first.name} and ${others.length} more`
    : first.name;
}

/** A column as a sentence names it: more plainly than a sample's header does. */
export function labelOf(source: Source, column: string): string {
  const labels = sampleOf(source)?.labels ?? {};
  return Object.hasOwn(labels, column) ? labels[column] : column;
}
