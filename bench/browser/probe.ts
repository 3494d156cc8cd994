import { recordedMotion, recordMotion } from "./motion";
import { expectSight, firstCurves, waited } from "./waits";

/** Runs in the app's page ahead of the app, and times it by the page's own clock. */
const probe = { firstCurves, expectSight, waited, recordMotion, recordedMotion };

declare global {
  interface Window {
    probe: typeof probe;
  }
}

window.probe = probe;
