import type { ReactNode } from "react";
import { runName } from "../experiment/names";
import { useProject } from "../store/project";
import { selectRun, useSelectedRun } from "../store/view";
import { Select } from "./controls";

/** Chooses the run that the single-run views are about. */
export function RunPicker(): ReactNode {
  const runs = useProject(({ experiment }) => experiment.runs);
  const selected = useSelectedRun();
  return (
    selected && (
      <Select
        className="run-picker"
        aria-label="Selected run"
        value={selected.id}
        options={runs.map((run) => [run.id, runName(run, runs)] as const)}
        onChange={selectRun}
      />
    )
  );
}
