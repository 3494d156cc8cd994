import { Copy, Eye, EyeOff, Trash2 } from "lucide-react";
import { type CSSProperties, memo, type ReactNode, useState } from "react";
import { MAX_NAME, type Run } from "../../experiment/schema";
import { counted, formatCount } from "../../math/format";
import { duplicateRun, editRun, removeRun } from "../../store/run-actions";
import { selectRun } from "../../store/view";
import { OPTIMIZERS } from "../../training/optimizers";
import { totalEpochs } from "../../training/run-settings";
import { IconButton } from "../../ui/controls";
import { Swatch } from "../../ui/Swatch";
import { strokeOf } from "../../ui/strokes";
import { RateControl } from "./RateControl";
import { RunDetails } from "./RunDetails";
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
      <div className="run-head">
        <Swatch stroke={{ ...stroke, opacity: run.hidden ? 0.3 : 1 }} />
        <NameBox key={name} name={name} onChange={(typed) => editRun(run.id, { name: typed })} />
        <IconButton
          icon={run.hidden ? EyeOff : Eye}
          data-guide={`eye-${run.id}`}
          label={`${run.hidden ? "Show" : "Hide"} ${name}`}
          onClick={() => editRun(run.id, { hidden: !run.hidden })}
        />
        <IconButton
          icon={Copy}
          label={`Duplicate ${name}`}
          disabled={!canCopy}
          onClick={() => duplicateRun(run)}
        />
        <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => removeRun(run.id)} />
      </div>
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

function NameBox({ name, onChange }: { name: string; onChange(name: string): void }): ReactNode {
  return (
    <input
      type="text"
      className="run-name"
      aria-label="Run name"
      title="Rename"
      maxLength={MAX_NAME}
      defaultValue={name}
      onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
      onBlur={({ target }) => {
        if (target.value.trim() !== name) onChange(target.value.trim());
        target.value = name;
      }}
    />
  );
}
