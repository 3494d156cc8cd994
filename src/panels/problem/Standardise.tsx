import { type ReactNode, useState } from "react";
import { setScaling } from "../../store/edits/problem";
import { useProject } from "../../store/page";
import { Check } from "../../ui/controls";

export function Standardise(): ReactNode {
  const isOn = useProject(({ experiment }) => experiment.problem.scaling === "standard");
  // Shown while the new rates are worked out, so that a second click takes back the first.
  const [coming, setComing] = useState<{ on: boolean } | null>(null);
  const change = async (on: boolean): Promise<void> => {
    const wish = { on };
    setComing(wish);
    await setScaling(on ? "standard" : "none");
    setComing((newest) => (newest === wish ? null : newest));
  };
  return (
    <Check
      on={coming?.on ?? isOn}
      guide="standardise"
      title="Give every feature mean 0 and deviation 1. Turn it off to race on the raw features."
      onChange={change}
    >
      Standardise
    </Check>
  );
}
