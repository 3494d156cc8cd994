import type { Point } from "../../training/studies/plane";
import { type Slice, squeezeOf } from "../../training/studies/slice";
import { within } from "./lens";

/** Heights from 0 to 1 on a square grid, with NaN where there is no ground. */
export interface Terrain {
  side: number;
  heights: Float32Array;
  /** The heights of the contours, from the lowest up. */
  levels: number[];
}

/** Losses up to this quantile keep their proportions, so that a bowl looks like one and a far peak flattens nothing. */
const IN_PROPORTION = 0.65;

export function terrainOf({ side, losses }: Slice, contours: { loss: number }[]): Terrain {
  const { shareOf } = squeezeOf(losses, IN_PROPORTION);
  return {
    side,
    heights: Float32Array.from(losses, (loss) => within(shareOf(loss))),
    levels: contours.map(({ loss }) => shareOf(loss)),
  };
}

/** Between the grid's points it is interpolated, and beyond them it is the edge's. */
export function heightAt({ side, heights }: Terrain, spot: Point): number {
  const across = within(spot[0]) * (side - 1);
  const up = within(spot[1]) * (side - 1);
  const column = Math.min(side - 2, Math.floor(across));
  const row = Math.min(side - 2, Math.floor(up));
  const along = (at: number): number => heights[at] + (across - column) * (heights[at + 1] - heights[at]);
  const near = along(row * side + column);
  return near + (up - row) * (along((row + 1) * side + column) - near);
}
