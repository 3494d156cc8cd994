import { PinOff } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Pin } from "../../experiment/project";
import { MAX_NAME } from "../../experiment/training-schema";
import { renamePin, restorePin, unpin, useProject, useView } from "../../store/page";
import { type PinNote, pinNotes, pinPairs } from "../../store/results/pin-notes";
import { useJob } from "../../store/results/results";
import { resultIn } from "../../store/results/subscriptions";
import { useThrottled } from "../../store/results/throttled";
import { IconButton, LinkButton } from "../../ui/fields/controls";
import { NameBox } from "../../ui/fields/NameBox";
import { useSteady } from "../../ui/motion";
import { type Columns, ScoreCells } from "./ScoreCells";

export function PinRows(columns: Columns): ReactNode {
  const pins = useProject((project) => project.pins);
  const experiment = useSteady(useProject((project) => project.experiment));
  const epoch = useSteady(useView(({ cursor }) => cursor));
  const clock = useProject(({ data }) => data?.summary?.clock);
  // A run that has diverged is no rival, so the pairs change with the diagnoses.
  useThrottled(({ results }) =>
    experiment.runs
      .map(({ id }) => resultIn(results, "curve", id).value?.diagnosis?.kind === "diverged")
      .join(),
  );
  const pairs = pinPairs(pins, experiment, epoch);
  const { value } = useJob("pinComparisons", pairs);
  const comparisons = value?.key === JSON.stringify(pairs) ? value.comparisons : [];
  const notes = pinNotes(pins, experiment, comparisons, clock?.step ?? null);
  return pins.map((pin, k) => <PinRow key={k} pin={pin} {...notes[k]} {...columns} />);
}

type Props = Columns & PinNote & { pin: Pin };

const PinRow = memo(function PinRow({ pin, loss, description, caveat, ...columns }: Props): ReactNode {
  return (
    <tbody className="pinned">
      <tr className={caveat ? "reference" : undefined}>
        <th scope="row" aria-label={`Pinned ${pin.label}`}>
          <NameBox
            label="Pin name"
            name={pin.label}
            maxLength={MAX_NAME}
            onChange={(name) => renamePin(pin, name)}
          />
        </th>
        <td className="words finish-cell" />
        <td className="words">{pin.status || "Pinned"}</td>
        <ScoreCells loss={loss} scores={pin.scores} {...columns} />
        <td>
          <IconButton icon={PinOff} label={`Unpin ${pin.label}`} onClick={() => unpin(pin)} />
        </td>
      </tr>
      <tr>
        <td className="words pin-note" colSpan={(columns.lossLabel ? 5 : 4) + columns.columns.length}>
          {description}{" "}
          <LinkButton aria-label={`Restore ${pin.label}`} onClick={() => restorePin(pin)}>
            Restore
          </LinkButton>
          {caveat && <strong>{caveat}</strong>}
        </td>
      </tr>
    </tbody>
  );
});
