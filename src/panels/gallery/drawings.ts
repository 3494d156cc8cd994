import { extent, groups, quantile, range, sort } from "d3-array";
import { contours } from "d3-contour";
import { InputError } from "../../data/input-error";
import type { Sample } from "../../experiment/samples";
import { parseFormula } from "../../training/surfaces/formula";
import { pointIn, type SurfaceSettings } from "../../training/surfaces/frame";

// Thumbnails are drawn from the data and the formulas themselves, as SVG paths in a square of this side.
export const SIDE = 40;

const MARGIN = 3;
/** More would only be a blot. */
const MOST_POINTS = 500;
const STEPS_SHOWN = 72;
/** From the lowest point to the rim. */
const LEVELS = [0.02, 0.06, 0.14, 0.27, 0.45, 0.68, 0.97];

const text = (point: number[]): string => point.map((value) => value.toFixed(1)).join(" ");

function spread(values: number[]): number[] {
  const [low = 0, high = 1] = extent(values);
  return values.map((value) => MARGIN + ((SIDE - 2 * MARGIN) * (value - low)) / (high - low));
}

/** A line over time, or else the dots of each class, in the classes' order. No sample's CSV has quoted cells. */
export function drawSample(csv: string, { x, y, by }: Sample["thumbnail"]): string[] {
  const [header, ...all] = csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  const cell = (row: string[], name = ""): string => row[header.indexOf(name)];
  const number = (row: string[], name?: string): number => (name ? Number.parseFloat(cell(row, name)) : 0);
  const rows = all
    .filter((row) => !Number.isNaN(number(row, x) + number(row, y)))
    .slice(0, x ? MOST_POINTS : STEPS_SHOWN);
  const across = spread(rows.map((row, k) => (x ? number(row, x) : k)));
  const up = spread(rows.map((row) => -number(row, y)));
  const pointOf = (k: number): string => text([across[k], up[k]]);
  if (!x) return [`M${range(rows.length).map(pointOf).join("L")}`];
  const classes = sort(
    groups(rows.keys(), (k) => cell(rows[k], by)),
    ([name]) => name,
  );
  return classes.map(([, members]) => members.map((k) => `M${pointOf(k)}h0`).join(""));
}

/** The ground below each of several heights. None if the formula cannot be read. */
export function drawSurface({ formula, frame }: SurfaceSettings): string[] {
  try {
    const surface = parseFormula(formula);
    const depths = range(SIDE * SIDE).map((k) => {
      const height = surface.at(
        ...pointIn(frame, ((k % SIDE) + 0.5) / SIDE, 1 - (Math.floor(k / SIDE) + 0.5) / SIDE),
      );
      return Number.isFinite(height) ? -height : NaN;
    });
    // Steep walls would otherwise take most of the levels.
    const [floor = 0, rim = 0] = [1, 0.25].map((share) => quantile(depths, share));
    return LEVELS.map((share) =>
      contours()
        .size([SIDE, SIDE])
        .contour(depths, floor + share * (rim - floor))
        .coordinates.flat()
        .map((ring) => `M${ring.map(text).join("L")}Z`)
        .join(""),
    );
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
