import { lastEpoch } from "../../experiment/edit-runs";
import { currentExperiment, useView } from "../page";
import { playFrom, seek } from "./view";

const end = (): number => lastEpoch(currentExperiment());
const shownEpoch = (): number => Math.min(useView.getState().cursor ?? Infinity, end());

export const goToEpoch = (epoch: number): void => seek(epoch >= end() ? null : Math.max(0, epoch));

export const stepBy = (epochs: number): void => goToEpoch(shownEpoch() + epochs);

/** At the end, playing starts over. */
export function togglePlay(): void {
  const epoch = shownEpoch();
  if (useView.getState().playing) goToEpoch(epoch);
  else playFrom(epoch < end() ? epoch : 0);
}
