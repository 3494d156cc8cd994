import type { ReactNode } from "react";
import { create } from "zustand";
import { selectRun } from "../store/edits/view";
import { useValue } from "../store/results/results";
import { Select } from "../ui/fields/controls";
import { useSelectedLabel } from "./RunPicker";
import { type RunLabel, useRunLabels } from "./runs";

const EXACT = -1;

const useWantsExact = create<boolean>(() => false);

/** The name of the exact solution; null where there is none, as when the classes can be separated. */
export function useExactName(): string | null {
  const optimum = useValue("overview")?.optimum;
  return optimum && optimum.separation !== "complete" ? optimum.label : null;
}

/** The run to export: the selected one, or null for the exact solution. */
export function useChosenModel(): RunLabel | null {
  const [run, exact] = [useSelectedLabel(), useExactName()];
  return useWantsExact() && exact ? null : (run ?? null);
}

/** Like `RunPicker`, with the exact solution as one more choice. */
export function ModelPicker(): ReactNode {
  const exact = useExactName();
  const options = [
    ...useRunLabels().map(({ id, name }) => [id, name] as const),
    ...(exact ? [[EXACT, exact] as const] : []),
  ];
  const choose = (id: number): void => {
    useWantsExact.setState(id === EXACT);
    if (id !== EXACT) selectRun(id);
  };
  return (
    <Select
      className="run-picker"
      aria-label="Model to export"
      value={useChosenModel()?.id ?? EXACT}
      options={options}
      onChange={choose}
    />
  );
}
