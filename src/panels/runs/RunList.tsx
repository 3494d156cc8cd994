import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { runName } from "../../experiment/names";
import { MAX_RUNS } from "../../experiment/training-schema";
import { addRun } from "../../store/edits/runs";
import { useThrottledRuns } from "../../store/results/throttled";
import { Button } from "../../ui/controls";
import { RunCard } from "./RunCard";
import "./runs.css";

const PLUS = <Plus />;

export function RunList(): ReactNode {
  const runs = useThrottledRuns();
  const isFull = runs.length >= MAX_RUNS;
  return (
    <section className="runs" aria-label="Run settings">
      <div className="run-list">
        {runs.map((run) => (
          <RunCard key={run.id} run={run} name={runName(run, runs)} canCopy={!isFull} />
        ))}
        <Button className="add-run" disabled={isFull} data-guide="add-run" onClick={addRun}>
          {PLUS} {isFull ? `${MAX_RUNS} runs at most` : "Add run"}
        </Button>
      </div>
    </section>
  );
}
