import type { ReactNode } from "react";
import { useValue } from "../../store/results/results";
import { LinearWeights } from "./LinearWeights";
import { NetworkWeights } from "./network/NetworkWeights";
import "./weights.css";

/** A model with layers is drawn, and one with an equation is written out. */
export function WeightsTab(): ReactNode {
  const overview = useValue("overview");
  return (
    <>
      {overview?.shape && (
        <NetworkWeights key={overview.shape.join()} overview={overview} shape={overview.shape} />
      )}
      {overview?.has.equation && <LinearWeights overview={overview} />}
    </>
  );
}
