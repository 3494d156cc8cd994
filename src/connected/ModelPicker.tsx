import type { ReactNode } from "react";
import { create } from "zustand";
import { selectRun } from "../store/edits/view";
import { useProject } from "../store/page";
import { Select } from "../ui/controls";
import { useSelectedLabel } from "./RunPicker";
import { type RunLabel, useRunLabels } from "./runs";

const EXACT = -1;

const useWantsExact = create<boolean>(() => false);

/** The run that predicts: the selected one, or null for the exact solution. */
export function useChosenModel(): RunLabel | null {
  const run = useSelectedLabel();
  return useWantsExact() ? null : (run ?? null);
}

export const useExactName = (): string =>
  useProject(({ experiment }) =>
    experiment.problem.positive === null ? "Least squares" : "Logistic regression",
  );

/** Like `RunPicker`, with the exact solution as one more choice. */
export function ModelPicker(): ReactNode {
  const options = [
    ...useRunLabels().map(({ id, name }) => [id, name] as const),
    [EXACT, useExactName()] as const,
  ];
  const choose = (id: number): void => {
    useWantsExact.setState(id === EXACT);
    if (id !== EXACT) selectRun(id);
  };
  return (
    <Select
      className="run-picker"
      aria-label="Model to predict with"
      value={useChosenModel()?.id ?? EXACT}
      options={options}
      onChange={choose}
    />
  );
}
