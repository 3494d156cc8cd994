import type { Timing } from "../data/workload";
import { median } from "../statistics";

/** The browser's clock is coarse, so quick work is repeated until a sample is this long. */
const SAMPLE_MS = 40;
/** Time for the optimising compiler to finish. */
const WARM_UP_MS = 400;
/** Slow work gets fewer samples. */
const BUDGET_MS = 1000;

/** `train` returns its final loss. */
export function time(by: string, train: () => number): Timing {
  let loss = NaN;
  const sample = (ms: number): number => {
    const start = performance.now();
    let calls = 0;
    for (; performance.now() - start < ms; calls++) loss = train();
    return (performance.now() - start) / calls;
  };
  const warmUp = sample(WARM_UP_MS);
  const count = Math.max(3, Math.min(9, Math.floor(BUDGET_MS / warmUp)));
  return { by, ms: median(Array.from({ length: count }, () => sample(SAMPLE_MS))), loss };
}
