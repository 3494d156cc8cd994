import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { isShown, useShownRuns } from "../../connected/runs";
import type { Setup } from "../../experiment/schema";
import { formatCount } from "../../math/format";
import { useProject, useView } from "../../store/page";
import { useJob } from "../../store/results/results";
import { resultIn } from "../../store/results/subscriptions";
import { useThrottled, useThrottledResult } from "../../store/results/throttled";
import { refOf, useSetup } from "../../store/results/training";
import type { Point } from "../../training/studies/plane";
import { Figure, NoPlot } from "../../ui/chart/Figure";
import { Cropped } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { Bands } from "./Bands";
import { scaledAs } from "./describe";
import { BestMark, Landmarks } from "./Landmarks";
import { Condition, LandscapeNote } from "./LandscapeNote";
import { RunPaths } from "./Paths";
import { SliceControls } from "./SliceControls";
import { StartHandles } from "./StartHandles";
import "./landscape.css";

const VALLEY_TITLES = ["Along the valley", "Steepest direction"];
const PATH_TITLES = ["From the start to an end", "Across that line"];

/** Without the objective, since the map holds still while L2 is dragged. */
const groundOf = ({ problem, model }: Setup): string => JSON.stringify([problem, model]);

export default function LandscapeChart(): ReactNode {
  const setup = useSetup();
  // The map holds still during a drag, and is drawn afresh when that or a long run ends.
  const resting = useProject(({ drag, experiment }) => (drag ? null : experiment.runs));
  const overview = useThrottledResult("overview").value;
  const runs = useShownRuns();
  const statuses = useThrottled(
    useShallow(({ results: all }) =>
      runs.map(({ id }) => {
        const curve = resultIn(all, "curve", id).value;
        // A slice through the paths is cut afresh each time that they have doubled in length.
        const isGrowing = curve?.status === "training" && !overview?.has.best;
        return isGrowing ? Math.floor(Math.log2(1 + curve.epoch)) : curve?.status;
      }),
    ),
  );
  const chosen = useView((view) => view.axes);

  const names = overview?.weightNames ?? [];
  const isWhole = names.length === 2;
  const axes: Point | null = isWhole
    ? [0, 1]
    : chosen?.every((j) => j < names.length) && chosen[0] !== chosen[1]
      ? chosen
      : null;
  const params =
    resting && names.length > 1 ? { setup, runs: resting.filter(isShown).map(refOf), axes, statuses } : null;
  const { value: landscape, progress, error } = useJob("landscape", params);

  const titleOf = (k: number): string => {
    if (!axes) return (landscape?.best ? VALLEY_TITLES : PATH_TITLES)[k];
    if (!overview?.has.curvature) return names[axes[k]];
    if (setup.problem.intercept && axes[k] === 0) return "Intercept";
    return `${isWhole ? "Slope" : "Weight"} of ${scaledAs(setup.problem.scaling, names[axes[k]])}`;
  };
  const isCurrent = landscape?.plane.origin.length === names.length;
  const isOutdated = landscape && groundOf(landscape.setup) !== groundOf(setup);
  return (
    <Figure
      title="Loss landscape"
      subtitle={names.length > 2 ? `a slice of ${formatCount(names.length)} weights` : undefined}
      className={`card main-chart landscape ${isOutdated ? "outdated" : ""}`}
      guide="landscape"
      controls={
        names.length > 2 && (
          <>
            <SliceControls names={names} axes={axes} hasValley={Boolean(landscape?.best)} />
            {overview?.has.quadratic && <Condition of={overview.condition} />}
          </>
        )
      }
      note={
        overview &&
        landscape &&
        isCurrent &&
        names.length > 1 && <LandscapeNote overview={overview} landscape={landscape} />
      }
      progress={progress}
    >
      {landscape && names.length > 1 ? (
        <Plot
          label="Contours of the loss, with each run’s path"
          x={{ title: titleOf(0), domain: landscape.x }}
          y={{ title: titleOf(1), domain: landscape.y }}
          sameScale={landscape.isToScale}
          costly
        >
          <Bands contours={landscape.contours} />
          {landscape.best && <BestMark at={landscape.best} />}
          {isCurrent && (
            <g className="paths">
              <Cropped>
                <RunPaths plane={landscape.plane} />
              </Cropped>
              <Landmarks landscape={landscape} isDraggable={isWhole} />
              <StartHandles />
            </g>
          )}
        </Plot>
      ) : (
        <NoPlot>
          {error ??
            (names.length === 1
              ? "A landscape needs two weights. Add an intercept or another feature."
              : "Surveying the landscape…")}
        </NoPlot>
      )}
    </Figure>
  );
}
