import { bisectLeft, bisectRight } from "d3-array";
import type { FormEvent, ReactNode } from "react";
import type { Period } from "../../data/period-schema";
import { boundsOf, describePeriod, periodBetween, written } from "../../data/periods";
import { hasTimeOfDay } from "../../problem/building/features";
import { currentExperiment, editProblem, usePendingSetup, useSummary } from "../../store/page";
import { useWantedSetup } from "../../store/results/training";
import { Brush } from "../../ui/chart/Brush";
import { useFrame } from "../../ui/chart/frame";
import { Button, Field, LinkButton } from "../../ui/fields/controls";

const NONE: Period[] = [];
const SHORTEST_DRAG = 4;
const SHADE = { fill: "var(--warn)", fillOpacity: 0.3 };

const usePeriods = (): Period[] => useWantedSetup().problem.leaveOut ?? NONE;

function leaveOut(period: Period): void {
  const periods = (usePendingSetup.getState().setup ?? currentExperiment()).problem.leaveOut ?? [];
  if (!periods.some(({ from, to }) => from === period.from && to === period.to))
    editProblem({ leaveOut: [...periods, period] });
}

/** Shades the periods that are left out, and leaves out another when the pointer drags across the plot. */
export function PeriodLayer({ places }: { places: Float64Array }): ReactNode {
  const { clock } = useSummary();
  const periods = usePeriods();
  const { x, top, height } = useFrame();
  const finish = ([from, to]: [number, number]): void => {
    const [first, last] = [places[bisectLeft(places, from)], places[bisectRight(places, to) - 1]];
    if (!(first <= last)) return;
    leaveOut(periodBetween([first, last], clock));
  };
  const band = (start: number, end: number, key: number): ReactNode => (
    <rect
      key={key}
      className="period"
      x={start}
      y={top}
      width={Math.max(2, end - start)}
      height={height}
      {...SHADE}
    />
  );
  return (
    <>
      {periods.map((period, k) => {
        const [first, last] = boundsOf(period, clock);
        return (
          (typeof period.from === "string") === Boolean(clock) && first <= last && band(x(first), x(last), k)
        );
      })}
      <Brush shortest={SHORTEST_DRAG} {...SHADE} onBrush={finish} />
    </>
  );
}

/** The periods that are left out, each with a way back, and a form for another. */
export function Periods({ isOffered }: { isOffered: boolean }): ReactNode {
  const { clock, rowCount, span } = useSummary();
  const periods = usePeriods();
  const putBack = (period: Period): void => {
    const others = periods.filter((other) => other !== period);
    editProblem({ leaveOut: others.length > 0 ? others : undefined });
  };
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const ends = new FormData(event.currentTarget).getAll("end").map((end) => String(end).replace("T", " "));
    const [[from, to], rows] = [ends.toSorted(), ends.map(Number)];
    leaveOut(clock ? { from, to } : { from: Math.min(...rows), to: Math.max(...rows) });
    event.currentTarget.reset();
  };
  // Both ends start at the first time, so that a calendar opens near the data.
  const start =
    clock && Number.isFinite(span[0]) ? written(span[0], clock).replace(" ", "T").slice(0, 16) : undefined;
  const kind = !clock
    ? { type: "number", min: 1, max: rowCount }
    : hasTimeOfDay(clock)
      ? { type: "datetime-local", max: "9999-12-31T23:59" }
      : { type: "date", max: "9999-12-31" };
  return (
    <div className="stack periods">
      {periods.length > 0 && (
        <ul aria-label="Left out">
          {periods.map((period, k) => (
            <li key={k}>
              Left out: {describePeriod(period, clock)}{" "}
              <LinkButton
                aria-label={`Put back ${describePeriod(period, clock)}`}
                onClick={() => putBack(period)}
              >
                Put back
              </LinkButton>
            </li>
          ))}
        </ul>
      )}
      <details hidden={!isOffered}>
        <summary>{clock ? "Leave out a period by its dates" : "Leave out rows by their numbers"}</summary>
        <form className="fields" onSubmit={submit}>
          {["From", "To"].map((label) => (
            <Field key={label} label={label}>
              {(named) => <input key={start} name="end" required defaultValue={start} {...kind} {...named} />}
            </Field>
          ))}
          <Button type="submit">Leave out</Button>
        </form>
      </details>
    </div>
  );
}
