import type { ReactNode } from "react";
import { useState } from "react";
import { RunPicker } from "../../connected/RunPicker";
import { Select } from "../../ui/fields/controls";
import { UpdateRule } from "./UpdateRule";

const WEIGHTS = [
  ["0", "x"],
  ["1", "y"],
] as const;

/** A surface's two weights are x and y themselves, so there is only their update to show. */
export function SurfaceUpdate(): ReactNode {
  const [weight, setWeight] = useState<"0" | "1">("0");
  return (
    <UpdateRule weight={Number(weight)} isOnFeature={false}>
      <Select aria-label="Weight" value={weight} options={WEIGHTS} onChange={setWeight} />
      <RunPicker />
    </UpdateRule>
  );
}
