import { minIndex } from "d3-array";
import type { Work } from "../../math/work";
import { type RunSettings, totalEpochs } from "../run-settings";
import { TaskDescent } from "../task-descent";
import { distanceIn, type Frame, type Point, pointIn, roundedIn } from "./frame";
import type { SurfaceTask } from "./surface-task";

/** What a cell holds where the run ends at none of the minima. */
export const ELSEWHERE = -1;
export const DIVERGES = -2;

/** Where a run ends from each start in an area. */
export interface Endings {
  area: Frame;
  minima: Point[];
  size: number;
  /** Row by row from the lowest y: a place among `minima`, or one of the above. */
  cells: Int8Array;
}

/** A run ends at a minimum if it ends within this share of the frame of it. */
const AT = 0.04;
const SIZES = [12, 24, 48, 96, 192];
/** Up to this size every cell is tried. Beyond it, only those beside a border. */
const TRIED_WHOLE = 24;
/** In multiply-adds: about a third of a second. No finer map is begun that would take it past this. */
const BUDGET = 7e8;

/** From coarse to fine; `onMap` gets each map on the way. */
export function* endingsOf(
  task: SurfaceTask,
  run: RunSettings,
  area: Frame = task.frame,
  onMap?: (soFar: Endings) => void,
): Work<Endings> {
  const { frame } = task;
  const minima = task.minima.map(({ at }) => roundedIn(frame, at, 1e-3));
  const epochs = totalEpochs(run.stages);
  let map: Endings = { area, minima, size: 0, cells: new Int8Array() };
  let spent = 0;
  for (const size of SIZES) {
    const cells = new Int8Array(size * size);
    const toTry: number[] = [];
    for (let cell = 0; cell < cells.length; cell++) {
      const known = size > TRIED_WHOLE ? agreed(map, (cell % size) >> 1, Math.floor(cell / size) >> 1) : null;
      if (known === null) toTry.push(cell);
      else cells[cell] = known;
    }
    spent += toTry.length * (epochs + 20) * task.train.cost;
    if (spent > BUDGET && map.size > 0) break;
    for (const [done, cell] of toTry.entries()) {
      const init = pointIn(area, ((cell % size) + 0.5) / size, (Math.floor(cell / size) + 0.5) / size);
      const descent = new TaskDescent(task, { ...run, init });
      for (const _ of descent.until(epochs)) yield done / toTry.length;
      const distances = minima.map((at) => distanceIn(frame, at, descent.update.weights));
      const nearest = minIndex(distances);
      cells[cell] = descent.diverged ? DIVERGES : distances[nearest] <= AT ? nearest : ELSEWHERE;
    }
    map = { area, minima, size, cells };
    onMap?.(map);
  }
  return map;
}

/** A cell's ending, if all its neighbours have the same. */
function agreed({ size, cells }: Endings, column: number, row: number): number | null {
  const own = cells[row * size + column];
  for (let r = Math.max(0, row - 1); r <= Math.min(size - 1, row + 1); r++)
    for (let c = Math.max(0, column - 1); c <= Math.min(size - 1, column + 1); c++)
      if (cells[r * size + c] !== own) return null;
  return own;
}
