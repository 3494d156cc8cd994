import { type CSSProperties, type ReactNode, useState } from "react";
import { RunPicker } from "../../connected/RunPicker";
import { useThrottledResult } from "../../store/results/throttled";
import { Chip } from "../../ui/fields/controls";
import type { Overview } from "../../worker/jobs/problem-jobs";
import { CURVES } from "./curves";
import { Suggestions } from "./Suggestions";

export function ModelsTab(): ReactNode {
  const overview = useThrottledResult("overview").value;
  return (
    <div className="columns">
      {!overview?.setup.problem.classes && <Suggestions />}
      {overview && <ErrorCurves overview={overview} />}
    </div>
  );
}

/** One curve at a time, of those that have a meaning for the model. */
function ErrorCurves({ overview }: { overview: Overview }): ReactNode {
  const { problem, objective } = overview.setup;
  const [usual] = useState(problem.degree > 1 ? "Degree" : "L2");
  const [chosen, setChosen] = useState<string | null>(null);
  const wanted = chosen ?? (objective.l1 > 0 ? "L1" : usual);
  const curves = CURVES.filter(({ suits }) => suits(overview));
  const shown = curves.find(({ name }) => name === wanted) ?? curves[0];
  return (
    <div
      className="stack"
      style={{ "--figure-height": shown.name === "L1" ? "310px" : "380px" } as CSSProperties}
    >
      <div className="row">
        {curves.length > 1 && (
          <>
            <span className="muted">Error against</span>
            {curves.map(({ name, guide }) => (
              <Chip
                key={name}
                guide={name === shown.name ? undefined : guide}
                on={name === shown.name}
                onChange={() => setChosen(name)}
              >
                {name}
              </Chip>
            ))}
          </>
        )}
        {!overview.has.curvature && <RunPicker />}
      </div>
      <shown.Chart overview={overview} />
    </div>
  );
}
