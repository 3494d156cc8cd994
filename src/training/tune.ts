import { sort } from "d3-array";
import { roundDown, roundTo } from "../math/format";
import { asPart, type Work } from "../math/work";
import { type RunRequest, type RunSettings, withAutoRate } from "./run-settings";
import { suitedRate } from "./suited-rate";
import { type RateTrial, ranked, sweepRates, tryRate } from "./sweep";
import { type AnyTask, limitOf } from "./task";

/** How many of the best rates each round looks on both sides of. The best may hide beside a runner-up. */
const LEADERS = [3, 2, 1, 1, 1, 1];

/** Gives the run's "auto" stages the rate that arrives soonest, or if none arrives the one that ends lowest. */
export function* tune(task: AnyTask, run: RunRequest): Work<RunSettings> {
  if (run.stages.every(({ rate }) => rate !== "auto")) return withAutoRate(run, NaN);
  // Just past the limit, a run diverges too slowly for a trial to show it.
  const ceiling = roundDown(0.9999 * (limitOf(task, run) ?? Number.MAX_VALUE / 10), 4);
  const trials: RateTrial[] = [];
  function* attempt(rates: number[], from: number, to: number): Work<void> {
    for (const [k, wanted] of rates.entries()) {
      const rate = Math.min(ceiling, roundTo(wanted, 3));
      if (trials.some((trial) => trial.rate === rate)) continue;
      const at = (done: number): number => from + ((to - from) * done) / rates.length;
      trials.push(yield* asPart(tryRate(task, run, rate, ranked(trials).at(0)?.arrival), at(k), at(k + 1)));
    }
    trials.sort((a, b) => a.rate - b.rate);
  }

  // It tries all of the sweep's rates, so none of those beats it. The likeliest go first, to cut the others short.
  const suited = suitedRate(run, task.scales);
  const grid = sort([suited, ...sweepRates(task, run)], (rate) => Math.max(rate / suited, suited / rate));
  yield* attempt(grid, 0, 0.6);
  for (const [round, leaders] of LEADERS.entries()) {
    const halfways = ranked(trials)
      .slice(0, leaders)
      .flatMap((leader) => {
        const k = trials.indexOf(leader);
        // The best rate may lie beyond either end of the grid.
        const ratios = [
          trials[k - 1]?.rate / leader.rate || 1 / 100,
          trials[k + 1]?.rate / leader.rate || 100,
        ];
        return ratios.map((ratio) => leader.rate * Math.sqrt(ratio));
      });
    const at = (done: number): number => 0.6 + (0.4 * done) / LEADERS.length;
    yield* attempt(halfways, at(round), at(round + 1));
  }
  return withAutoRate(run, (ranked(trials).at(0) ?? trials[0]).rate);
}
