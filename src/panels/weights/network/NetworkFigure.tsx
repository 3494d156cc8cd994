import { sum } from "d3-array";
import type { ReactNode } from "react";
import { RunPicker } from "../../../connected/RunPicker";
import { atEpoch, counted, formatCount, sentences } from "../../../math/format";
import { setDisplay, useSelectedRun } from "../../../store/edits/view";
import { useSubscription, useValue } from "../../../store/results/results";
import { useEpochOf, useRunRef, useSetup } from "../../../store/results/training";
import { type Place, weightAt } from "../../../training/models/network/places";
import { Figure, type LegendItem, NoPlot } from "../../../ui/chart/Figure";
import type { Overview } from "../../../worker/jobs/problem-jobs";
import type { Wiring } from "../../../worker/jobs/wiring-jobs";
import { NEGATIVE, POSITIVE } from "../signs";
import { Diagram } from "./Diagram";
import { type NetworkProps, useWiring } from "./use-wiring";
import "../weights.css";

const LEGEND: LegendItem[] = [
  { name: "Positive", stroke: { color: POSITIVE } },
  { name: "Negative", stroke: { color: NEGATIVE } },
];

export default function NetworkOnStage(): ReactNode {
  const overview = useValue("overview");
  return overview?.shape && <NetworkFigure overview={overview} shape={overview.shape} isOnStage />;
}

export function NetworkFigure({
  overview,
  shape,
  isOnStage,
}: NetworkProps & { isOnStage?: boolean }): ReactNode {
  const { run, wiring, error, chosen, choose } = useWiring({ overview, shape });
  const isDrawn = run && wiring && !wiring.diverged;
  const explain = (place: Place): void => {
    choose(place);
    setDisplay({ tab: "weights" });
  };
  const instead = !run
    ? "Add a run to see its network."
    : (error ??
      (wiring ? `${run.name} diverged. Go back along the timeline to see its weights.` : "Drawing…"));
  return (
    <Figure
      title="Network"
      guide="network"
      subtitle={run && wiring && `${run.name} ${atEpoch(wiring.epoch)}`}
      controls={isOnStage && <RunPicker />}
      legend={isDrawn ? LEGEND : []}
      note={isDrawn && noteOn(wiring, overview)}
      actions={isDrawn && `Click a unit or a line${isOnStage ? " to see it in the Weights tab" : ""}.`}
    >
      <Subscription focus={weightAt(shape, chosen)} />
      {isDrawn ? (
        <Diagram key={shape.join()} wiring={wiring} overview={overview} chosen={chosen} onChoose={explain} />
      ) : (
        <NoPlot>{instead}</NoPlot>
      )}
    </Figure>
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
    "In each layer, thicker lines are larger weights.",
    grid.length > 0 && "Each square shows one unit’s output.",
    layers.some(({ units, count }) => units.length < count)
      ? `Only the units that move the next layer most are drawn: ${formatCount(edges)} of ${formatCount(weightNames.length)} weights.`
      : "Biases are not drawn.",
    dead > 0 &&
      `${counted(dead, "unit")} ${dead > 1 ? "are" : "is"} dead${layers.some(({ units }) => units.some(({ isDead }) => isDead)) ? " (×)" : ""}.`,
  ]);
}
