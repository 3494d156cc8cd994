import type { ReactNode } from "react";
import { editProblem } from "../../store/page";
import { useWantedSetup } from "../../store/results/training";
import { Check } from "../../ui/fields/controls";

export function Standardise(): ReactNode {
  return (
    <Check
      on={useWantedSetup().problem.scaling === "standard"}
      guide="standardise"
      title="Give every feature mean 0 and deviation 1. Turn it off to race on the raw features."
      onChange={(on) => editProblem({ scaling: on ? "standard" : "none" })}
    >
      Standardise
    </Check>
  );
}
