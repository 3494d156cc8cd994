import { type CSSProperties, memo, type ReactNode, useState } from "react";
import type { Run } from "../../experiment/schema";
import { counted, formatCount } from "../../math/format";
import { selectRun } from "../../store/edits/view";
import { OPTIMIZERS } from "../../training/optimizers";
import { totalEpochs } from "../../training/run-settings";
import { strokeOf } from "../../ui/strokes";
import { RateControl } from "./RateControl";
import { RunDetails } from "./RunDetails";
import { RunHead } from "./RunHead";
import { RunStatus } from "./RunStatus";

interface Props {
  run: Run;
  name: string;
  canCopy: boolean;
}

export const RunCard = memo(function RunCard({ run, name, canCopy }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const stroke = strokeOf(run.id);
  const batch =
    run.batch === "full"
      ? "full batch"
      : run.batch === 1
        ? "stochastic"
        : `batches of ${formatCount(run.batch)}`;
  const method = run.optimizer === "gd" ? "GD" : OPTIMIZERS[run.optimizer].label;
  return (
    <fieldset
      className="card run"
      aria-label={name}
      style={{ "--run": stroke.color } as CSSProperties}
      onFocus={() => selectRun(run.id)}
    >
      <RunHead id={run.id} name={name} hidden={run.hidden} canCopy={canCopy} />
      <RateControl run={run} name={name} />
      {/* Chromium ends a slider's drag when a direct child of its fieldset is replaced. */}
      <div>
        <RunStatus id={run.id} />
      </div>
      <details
        className="run-fold"
        data-guide={`fold-${run.id}`}
        onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      >
        <summary>{`${method} · ${batch} · ${counted(totalEpochs(run.stages), "epoch")}`}</summary>
        {isOpen && <RunDetails run={run} />}
      </details>
    </fieldset>
  );
});
