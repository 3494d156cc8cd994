import { type RefObject, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { runName } from "../experiment/names";
import { labelOf, SAMPLES } from "../experiment/samples";
import type { Run } from "../experiment/schema";
import { useProject } from "../store/project";
import { resultIn, useResults } from "../store/results";
import { useView } from "../store/view";
import type { JobName, ResultOf } from "../worker/protocol";
import { type Stroke, strokeOf } from "./strokes";

/** Whether the settings or the cursor are in motion. */
export function useIsMoving(): boolean {
  const isDragging = useProject(({ drag }) => drag !== null);
  return useView(({ playing }) => playing) || isDragging;
}

/** Holds a value still during a drag or a playback, so that axes do not shift under the curves. */
export function useSteady<T>(value: T): T {
  const held = useRef(value);
  if (!useIsMoving() || held.current === undefined || held.current === null) held.current = value;
  return held.current;
}

export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize({ width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) }),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

export interface ShownRun {
  id: number;
  name: string;
  stroke: Stroke;
}

export interface RunLabel {
  id: number;
  name: string;
  hidden: boolean;
}

/** The runs without their settings, for what need not render when a rate changes. */
export function useRunLabels(): RunLabel[] {
  const json = useProject(({ experiment: { runs } }) => labelsOf(runs));
  return useMemo(() => JSON.parse(json), [json]);
}

const labelsOf = (runs: Run[]): string =>
  JSON.stringify(runs.map((run): RunLabel => ({ id: run.id, name: runName(run, runs), hidden: run.hidden })));

/** The runs that are not hidden, as charts draw them. */
export function useShownRuns(): ShownRun[] {
  const labels = useRunLabels();
  return useMemo(
    () => labels.filter(isShown).map(({ id, name }) => ({ id, name, stroke: strokeOf(id) })),
    [labels],
  );
}

export const isShown = ({ hidden }: { hidden: boolean }): boolean => !hidden;

/** Each run with its newest result of a job, leaving out those that have none yet. */
export function useRunResults<Name extends JobName>(
  job: Name,
  runs: ShownRun[],
  useStore = useResults,
): (ShownRun & { result: ResultOf<Name> })[] {
  const results = useStore(useShallow((all) => runs.map(({ id }) => resultIn(all, job, id).value)));
  return runs.flatMap((run, k) => {
    const result = results[k];
    return result === undefined ? [] : [{ ...run, result: result as ResultOf<Name> }];
  });
}

/** A column's name with its unit, where that is known. */
export function useWithUnit(): (column: string) => string {
  const source = useProject((project) => project.source);
  const units = source.kind === "sample" ? SAMPLES[source.id].units : {};
  return (column) =>
    Object.hasOwn(units, column) ? `${labelOf(source, column)} (${units[column]})` : column;
}

/** Whether any of an element is in the window. */
export function useIsOnScreen(element: RefObject<Element | null>): boolean {
  const [isOnScreen, setOnScreen] = useState(true);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setOnScreen(entries[entries.length - 1].isIntersecting),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return isOnScreen;
}
