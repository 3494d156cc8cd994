import { labelOf } from "../../experiment/samples";
import { formatCount } from "../../math/format";
import { formatTime } from "../../ui/time-text";
import type { Summary } from "../../worker/file-jobs";

/** A column as the start of a sentence. The user's own names keep their spelling. */
export function subjectOf(source: Parameters<typeof labelOf>[0], column: string): string {
  const label = labelOf(source, column);
  return label === column ? column : label[0].toUpperCase() + label.slice(1);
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
