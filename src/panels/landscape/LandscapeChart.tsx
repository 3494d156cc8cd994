import { lazy, type ReactNode, Suspense, useRef } from "react";
import { useShallow } from "zustand/react/shallow";
import { isShown, useShownRuns } from "../../connected/runs";
import type { Setup } from "../../experiment/schema";
import { formatCount, roundTo } from "../../math/format";
import { chosenRun, setDisplay } from "../../store/edits/view";
import { useProject, useView } from "../../store/page";
import { latest, useResult, useSubscription } from "../../store/results/results";
import { resultIn } from "../../store/results/subscriptions";
import { useThrottled, useThrottledResult } from "../../store/results/throttled";
import { refOf, useSetup } from "../../store/results/training";
import type { Point } from "../../training/studies/plane";
import { Figure, NoPlot } from "../../ui/chart/Figure";
import { type Size, useSize } from "../../ui/chart/observers";
import { Button, Check } from "../../ui/fields/controls";
import { useHasRested } from "../../ui/motion";
import { Arrows } from "./Arrows";
import { titlesOf } from "./describe";
import { Flat } from "./Flat";
import { Gestures } from "./Gestures";
import { Cross, Landmarks } from "./Landmarks";
import { Condition, LandscapeNote } from "./LandscapeNote";
import { isOnGround, spotOf } from "./lens";
import { placeOn, RunPaths } from "./Paths";
import { SliceControls } from "./SliceControls";
import { StartHandles } from "./StartHandles";
import { useSteering } from "./use-steering";
import { ViewControls } from "./ViewControls";
import "./landscape.css";

const Tilted = lazy(() => import("./Tilted"));

/** Without the objective, since the map holds still while a penalty is dragged. */
const groundOf = ({ problem, model, surface }: Setup): string =>
  JSON.stringify([problem, model, surface?.frame]);

/** In pixels: about what the axes take of a plot's width and height. */
const AXES = { width: 68, height: 43 };
/** The ground is measured again this long after the map was last moved. */
const MOVE_REST_MS = 120;

/** Roughly, so that a note of one more line asks for no new map. */
function aspectOf({ width, height, scale }: Size): number {
  const aspect = (width - AXES.width * scale) / (height - AXES.height * scale);
  return width > 0 && aspect > 0 ? roundTo(1.12 ** Math.round(Math.log(aspect) / Math.log(1.12)), 3) : 1;
}

/** What has come of the runs, as far as that changes the map. */
function useStatuses(hasBest: boolean): unknown[] {
  const runs = useShownRuns();
  return useThrottled(
    useShallow(({ results }) =>
      runs.map(({ id }) => {
        const curve = resultIn(results, "curve", id).value;
        // A slice through the paths is cut afresh each time that they have doubled in length.
        return curve?.status === "training" && !hasBest
          ? Math.floor(Math.log2(1 + curve.epoch))
          : curve?.status;
      }),
    ),
  );
}

export default function LandscapeChart(): ReactNode {
  const setup = useSetup();
  const isSurface = setup.surface !== undefined;
  // The map holds still during a drag, and is drawn afresh when that or a long run ends.
  const resting = useProject(({ drag, experiment }) => (drag ? null : experiment.runs));
  const outline = useThrottledResult("outline").value;
  const overview = useThrottledResult("overview").value;
  const statuses = useStatuses(Boolean(outline?.hasBest));
  const chosen = useView((view) => view.axes);
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);

  const names = outline?.weightNames ?? [];
  const isWhole = names.length === 2;
  const isTilted = useView(({ display }) => Boolean(display.tilted)) && isWhole;
  const isValid = chosen?.every((j) => j < names.length) && chosen[0] !== chosen[1];
  const axes: Point | null = isWhole ? [0, 1] : isValid ? chosen : null;

  const { value: landscape, progress, error } = useResult("landscape");
  const relief = isTilted ? landscape?.relief : null;
  const aspect = isTilted ? 1 : aspectOf(size);
  const steering = useSteering(groundOf(setup) + axes, landscape, aspect, Boolean(relief));
  const { extent } = steering;
  const hasRested = useHasRested(extent, MOVE_REST_MS) || !extent;
  // A surface's map is the same whatever the runs do.
  const runs = isSurface ? [] : resting?.filter(isShown).map(refOf);
  const sight = { axes, extent, aspect, isTilted };
  const isAsked = runs && names.length > 1 && hasRested;
  useSubscription("landscape", isAsked ? { setup, runs, ...sight, ...(!isSurface && { statuses }) } : null);

  const isCurrent = landscape?.plane.origin.length === names.length && names.length > 1;
  const isOutdated = landscape && groundOf(landscape.setup) !== groundOf(setup);
  const selectedSpot = (): Point => {
    const run = chosenRun(resting ?? [], useView.getState().selected);
    const place = landscape && placeOn(landscape.plane, latest("snapshot", run?.id));
    const spot = landscape && place && spotOf(extent ?? landscape, ...place);
    return spot && isOnGround(spot) ? spot : [0.5, 0.5];
  };
  const ground = landscape && {
    contours: landscape.contours,
    titles: titlesOf(names, axes, Boolean(landscape.best), isSurface ? undefined : overview),
    children: (
      // Recharts would measure the page at each move of the mouse, for a tooltip that this chart does not have.
      // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps an event from going further
      <g onMouseMove={(event) => event.stopPropagation()}>
        <Gestures steering={steering} />
        {[...(landscape.best ? [landscape.best] : []), ...landscape.minima].map((at) => (
          <Cross key={at.join()} at={at} />
        ))}
        {isCurrent && (
          <g className="paths">
            <RunPaths plane={landscape.plane} />
            <Arrows plane={landscape.plane} />
            <Landmarks landscape={landscape} measure={isSurface ? "height" : "loss"} isDraggable={isWhole} />
            <StartHandles onMove={() => isSurface || extent || steering.move()} />
          </g>
        )}
      </g>
    ),
  };
  return (
    <Figure
      title="Loss landscape"
      subtitle={names.length > 2 ? `a slice of ${formatCount(names.length)} weights` : undefined}
      className={`card main-chart landscape ${isOutdated ? "outdated" : ""}`}
      guide="landscape"
      controls={
        names.length > 1 && (
          <>
            {isWhole ? (
              <Check on={isTilted} guide="tilt" onChange={(tilted) => setDisplay({ tilted })}>
                Tilt into 3D
              </Check>
            ) : (
              <SliceControls names={names} axes={axes} hasValley={Boolean(landscape?.best)} />
            )}
            <ViewControls steering={steering} about={selectedSpot} isTilted={isTilted} />
            {!isSurface && overview?.has.quadratic && <Condition of={overview.condition} />}
          </>
        )
      }
      note={
        landscape &&
        isCurrent && (
          <LandscapeNote
            overview={isSurface ? undefined : overview}
            landscape={landscape}
            isTilted={isTilted}
          />
        )
      }
      progress={progress}
    >
      <div className="map" ref={box} data-whole={isWhole}>
        {!ground || names.length < 2 ? (
          <NoPlot>
            {error ??
              (names.length === 1
                ? "A landscape needs two weights. Add an intercept or another feature."
                : "Surveying the landscape…")}
          </NoPlot>
        ) : relief ? (
          <Suspense>
            {size.width > 0 && (
              <Tilted
                {...ground}
                relief={relief}
                size={size}
                camera={steering.camera}
                isTurning={steering.isTurning}
              />
            )}
          </Suspense>
        ) : (
          <Flat {...ground} extent={extent ?? landscape} />
        )}
        {extent && (
          <Button className="reset-view" onClick={steering.reset}>
            Reset the view
          </Button>
        )}
      </div>
    </Figure>
  );
}
