import type { Display, Position } from "../../experiment/project";
import type { Run } from "../../experiment/schema";
import { owner, useProject, useView } from "../page";
import type { DialogName, Picture, ViewState } from "../project/view";

export const setDisplay = (change: Partial<Display>): void =>
  useView.setState(({ display }) => ({ display: { ...display, ...change } }));

export const setPosition = (change: Partial<Position>): void => useView.setState(change);

/** Stops any playback at `cursor`. */
export const seek = (cursor: number | null): void => useView.setState({ cursor, playing: false });
export const playFrom = (cursor: number): void => useView.setState({ cursor, playing: true });

export const showPicture = (picture: Picture): void => useView.setState({ picture });
export const setPresenting = (presenting: boolean): void => useView.setState({ presenting });
export const setEditing = (editing: boolean): void => useView.setState({ editing });
export const setSuggestedFor = (suggestedFor: ViewState["suggestedFor"]): void =>
  useView.setState({ suggestedFor });
export const setOverlay = (overlay: ViewState["overlay"]): void => useView.setState({ overlay });
export const openDialog = (dialog: DialogName): void => useView.setState({ dialog });
export const closeDialog = (): void => useView.setState({ dialog: null });
export const openLesson = (lesson: string): void => useView.setState({ dialog: null, lesson });

export function selectRun(selected: number): void {
  if (useView.getState().selected !== selected) useView.setState({ selected });
}

export const chosenRun = <Each extends { id: number }>(runs: Each[], selected: number): Each | undefined =>
  runs.find(({ id }) => id === selected) ?? runs[0];

/** The run that the single-run views are about. */
export function useSelectedRun(): Run | undefined {
  const selected = useView((view) => view.selected);
  return useProject(({ experiment }) => chosenRun(experiment.runs, selected));
}

/** Call on pointer down. The drag lasts until the pointer lets go, wherever that is. */
export function beginDrag(): void {
  owner.beginDrag();
  const listening = new AbortController();
  const end = (): void => {
    listening.abort();
    owner.endDrag();
  };
  for (const type of ["pointerup", "pointercancel", "blur", "pagehide"])
    window.addEventListener(type, end, { signal: listening.signal });
}
