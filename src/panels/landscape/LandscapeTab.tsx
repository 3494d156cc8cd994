import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { isShown, useShownRuns } from "../../connected/runs";
import { formatNumber, roundTo } from "../../math/format";
import { editProblem } from "../../store/edits/problem";
import { setPosition } from "../../store/edits/view";
import { useProject, useView } from "../../store/page";
import { useJob, useValue } from "../../store/results/results";
import { resultIn } from "../../store/results/subscriptions";
import { useThrottled } from "../../store/results/throttled";
import { refOf, useSetup } from "../../store/results/training";
import { MAX_CONDITION } from "../../training/diagnosis/curvature";
import type { Point } from "../../training/studies/landscape";
import { Figure, NoPlot } from "../../ui/chart/Figure";
import { Caption, Dot } from "../../ui/chart/layers";
import { Plot } from "../../ui/chart/Plot";
import { Chip, Select } from "../../ui/controls";
import { INK } from "../../ui/strokes";
import { Term } from "../../ui/Term";
import { weightNames } from "../../ui/weight-names";
import { Contours, RunPaths } from "./LandscapeLayers";
import { StartHandles } from "./StartHandles";
import "./landscape.css";

export function LandscapeTab(): ReactNode {
  const setup = useSetup();
  // The map holds still during a drag, and is drawn afresh when that or a long run ends.
  const resting = useProject(({ drag, experiment }) => (drag ? null : experiment.runs));
  const overview = useValue("overview");
  const runs = useShownRuns();
  const statuses = useThrottled(
    useShallow(({ results: all }) => runs.map(({ id }) => resultIn(all, "curve", id).value?.status)),
  );
  const chosen = useView((view) => view.axes);
  const setChosen = (axes: Point | null): void => setPosition({ axes });

  const { scaling, intercept } = setup.problem;
  const names = overview ? weightNames(overview) : [];
  const isWhole = names.length === 2;
  const axes: Point | null = isWhole
    ? [0, 1]
    : chosen?.every((j) => j < names.length) && chosen[0] !== chosen[1]
      ? chosen
      : null;
  const params =
    resting && names.length > 1 ? { setup, runs: resting.filter(isShown).map(refOf), axes, statuses } : null;
  const { value: landscape, progress, error } = useJob("landscape", params);

  const units = scaling === "standard" ? " (standardised)" : "";
  const titleOf = (k: number): string => {
    if (!axes) return k === 0 ? "First direction" : "Second direction";
    return (isWhole && intercept && k === 1 ? "Slope" : names[axes[k]]) + units;
  };
  const pickWeight = (k: number): ReactNode =>
    axes && (
      <Select
        aria-label={k === 0 ? "Horizontal weight" : "Vertical weight"}
        value={axes[k]}
        options={names.map((name, j) => [j, name] as const)}
        onChange={(j) => setChosen(j === axes[1 - k] ? [axes[1], axes[0]] : (axes.with(k, j) as Point))}
      />
    );
  const controls = (
    <>
      {names.length > 2 && (
        <>
          <Select
            aria-label="Slice"
            value={axes ? "weights" : "paths"}
            options={SLICES}
            onChange={(slice) => setChosen(slice === "paths" ? null : [0, names.length - 1])}
          />
          {pickWeight(0)}
          {pickWeight(1)}
        </>
      )}
      <Chip
        on={scaling === "standard"}
        guide="standardise"
        onChange={(on) => editProblem({ scaling: on ? "standard" : "none" })}
      >
        Standardise features
      </Chip>
    </>
  );
  const note = (
    <>
      Each ring joins weights of equal loss.{" "}
      {isWhole ? (
        <span data-screen-only>Drag a hollow start point to move it.</span>
      ) : (
        `This is a slice through the best weights in ${names.length} dimensions, with the paths projected onto it.`
      )}{" "}
      {overview && (
        <span data-screen-only>
          <Term of="condition">Condition number</Term> {overview.condition >= MAX_CONDITION && "over "}
          {formatNumber(roundTo(overview.condition, 2))}.
        </span>
      )}
    </>
  );
  const isCurrent = landscape?.plane.origin.length === names.length;
  return (
    <Figure
      title="Loss landscape"
      className="landscape"
      guide="landscape"
      controls={controls}
      legend={runs}
      note={names.length > 1 && note}
      progress={progress}
    >
      {landscape && names.length > 1 ? (
        <Plot
          label="Contours of the loss, with each run’s path"
          x={{ title: titleOf(0), domain: landscape.x }}
          y={{ title: titleOf(1), domain: landscape.y }}
          sameScale
          costly
        >
          <Contours contours={landscape.contours} />
          {isCurrent && <RunPaths plane={landscape.plane} />}
          <Dot x={landscape.plane.centre[0]} y={landscape.plane.centre[1]} color={INK.color} radius={2.5} />
          <Caption x={landscape.plane.centre[0]} y={landscape.plane.centre[1]}>
            Best
          </Caption>
          {isCurrent && isWhole && <StartHandles />}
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

const SLICES = [
  ["paths", "Plane of the paths"],
  ["weights", "Two weights"],
] as const;
