import type { ReactNode } from "react";
import { ZeroCount } from "../../connected/ZeroCount";
import { useSurface } from "../../store/page";
import { useValue } from "../../store/results/results";
import { LinearWeights } from "./LinearWeights";
import { NetworkWeights } from "./network/NetworkWeights";
import { SurfaceUpdate } from "./SurfaceUpdate";
import "./weights.css";

/** A model with layers is drawn, and one with an equation is written out. */
export function WeightsTab(): ReactNode {
  const overview = useValue("overview");
  if (useSurface()) return <SurfaceUpdate />;
  return (
    <>
      {overview?.shape && (
        <NetworkWeights key={overview.shape.join()} overview={overview} shape={overview.shape} />
      )}
      {overview && !overview.shape && <ZeroCount overview={overview} />}
      {overview && !overview.shape && <LinearWeights overview={overview} />}
    </>
  );
}
