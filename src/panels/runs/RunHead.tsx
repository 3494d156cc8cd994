import { Copy, Eye, EyeOff, Trash2 } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { RunLabel } from "../../connected/runs";
import { MAX_NAME } from "../../experiment/training-schema";
import { duplicateRun, editRun, removeRun } from "../../store/edits/runs";
import { IconButton } from "../../ui/controls";
import { NameBox } from "../../ui/NameBox";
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
      <NameBox
        label="Run name"
        maxLength={MAX_NAME}
        name={name}
        onChange={(typed) => editRun(id, { name: typed })}
      />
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
