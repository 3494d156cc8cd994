import type { ReactNode } from "react";
import { setupOf } from "../../experiment/schema";
import { formatCount, formatFigure } from "../../math/format";
import { useProject } from "../../store/page";
import { useJob } from "../../store/results/results";
import { refOf } from "../../store/results/training";
import { epochLength, type TimeUnit } from "../../training/run-settings";
import { Reading } from "../../ui/chart/Figure";
import type { RunRef } from "../../worker/workspace";
import type { DrawnRun } from "./LossLayers";

interface Props {
  at: number;
  unit: TimeUnit;
  runs: DrawnRun[];
  gapFrom: number | null;
}

export function LossReadings({ at, unit, runs, gapFrom }: Props): ReactNode {
  const experiment = useProject((project) => project.experiment);
  const asked = runs.flatMap(({ id, result }) => {
    const epoch = at / epochLength(unit, result.updatesPerEpoch);
    return experiment.runs.filter((run) => run.id === id).map((run): [RunRef, number] => [refOf(run), epoch]);
  });
  const { value: found } = useJob("lossesAt", { setup: setupOf(experiment), runs: asked });
  const hasValidation = gapFrom === null && runs.some(({ result }) => result.validation);
  return (
    <table>
      <thead>
        <tr>
          <th>{`${unit === "updates" ? "Update" : "Epoch"} ${formatCount(at)}`}</th>
          <th>{gapFrom === null ? "Training" : "Gap"}</th>
          {hasValidation && <th>Validation</th>}
        </tr>
      </thead>
      <tbody>
        {runs.map(({ id, name, stroke, result }, k) => {
          const losses = found?.[k];
          const absent = losses === null && result.status === "diverged" ? "diverged" : "–";
          const values = losses
            ? [
                formatFigure(Math.max(0, losses.train - (gapFrom ?? 0)), 5),
                formatFigure(losses.validation, 5),
              ]
            : [absent, ""];
          return (
            <Reading key={id} name={name} stroke={stroke} values={values.slice(0, hasValidation ? 2 : 1)} />
          );
        })}
      </tbody>
    </table>
  );
}
