import type { ReactNode } from "react";
import { editObjective } from "../../store/page";
import { useWantedSetup } from "../../store/results/training";
import type { PenaltyName } from "../../training/objectives/objective";
import { Chip } from "../../ui/fields/controls";
import { LogSlider } from "../../ui/fields/LogSlider";
import { NumberField } from "../../ui/fields/NumberBox";
import { Term } from "../../ui/overlays/Term";

export const PenaltyFields = (): ReactNode => (
  <>
    <PenaltyField name="l1" />
    <PenaltyField name="l2" />
  </>
);

function PenaltyField({ name }: { name: PenaltyName }): ReactNode {
  const { [name]: value, tuned = [] } = useWantedSetup().objective;
  const label = name.toUpperCase();
  const onChange = (to: number | "auto"): void => void editObjective({ [name]: to });
  return (
    <div className="penalty" data-guide={name}>
      <NumberField
        label={<Term of={name}>{`${label} penalty`}</Term>}
        value={value}
        min={0}
        max={1e100}
        onChange={onChange}
      />
      <LogSlider label={label} value={value} decades={[-8, 8]} fromZero onChange={onChange} />
      <Chip
        on={tuned.includes(name)}
        guide={`tune-${name}`}
        title="Find the value with the lowest cross-validated error"
        onChange={(on) => onChange(on ? "auto" : value)}
      >
        Tune<span className="unseen">{` ${label}`}</span>
      </Chip>
    </div>
  );
}
