import type { ReactNode } from "react";
import { describeTimeFeature, suits, type TimeFeature } from "../../problem/building/calendar";
import { CALENDAR_PARTS, type Derived, type ProblemSettings } from "../../problem/problem";
import { editProblem } from "../../store/page";
import { Chip } from "../../ui/fields/controls";
import type { Summary } from "../../worker/file-jobs";

const HINTS: Record<string, string> = {
  trend: "The days since the data began, for a steady rise or fall",
  hour: "A weight for each hour of the day",
  weekday: "A weight for each day of the week",
  month: "A weight for each month of the year",
  "daily wave": "The sine and cosine of the time of day: one smooth rise and fall each day",
};

/** The features that are made from the time alone. */
export function CalendarChoice({
  summary: { clock },
  problem: { derived },
}: {
  summary: Summary;
  problem: ProblemSettings;
}): ReactNode {
  if (!clock) return null;
  const offered: TimeFeature[] = CALENDAR_PARTS.filter((part) => suits(part, clock)).map((part) => ({
    kind: "calendar",
    part,
  }));
  if (suits("hour", clock)) offered.push({ kind: "hour" });
  return (
    <fieldset className="row" aria-label="From the time">
      <span className="muted" aria-hidden>
        From the time
      </span>
      {offered.map((feature) => {
        const name = describeTimeFeature(feature);
        const isThis = (each: Derived): boolean => !("column" in each) && describeTimeFeature(each) === name;
        const isOn = derived.some(isThis);
        const toggled = isOn ? derived.filter((each) => !isThis(each)) : [...derived, feature];
        return (
          <Chip key={name} on={isOn} title={HINTS[name]} onChange={() => editProblem({ derived: toggled })}>
            {name}
          </Chip>
        );
      })}
    </fieldset>
  );
}
