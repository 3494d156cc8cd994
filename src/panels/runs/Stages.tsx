import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { Run } from "../../experiment/schema";
import { roundTo } from "../../math/format";
import { editRun } from "../../store/page";
import { MAX_EPOCHS, totalEpochs } from "../../training/run-settings";
import { type Decay, withStage } from "../../training/schedule";
import { IconButton, SelectField } from "../../ui/fields/controls";
import { NumberField } from "../../ui/fields/NumberBox";
import { Term } from "../../ui/overlays/Term";

const DECAYS = [
  ["none", "None"],
  ["step", "Step"],
  ["exponential", "Exponential"],
  ["cosine", "Cosine"],
] as const;

/** A decay that does a visible amount of work within `epochs`. */
function usualDecay(kind: (typeof DECAYS)[number][0], epochs: number): Decay | undefined {
  if (kind === "step") return { kind, every: Math.max(1, Math.round(epochs / 4)), factor: 0.5 };
  if (kind === "exponential")
    return { kind, factor: roundTo(1 - roundTo(1 - 0.05 ** (1 / Math.max(1, epochs)), 1), 12) };
  return kind === "cosine" ? { kind, floor: 0 } : undefined;
}

export const Stages = ({ run }: { run: Run }): ReactNode =>
  run.stages.map((_, index) => <StageFields key={index} run={run} index={index} />);

function StageFields({ run, index }: { run: Run; index: number }): ReactNode {
  const { rate, epochs, decay } = run.stages[index];
  const isOneOfMany = run.stages.length > 1;
  const editStage = (change: Partial<Run["stages"][number]>): void =>
    editRun(run.id, { stages: withStage(run.stages, index, change) });
  const setDecay = (next: Decay | undefined): void => editStage({ decay: next });
  return (
    <fieldset className={isOneOfMany ? "fields run-stage" : "fields"} aria-label={`Stage ${index + 1}`}>
      {isOneOfMany && (
        <NumberField
          label={`Stage ${index + 1} rate`}
          value={rate === "auto" ? undefined : rate}
          placeholder="tuned"
          min={0}
          onChange={(value) => editStage({ rate: value })}
        />
      )}
      <NumberField
        label={<Term of="epoch">Epochs</Term>}
        guide={`epochs-${run.id}-${index}`}
        value={epochs}
        whole
        min={1}
        max={MAX_EPOCHS - totalEpochs(run.stages) + epochs}
        onChange={(value) => editStage({ epochs: value })}
      />
      {isOneOfMany && (
        <IconButton
          className="push"
          icon={X}
          label={`Remove stage ${index + 1}`}
          onClick={() => editRun(run.id, { stages: run.stages.toSpliced(index, 1) })}
        />
      )}
      <SelectField
        label={<Term of="decay">Decay</Term>}
        value={decay?.kind ?? "none"}
        options={DECAYS}
        onChange={(kind) => setDecay(usualDecay(kind, epochs))}
      />
      {decay?.kind === "cosine" && (
        <NumberField
          label="Down to"
          value={decay.floor}
          min={0}
          onChange={(floor) => setDecay({ ...decay, floor })}
        />
      )}
      {decay && decay.kind !== "cosine" && (
        <NumberField
          label="Multiply by"
          value={decay.factor}
          min={0}
          max={1}
          onChange={(factor) => setDecay({ ...decay, factor })}
        />
      )}
      {decay?.kind === "step" && (
        <NumberField
          label="Every (epochs)"
          value={decay.every}
          whole
          min={1}
          max={MAX_EPOCHS}
          onChange={(every) => setDecay({ ...decay, every })}
        />
      )}
      {decay?.kind === "step" && decay.first !== undefined && (
        <NumberField
          label="First after (epochs)"
          value={decay.first}
          whole
          min={1}
          max={MAX_EPOCHS}
          onChange={(first) => setDecay({ ...decay, first })}
        />
      )}
      {decay?.kind === "cosine" && decay.period !== undefined && (
        <NumberField
          label="Over (epochs)"
          value={decay.period}
          whole
          min={1}
          max={MAX_EPOCHS}
          onChange={(period) => setDecay({ ...decay, period })}
        />
      )}
    </fieldset>
  );
}
