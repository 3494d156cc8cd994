import { range } from "d3-array";
import { memo, type ReactNode } from "react";
import { useIsNetworkOnStage } from "../../../connected/network-on-stage";
import { RunPicker } from "../../../connected/RunPicker";
import { type Place, weightAt } from "../../../training/models/network/places";
import { Select } from "../../../ui/fields/controls";
import { UpdateRule } from "../UpdateRule";
import { NetworkFigure } from "./NetworkFigure";
import { unitName } from "./names";
import { UnitDetail } from "./UnitDetail";
import { type NetworkProps, useWiring } from "./use-wiring";

/** A column of more pictures than this needs a taller figure. */
const ROOMY = 10;

export function NetworkWeights({ overview, shape }: NetworkProps): ReactNode {
  const { run, wiring, chosen, choose } = useWiring({ overview, shape });
  const isOnStage = useIsNetworkOnStage();
  const shown = wiring?.layers[chosen.layer].units.find(({ unit }) => unit === chosen.unit);
  if (!run) return <p className="muted">Add a run to see its network.</p>;
  return (
    <div className="stack">
      <div className="row">
        <RunPicker />
      </div>
      <div className="network" data-tall={overview.axes.length > 0 && Math.max(...shape) > ROOMY}>
        {!isOnStage && <NetworkFigure overview={overview} shape={shape} />}
        {wiring && !wiring.diverged && shown && (
          <UnitDetail
            overview={overview}
            wiring={wiring}
            layer={chosen.layer}
            shown={shown}
            onChoose={choose}
          />
        )}
      </div>
      <UpdateRule weight={weightAt(shape, chosen)} isOnFeature={chosen.layer === 1 && chosen.input >= 0}>
        <PlacePicker overview={overview} shape={shape} chosen={chosen} onChoose={choose} />
      </UpdateRule>
    </div>
  );
}

/** Two short menus reach any of thousands of weights. */
const PlacePicker = memo(function PlacePicker({
  overview,
  shape,
  chosen,
  onChoose,
}: NetworkProps & { chosen: Place; onChoose(place: Place): void }): ReactNode {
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
