import { Copy, Eye, EyeOff, Trash2 } from "lucide-react";
import { memo, type ReactNode } from "react";
import { MAX_NAME } from "../../experiment/training-schema";
import { duplicateRun, editRun, removeRun } from "../../store/run-actions";
import { IconButton } from "../../ui/controls";
import type { RunLabel } from "../../ui/runs";
import { Swatch } from "../../ui/Swatch";
import { strokeOf } from "../../ui/strokes";

export const RunHead = memo(function RunHead({
  id,
  name,
  hidden,
  canCopy,
}: RunLabel & { canCopy: boolean }): ReactNode {
  return (
    <div className="run-head">
      <Swatch stroke={{ ...strokeOf(id), opacity: hidden ? 0.3 : 1 }} />
      <NameBox key={name} name={name} onChange={(typed) => editRun(id, { name: typed })} />
      <IconButton
        icon={hidden ? EyeOff : Eye}
        data-guide={`eye-${id}`}
        label={`${hidden ? "Show" : "Hide"} ${name}`}
        onClick={() => editRun(id, { hidden: !hidden })}
      />
      <IconButton
        icon={Copy}
        label={`Duplicate ${name}`}
        disabled={!canCopy}
        onClick={() => duplicateRun(id)}
      />
      <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => removeRun(id)} />
    </div>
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
