import { type RunRequest, updatesPerEpoch } from "../../training/run-settings";
import type { ViewState } from "../project/view";
import type { Subscriptions } from "./subscriptions";

/** The timeline counts epochs or updates. This is how many of its steps one of a run's epochs takes. */
export const stepsPerEpochOf = (run: RunRequest, { display }: ViewState, results: Subscriptions): number =>
  display.byUpdates ? updatesPerEpoch(run, results.latest("outline")?.scales.examples ?? 1) : 1;
