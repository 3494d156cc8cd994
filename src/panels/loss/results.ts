import { bisectLeft } from "d3-array";
import { finishLabel, tie } from "../../connected/finish-line";
import { formatCount, listed } from "../../math/format";
import type { Curve } from "../../worker/jobs/run-jobs";

/** How the race ended for one run, or for several that tied. */
export interface Result<Run> {
  runs: Run[];
  text: string;
}

export const settledAt = ({ arrival, epoch }: Curve): number => arrival?.epoch ?? epoch;

/** The loss of a curve's first point from `epoch` on. */
export const lossFrom = ({ train }: Curve, epoch: number): number => train.ys[bisectLeft(train.xs, epoch)];

function tieText(curves: Curve[]): string {
  if (curves[0].arrival?.epoch === null) return `Tie: ${finishLabel(curves[0])}`;
  const epochs = [...new Set(curves.map((curve) => formatCount(settledAt(curve))))];
  if (epochs.length === 1) return `Tie: epoch ${epochs[0]}`;
  return `Tie: epochs ${epochs.length > 2 ? `${epochs[0]} to ${epochs.at(-1)}` : listed(epochs)}`;
}

/** In the order of arrival. Runs that are still training, or have diverged, have none. */
export function resultsOf<Run extends { result: Curve }>(all: Run[]): Result<Run>[] {
  const groups: Run[][] = [];
  const finished = all.filter(({ result }) => finishLabel(result) !== null);
  for (const run of finished.toSorted((a, b) => settledAt(a.result) - settledAt(b.result))) {
    const tied = groups.find((group) => group.every(({ result }) => tie(result, run.result)));
    if (tied) tied.push(run);
    else groups.push([run]);
  }
  return groups.map((runs) => {
    const curves = runs.map(({ result }) => result);
    const text = runs.length > 1 ? tieText(curves) : `${finishLabel(curves[0])}`;
    return { runs, text };
  });
}

/** To follow a run's name: "epoch 828, tie" or "12% above". */
export function briefResult<Run extends { result: Curve }>(run: Run, all: Run[]): string {
  const isTied = all.some((other) => other !== run && tie(run.result, other.result));
  return `${finishLabel(run.result)}${isTied ? ", tie" : ""}`;
}
