import { formatCount, formatFigure } from "../../math/format";
import type { Labels } from "../../problem/problem";
import { formatTime } from "../../ui/time-text";
import type { Summary } from "../../worker/file-jobs";

/** A value, or the answer with its probability: "yes (83% likely)". */
export function describePrediction(predicted: number | undefined, labels: Labels | null): string {
  if (predicted === undefined || !Number.isFinite(predicted)) return "–";
  if (!labels) return formatFigure(predicted);
  const percent = Math.round(100 * Math.max(predicted, 1 - predicted));
  return `${predicted >= 0.5 ? labels.yes : labels.no} (${percent === 100 ? "over 99" : percent}% likely)`;
}

/** "at 23:00 on 1 Jan 2004", "on 1 Jan 2016", "at row 301" */
export function describeWhen(place: number, clock: Summary["clock"]): string {
  if (!clock) return `at row ${formatCount(place)}`;
  const [date, time] = formatTime(place, clock).split(", ");
  if (clock.step.unit === "month")
    return `in ${date
      .split(" ")
      .slice(clock.step.size % 12 === 0 && clock.hasYear ? 2 : 1)
      .join(" ")}`;
  return time ? `at ${time} on ${date}` : `on ${date}`;
}
