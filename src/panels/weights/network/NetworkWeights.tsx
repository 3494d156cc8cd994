import { range, sum } from "d3-array";
import { memo, type ReactNode, useMemo, useState } from "react";
import { RunPicker, useSelectedLabel } from "../../../connected/RunPicker";
import { atEpoch, counted, formatCount, sentences } from "../../../math/format";
import { useSelectedRun } from "../../../store/edits/view";
import { useSubscription } from "../../../store/results/results";
import { useThrottledResult } from "../../../store/results/throttled";
import { useEpochOf, useRunRef, useSetup } from "../../../store/results/training";
import { type Place, weightAt } from "../../../training/models/network/places";
import { Figure, type LegendItem, NoPlot } from "../../../ui/chart/Figure";
import { Select } from "../../../ui/controls";
import type { Overview } from "../../../worker/jobs/problem-jobs";
import type { Wiring } from "../../../worker/jobs/wiring-jobs";
import { NEGATIVE, POSITIVE } from "../signs";
import { UpdateRule } from "../UpdateRule";
import { Diagram } from "./Diagram";
import { unitName } from "./names";
import { UnitDetail } from "./UnitDetail";

interface Props {
  overview: Overview;
  shape: number[];
}

/** A column of more pictures than this needs a taller figure. */
const ROOMY = 10;

const LEGEND: LegendItem[] = [
  { name: "Positive", stroke: { color: POSITIVE } },
  { name: "Negative", stroke: { color: NEGATIVE } },
];

/** It opens on the output, which every network has. */
export function NetworkWeights({ overview, shape }: Props): ReactNode {
  const run = useSelectedLabel();
  const [picked, setPicked] = useState<Place | null>(null);
  const { value, error } = useThrottledResult("wiring", run?.id);
  const wiring =
    value?.layers.map(({ count }) => count).join() === shape.join() &&
    value.grid.length === overview.axes.length
      ? value
      : undefined;
  const chosen = useMemo(() => picked ?? { layer: shape.length - 1, unit: 0, input: -1 }, [picked, shape]);
  const weight = weightAt(shape, chosen);
  const shown = wiring?.layers[chosen.layer].units.find(({ unit }) => unit === chosen.unit);
  const isDrawn = run && wiring && !wiring.diverged;
  if (!run) return <p className="muted">Add a run to see its network.</p>;
  return (
    <div className="stack">
      <Subscription focus={weight} />
      <div className="row">
        <RunPicker />
      </div>
      <div className="network" data-tall={overview.axes.length > 0 && Math.max(...shape) > ROOMY}>
        <Figure
          title="Network"
          guide="network"
          subtitle={wiring && `${run.name} ${atEpoch(wiring.epoch)}`}
          legend={isDrawn ? LEGEND : []}
          note={isDrawn && noteOn(wiring, overview)}
          actions={isDrawn && "Click a unit or a line."}
        >
          {isDrawn ? (
            <Diagram wiring={wiring} overview={overview} chosen={chosen} onChoose={setPicked} />
          ) : (
            <NoPlot>
              {error ??
                (wiring
                  ? `${run.name} diverged. Go back along the timeline to see its weights.`
                  : "Drawing…")}
            </NoPlot>
          )}
        </Figure>
        {isDrawn && shown && (
          <UnitDetail
            overview={overview}
            wiring={wiring}
            layer={chosen.layer}
            shown={shown}
            onChoose={setPicked}
          />
        )}
      </div>
      <UpdateRule weight={weight} isOnFeature={chosen.layer === 1 && chosen.input >= 0}>
        <PlacePicker overview={overview} shape={shape} chosen={chosen} onChoose={setPicked} />
      </UpdateRule>
    </div>
  );
}

/** On its own, so that a drag renders nothing else. */
function Subscription({ focus }: { focus: number }): null {
  const setup = useSetup();
  const run = useRunRef(useSelectedRun());
  const epoch = useEpochOf(useSelectedRun());
  useSubscription("wiring", run ? { setup, run, epoch, focus } : null, run?.id);
  return null;
}

function noteOn({ layers, grid }: Wiring, { weightNames }: Overview): string {
  const edges = sum(layers.slice(1), ({ units }, k) => units.length * layers[k].units.length);
  const dead = sum(layers, (layer) => layer.dead);
  return sentences([
    "Thicker is larger, within a layer.",
    grid.length > 0 && `Each square is what its unit gives over the feature${grid.length > 1 ? "s" : ""}.`,
    layers.some(({ units, count }) => units.length < count)
      ? `Only the units that move the next layer most are drawn: ${formatCount(edges)} of ${formatCount(weightNames.length)} weights.`
      : "Biases are not drawn.",
    dead > 0 &&
      `${counted(dead, "unit")} ${dead > 1 ? "are" : "is"} dead${layers.some(({ units }) => units.some(({ isDead }) => isDead)) ? " (×)" : ""}.`,
  ]);
}

/** Two short menus reach any of thousands of weights. */
const PlacePicker = memo(function PlacePicker({
  overview,
  shape,
  chosen,
  onChoose,
}: Props & { chosen: Place; onChoose(place: Place): void }): ReactNode {
  const units = shape.flatMap((count, layer) =>
    layer > 0 ? range(count).map((unit) => ({ layer, unit })) : [],
  );
  const inputs = range(shape[chosen.layer - 1]).map(
    (input) => [input, `the weight from ${unitName(overview, chosen.layer - 1, input)}`] as const,
  );
  return (
    <>
      <Select
        aria-label="Weight to follow"
        translate="no"
        value={chosen.input}
        options={[[-1, "the bias"], ...inputs]}
        onChange={(input) => onChoose({ ...chosen, input })}
      />
      <Select
        aria-label="Unit to follow"
        translate="no"
        value={units.findIndex(({ layer, unit }) => layer === chosen.layer && unit === chosen.unit)}
        options={units.map(
          ({ layer, unit }, k) =>
            [k, `${chosen.input < 0 ? "of" : "to"} ${unitName(overview, layer, unit)}`] as const,
        )}
        onChange={(k) =>
          onChoose({ ...units[k], input: units[k].layer === chosen.layer ? chosen.input : -1 })
        }
      />
    </>
  );
});
