import type { Overview } from "../../../worker/jobs/problem-jobs";

/** As it stands within a sentence. Layer 0 is the inputs. */
export const unitName = ({ inputs, shape }: Overview, layer: number, unit: number): string =>
  layer === 0 ? inputs[unit].label : layer + 1 === shape?.length ? "the output" : `unit ${layer}.${unit + 1}`;
