import { min } from "d3-array";
import { formatFigure } from "../../math/format";
import { areTied } from "../../training/arrival";
import type { Curve } from "../../worker/jobs/run-jobs";

type Racer = { result: Pick<Curve, "status" | "final" | "arrival"> };

/** Those who share a place, and the figure that won it. */
export interface Lead<Run> {
  runs: Run[];
  value: number;
}

/** Who arrived first and who ended lowest, of the runs that are over and are not bound to diverge. */
export function standingsOf<Run extends Racer>(all: Run[]): Record<"first" | "lowest", Lead<Run> | null> {
  const sound = all.filter(({ result }) => result.status === "finished" && !result.arrival?.isOut);
  const lead = (figure: (run: Run) => number | null | undefined, tie: typeof areTied): Lead<Run> | null => {
    const value = min(sound, figure);
    return value === undefined
      ? null
      : { value, runs: sound.filter((run) => tie(figure(run) ?? NaN, value)) };
  };
  return {
    first: lead(({ result }) => result.arrival?.epoch, areTied),
    lowest: lead(
      ({ result }) => result.final,
      (a, b) => formatFigure(a) === formatFigure(b),
    ),
  };
}
