import { memo, type ReactNode } from "react";
import { chosenRun, selectRun } from "../store/edits/view";
import { useView } from "../store/page";
import { Select } from "../ui/fields/controls";
import { type RunLabel, useRunLabels } from "./runs";

export function useSelectedLabel(): RunLabel | undefined {
  return chosenRun(
    useRunLabels(),
    useView(({ selected }) => selected),
  );
}

/** Chooses the run that the single-run views are about. */
export const RunPicker = memo(function RunPicker(): ReactNode {
  const options = useRunLabels().map(({ id, name }) => [id, name] as const);
  const selected = useSelectedLabel();
  return (
    selected && (
      <Select
        className="run-picker"
        aria-label="Selected run"
        translate="no"
        value={selected.id}
        options={options}
        onChange={selectRun}
      />
    )
  );
});
