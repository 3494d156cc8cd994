import { ascending, least, range } from "d3-array";
import { roundDown, roundTo } from "../math/format";
import { fractionalPower, power } from "../math/portable";
import { logSpace, rootMeanSquare } from "../math/vector";
import { asPart, type Work } from "../math/work";
import {
  type RunRequest,
  type RunSettings,
  totalEpochs,
  updatesPerEpoch,
  withAutoRate,
} from "./run-settings";
import { hastened } from "./schedule";
import { bestTrial, sweepRates, type Trial, tryRate } from "./sweep";
import { limitOf, type Task } from "./task";
import { TaskDescent } from "./task-descent";

/** Runs of more multiply-adds than this, a twentieth of a second, are too slow to try seventy times. */
const SLOW = 5e7;

/** Gives the run's "auto" stages the rate that ends at the lowest training loss. */
export function* tune(task: Task, run: RunRequest): Work<RunSettings> {
  if (run.stages.every(({ rate }) => rate !== "auto")) return withAutoRate(run, NaN);
  const { y } = task.problem.sets.train;
  // Stored work holds "auto" and not the rate, so the search must not move with what is taken for an outlier.
  const grid = sweepRates(task, run, { ...task.scales, targetSize: rootMeanSquare(y) });
  const isSlow = totalEpochs(run.stages) * epochCost(task, withAutoRate(run, grid[0])) > SLOW;
  return withAutoRate(run, yield* (isSlow ? quickSearch : fullSearch)(task, run, grid));
}

/** Multiply-adds in one epoch, with whatever shortcut it can take. */
function epochCost(task: Task, run: RunSettings): number {
  if (updatesPerEpoch(run, task.moments.train.count) > 1) return task.rows.cost;
  return new TaskDescent(task, run).basis.train.cost;
}

/** Just past the limit a run diverges too slowly for a short trial to show it. */
const ceilingOf = (task: Task, run: RunRequest): number =>
  roundDown(0.9999 * (limitOf(task, run) ?? Number.MAX_VALUE / 10), 4);

/**
 * Tries the whole grid only on a run a hundredth as long, which rules most rates out. Longer runs then walk from
 * there to the lowest loss nearby, so that only a few are of the full length.
 */
export function* quickSearch(task: Task, run: RunRequest, grid: number[]): Work<number> {
  const spacing = fractionalPower(grid[grid.length - 1] / grid[0], 1 / (grid.length - 1));
  // Places count quarters of the grid's spacing, and go on past its ends.
  const quarter = Math.sqrt(Math.sqrt(spacing));
  const rateAt = (place: number): number =>
    roundTo(place < 0 ? grid[0] / power(quarter, -place) : grid[0] * power(quarter, place), 4);
  const ceiling = ceilingOf(task, run);

  let place = 0;
  let done = 0;
  for (const { times, strides, reach } of ROUNDS) {
    const short = { ...run, stages: hastened(run.stages, times) };
    const losses = new Map<number, number>();
    function* attempt(places: number[]): Work<void> {
      for (const each of places) {
        if (losses.has(each)) continue;
        const trial = tryRate(task, short, rateAt(each));
        const [from, to] = [done, done + (1 - done) / (4 * times)];
        losses.set(each, rateAt(each) > ceiling ? Infinity : (yield* asPart(trial, from, to)).loss);
        done = to;
      }
      // Of equal losses, as when all diverge, the lowest rate wins.
      place = least(losses, ([a, lossA], [b, lossB]) => ascending(lossA, lossB) || a - b)?.[0] ?? place;
    }
    // A longer run is best at a lower rate.
    yield* attempt(times === ROUNDS[0].times ? range(0, 4 * grid.length, 4) : [place - 4]);
    if (times === 1 && task.quadratic && (losses.get(place) ?? Infinity) < ARRIVED * task.reference.loss)
      break;
    for (const stride of strides) {
      for (let from = NaN, moves = 0; from !== place && moves < MOST_MOVES; moves++) {
        from = place;
        yield* attempt(range(1, reach + 1).map((k) => from - k * stride));
        if (place === from) yield* attempt(range(1, reach + 1).map((k) => from + k * stride));
      }
      const lowest = losses.get(place) ?? 0;
      if ([-stride, stride].every((step) => (losses.get(place + step) ?? Infinity) < LEVEL * lowest)) break;
    }
  }
  return rateAt(place);
}

/** How many times shorter each round's runs are, its steps in places, and how many steps it looks ahead. */
const ROUNDS = [
  { times: 100, strides: [4], reach: 2 },
  { times: 10, strides: [4], reach: 2 },
  { times: 1, strides: [4, 2], reach: 1 },
];
const MOST_MOVES = 30;
/** Between neighbours within this ratio of the lowest loss, a finer step has little to find. */
const LEVEL = 1.02;
/** Nor has any other rate, once a run ends within this ratio of least squares. */
const ARRIVED = 1.005;

/** Tries every rate of the grid at full length, and then more around the best. */
export function* fullSearch(task: Task, run: RunRequest, grid: number[]): Work<number> {
  const ceiling = ceilingOf(task, run);
  const trials: Trial[] = [];
  function* attempt(rates: number[], from: number, to: number): Work<void> {
    for (const [k, wanted] of rates.entries()) {
      const rate = Math.min(ceiling, roundTo(wanted, 4));
      if (trials.some((trial) => trial.rate === rate)) continue;
      const at = (done: number): number => from + ((to - from) * done) / rates.length;
      trials.push(yield* asPart(tryRate(task, run, rate), at(k), at(k + 1)));
    }
    trials.sort((a, b) => a.rate - b.rate);
  }
  const best = (): Trial => bestTrial(trials) ?? trials[0];

  yield* attempt(grid, 0, 0.3);
  // The best rate may lie beyond either end of the grid.
  for (let widened = 0; widened < 8; widened++) {
    const { rate } = best();
    const outwards = best() === trials[0] ? 0.1 : best() === trials.at(-1) && rate < ceiling ? 10 : 1;
    if (outwards === 1) break;
    yield* attempt(logSpace(rate, rate * outwards * outwards, 5), 0.3, 0.3);
  }
  // Where the final loss jumps about from rate to rate, the best may hide beside a runner-up.
  for (const [round, leaders] of [4, 2, 1].entries()) {
    const ranked = trials.filter(({ loss }) => loss < Infinity).sort((a, b) => a.loss - b.loss);
    const between = ranked.slice(0, leaders).flatMap((leader) => {
      const neighbours = [-1, 1].map((side) => trials[trials.indexOf(leader) + side] ?? leader);
      return neighbours.flatMap(({ rate }) => logSpace(leader.rate, rate, 6).slice(1, -1));
    });
    yield* attempt(between, [0.3, 0.65, 0.9][round], [0.65, 0.9, 1][round]);
  }
  return best().rate;
}
