import type { ReactNode } from "react";
import type { Run } from "../../experiment/schema";
import { editRun } from "../../store/page";
import { startingWeights } from "../../training/start";
import { NumberField } from "../../ui/fields/NumberBox";

/** Where a run on a surface sets out from. */
export function StartPoint({ run }: { run: Run }): ReactNode {
  const start = Array.isArray(run.init) ? run.init : [...startingWeights(run, 2, 0)];
  return (
    <div className="fields">
      {["x", "y"].map((name, axis) => (
        <NumberField
          key={name}
          label={`Start ${name}`}
          value={start[axis] ?? 0}
          onChange={(value) =>
            editRun(run.id, { init: [0, 1].map((k) => (k === axis ? value : (start[k] ?? 0))) })
          }
        />
      ))}
    </div>
  );
}
