import { Copy, Eye, EyeOff, Trash2 } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { RunLabel } from "../../connected/runs";
import type { Run } from "../../experiment/schema";
import { MAX_NAME } from "../../experiment/training-schema";
import { editRun, runEdits } from "../../store/page";
import { OPTIMIZER_NAMES, OPTIMIZERS } from "../../training/optimizers";
import { Button, Field, IconButton, Select } from "../../ui/fields/controls";
import { NameBox } from "../../ui/fields/NameBox";
import { Menu } from "../../ui/overlays/Menu";
import { Swatch } from "../../ui/Swatch";
import { strokeOf } from "../../ui/strokes";

interface Props extends RunLabel, Pick<Run, "optimizer"> {
  /** Whether the user named it. If not, its name says what its optimizer is, and is the menu's own text. */
  isNamed: boolean;
  canCopy: boolean;
}

export const RunHead = memo(function RunHead({
  id,
  name,
  hidden,
  optimizer,
  isNamed,
  canCopy,
}: Props): ReactNode {
  // Beside a name, "Gradient descent" would leave that no room.
  const chosen = !isNamed ? name : optimizer === "gd" ? "GD" : OPTIMIZERS[optimizer].label;
  const options = OPTIMIZER_NAMES.map(
    (each) => [each, each === optimizer ? chosen : OPTIMIZERS[each].label] as const,
  );
  const remove = (): void => {
    runEdits.removeRun(id);
    requestAnimationFrame(() =>
      document.querySelector<HTMLElement>(".add-run")?.focus({ preventScroll: true }),
    );
  };
  return (
    <div className="run-head">
      <Swatch stroke={{ ...strokeOf(id), opacity: hidden ? 0.3 : 1 }} />
      {isNamed && (
        <strong className="run-name" translate="no" title={name}>
          {name}
        </strong>
      )}
      <Select
        className={isNamed ? "optimizer" : "optimizer run-name"}
        aria-label="Optimizer"
        translate="no"
        value={optimizer}
        options={options}
        onChange={(next) => runEdits.changeMethod(id, { optimizer: next, parameters: {} })}
      />
      <div className="run-tools">
        <IconButton
          icon={hidden ? EyeOff : Eye}
          data-guide={`eye-${id}`}
          label={`${hidden ? "Show" : "Hide"} ${name}`}
          onClick={() => editRun(id, { hidden: !hidden })}
        />
        <Menu label={`Options for ${name}`}>
          <Field label="Name">
            {() => (
              <NameBox
                label="Run name"
                maxLength={MAX_NAME}
                name={name}
                onChange={(typed) => editRun(id, { name: typed })}
              />
            )}
          </Field>
          <span className="row">
            <Button
              aria-label={`Duplicate ${name}`}
              disabled={!canCopy}
              data-closes
              onClick={() => runEdits.duplicateRun(id)}
            >
              <Copy /> Duplicate
            </Button>
            <Button aria-label={`Remove ${name}`} onClick={remove}>
              <Trash2 /> Remove
            </Button>
          </span>
        </Menu>
      </div>
    </div>
  );
});
