import type { ReactNode } from "react";
import { useRunResults, useShownRuns } from "../../connected/runs";
import { formatNumber, listed, sentences } from "../../math/format";
import { isLogTarget } from "../../problem/building/logarithms";
import { setOverlay, setPosition } from "../../store/edits/view";
import { useProject, useView } from "../../store/page";
import { useThrottledResult } from "../../store/results/throttled";
import { epochLength } from "../../training/run-settings";
import { effectiveObjective } from "../../training/targets/target";
import type { Axis } from "../../ui/chart/axis";
import { Figure } from "../../ui/chart/Figure";
import { Plot } from "../../ui/chart/Plot";
import { ZoomArea, ZoomButtons, type Zooming } from "../../ui/chart/Zoom";
import { LinkButton } from "../../ui/fields/controls";
import { useSteady } from "../../ui/motion";
import type { Points } from "../../worker/jobs/run-jobs";
import { AxisControls } from "./AxisControls";
import { Finish } from "./Finish";
import { CursorMarks, Overlay, RunCurves } from "./LossLayers";
import { LossReadings } from "./LossReadings";
import { displayFor, heightOf, lossDomain, lossTitle } from "./loss-scale";

export function LossChart(): ReactNode {
  const chosen = useView((view) => view.display);
  const zoom = useView((view) => view.zoom);
  const overlay = useView((view) => view.overlay);
  const asked = effectiveObjective(
    useProject(({ experiment }) => experiment.problem),
    useProject(({ experiment }) => experiment.objective),
  );
  const overview = useThrottledResult("overview").value;
  const outline = useThrottledResult("outline").value;
  const hasBest = outline?.hasBest ?? true;
  const isSurface = useProject(({ experiment }) => experiment.surface !== undefined);
  const display = displayFor(chosen, hasBest, isSurface);
  const runs = useShownRuns();
  const drawn = useRunResults("curve", runs);
  const curves = drawn.map(({ result }) => result);
  const lowest = useThrottledResult("best").value?.loss;
  const best = hasBest ? lowest : undefined;

  const { gap, logLoss, logTime, unit } = display;
  const gapFrom = gap ? (best ?? 0) : null;
  const height = heightOf(gapFrom);
  const end = Math.max(
    2,
    ...curves.map(({ total, updatesPerEpoch }) => total * epochLength(unit, updatesPerEpoch)),
  );
  const [from, to] = zoom && zoom[0] < end ? zoom : [0, end];
  const x: Axis = {
    title: unit === "updates" ? "Updates" : "Epoch",
    domain: [from, to],
    log: logTime,
    whole: true,
  };
  const fitted = lossDomain(
    curves,
    overlay?.ys ?? [],
    best ?? curves.find(({ arrival }) => arrival)?.arrival?.line,
    display,
    zoom !== null,
  );
  // A drag of L2, or a new formula, moves the floor itself, so the axis has to follow it.
  const surface = outline?.setup.surface?.formula;
  const steady = useSteady({ best, fitted, surface });
  const y: Axis = {
    title: isSurface
      ? gap
        ? "Height above the lowest"
        : "Height"
      : gap
        ? "Loss above the best"
        : lossTitle(
            overview?.objective ?? asked,
            overview !== undefined && isLogTarget(overview.setup.problem),
          ),
    domain: steady.best === best && steady.surface === surface ? steady.fitted : fitted,
    log: logLoss || gap,
  };
  const zooming: Zooming = {
    whole: [0, end],
    range: zoom,
    narrowest: 3,
    onChange: (range) => setPosition({ zoom: range }),
  };

  const hasValidation = !gap && curves.some(({ validation }) => validation);
  const above = drawn.filter(
    ({ result }) =>
      (result.status === "diverged" && (result.diagnosis?.kind ?? "diverged") === "diverged") ||
      height(result.high) > y.domain[1],
  );
  const below = drawn.filter(({ result }) => height(result.low) < y.domain[0]);
  const notes = [
    hasValidation && "Thin lines: validation loss.",
    above.length === 1 &&
      `${above[0].name} leaves the top${above[0].result.status === "diverged" ? ": it diverged" : `, up to ${formatNumber(above[0].result.high, 2)}`}.`,
    above.length > 1 && `${listed(above.map(({ name }) => name))} leave the top.`,
    below.length > 0 &&
      `${listed(below.map(({ name }) => name))} ${below.length > 1 ? "go" : "goes"} below the chart.`,
    runs.length === 0 && "No run is shown.",
  ];
  const overlayScale = epochLength(
    unit,
    drawn.find(({ id }) => id === overlay?.run)?.result.updatesPerEpoch ?? 1,
  );
  const onAxes = <Line extends Points>(line: Line): Line => ({
    ...line,
    xs: line.xs.map((epoch) => epoch * overlayScale),
    ys: line.ys.map(height),
  });
  const pasted = overlay && { ...onAxes(overlay), slip: overlay.slip && onAxes(overlay.slip) };

  return (
    <Figure
      title="Loss"
      className="card main-chart"
      guide="loss"
      note={sentences(notes)}
      actions={overlay && <LinkButton onClick={() => setOverlay(null)}>Hide your code’s losses</LinkButton>}
      controls={<AxisControls hasBest={hasBest} isSurface={isSurface} />}
      zoom={<ZoomButtons {...zooming} />}
    >
      <Plot
        label="Loss of each run as it trains"
        x={x}
        y={y}
        tooltip={(at) => <LossReadings at={at} unit={unit} runs={drawn} gapFrom={gapFrom} />}
      >
        {runs
          .toSorted((a, b) => a.id - b.id)
          .map((run, index) => (
            <RunCurves
              key={run.id}
              {...run}
              unit={unit}
              gapFrom={gapFrom}
              index={index}
              count={runs.length}
            />
          ))}
        {pasted && <Overlay {...pasted} perEpoch={overlayScale} />}
        <CursorMarks runs={drawn} unit={unit} gapFrom={gapFrom} />
        <Finish runs={drawn} unit={unit} gapFrom={gapFrom} best={best} overlay={pasted} />
        <ZoomArea {...zooming} />
      </Plot>
    </Figure>
  );
}
