import { classesOf } from "../../../problem/model";
import type { Overview } from "../../../worker/jobs/problem-jobs";

/** As it stands within a sentence. Layer 0 is the inputs. */
export function unitName({ inputs, shape, target }: Overview, layer: number, unit: number): string {
  if (layer === 0) return inputs[unit].label;
  if (layer + 1 !== shape?.length) return `unit ${layer}.${unit + 1}`;
  const classes = classesOf(target);
  return classes ? `the output for ${classes[unit]}` : "the output";
}
