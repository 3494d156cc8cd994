import type { ReactNode } from "react";
import { describeReading } from "../../data/report";
import { sampleOf } from "../../experiment/samples";
import { counted, formatCount, sentences } from "../../math/format";
import type { LeftOut } from "../../problem/problem";
import { previewer, useProject, useSummary } from "../../store/page";
import { useJob, useResult } from "../../store/results/results";
import { describeTable } from "../../ui/describe-table";
import { Button, Notes } from "../../ui/fields/controls";
import { ColumnTable } from "./ColumnTable";
import { Doubts } from "./Doubts";
import { TargetPlot } from "./TargetPlot";
import "./data.css";

function whyLeftOut({ missing, gaps, repeated, untimed, skipped, byColumn }: LeftOut): string[] {
  const [worst, ...others] = byColumn;
  const runnersUp = others.slice(0, 3).map(({ column, examples }) => `${column} ${formatCount(examples)}`);
  const reasons = [
    skipped > 0 && `${counted(skipped, "row")} left out by your choice.`,
    missing > 0 &&
      `${counted(missing, "example")} left out for a missing value. ${worst.column} costs the most: ${formatCount(worst.examples)}${runnersUp.length > 0 ? ` (then ${runnersUp.join(", ")})` : ""}.`,
    gaps > 0 && `${counted(gaps, "window")} left out for spanning a gap in time.`,
    repeated > 0 && `${counted(repeated, "repeated row")} counted once.`,
    untimed > 0 && `${counted(untimed, "row")} left out for having no time of their own.`,
  ].filter((reason) => reason !== false);
  return reasons.length > 0 ? reasons : ["No example was left out."];
}

export function DataTab(): ReactNode {
  const summary = useSummary();
  const source = useProject((project) => project.source);
  const { value: overview, error } = useResult("overview");
  const problem = useProject(({ experiment }) => experiment.problem);
  const { value: columns = [], progress } = useJob("columns", problem);
  const reasons = overview && !error ? whyLeftOut(overview.leftOut) : [];
  return (
    <div className="stack">
      <div className="columns">
        <div className="stack">
          <h2>{describeTable(summary)}</h2>
          <p className="muted">
            {sentences([
              sampleOf(source)?.credit,
              source.kind === "files" && `From ${source.files.map(({ name }) => name).join(", ")}.`,
            ])}
          </p>
          <Doubts />
          <Notes
            items={[
              ...reasons,
              // The table below says why each column is unused, and the doubts have their own list.
              ...describeReading({ ...summary.report, unusable: [], suspects: [] }),
            ]}
          />
          <div>
            <Button onClick={previewer.openCurrent}>Change how it is read, or set valid ranges</Button>
          </div>
        </div>
        <TargetPlot key={problem.target} columns={columns} />
      </div>
      <ColumnTable columns={columns} target={problem.target} progress={progress} />
    </div>
  );
}
