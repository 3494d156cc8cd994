import { addScaled, difference, dot } from "../../math/vector";
import type { Work } from "../../math/work";
import { OPTIMIZERS, parametersOf } from "../optimizers";
import type { AnyTrace } from "../trace";

/** An update taken apart. Each but `from` is a change of the weights. */
export interface Arrows {
  from: Float64Array;
  step: Float64Array;
  /** The step that the run would take on level ground; null for one that would stand still there. */
  velocity: Float64Array | null;
  /** Against the batch's gradient. With `addsUp` it is the rest of the step, and otherwise only as long as the step. */
  downhill: Float64Array;
  addsUp: boolean;
}

/** The update that follows `epoch`, which may have a fraction. Null where the run makes none. */
export function* arrowsAt(trace: AnyTrace, epoch: number): Work<Arrows | null> {
  if (epoch >= trace.epoch) return null;
  const descent = yield* trace.replayTo(epoch);
  const optimizer = OPTIMIZERS[trace.run.optimizer];
  const before = descent.describe();
  const from = before.weights.slice();
  const coasting = {
    weights: new Float64Array(from.length),
    gradient: new Float64Array(from.length),
    memory: before.memory.map((vector) => vector.slice()),
    rate: before.rate,
    count: before.count + 1,
  };
  optimizer.update(coasting, parametersOf(trace.run));
  descent.step();
  const { weights, gradient } = descent.describe();
  const step = difference(weights, from);
  const addsUp = !optimizer.traits.adaptive;
  const rate = Math.sqrt(dot(step, step) / dot(gradient, gradient)) || 0;
  return {
    from,
    step,
    velocity: coasting.weights.some(Boolean) ? coasting.weights : null,
    downhill: addsUp
      ? difference(step, coasting.weights)
      : addScaled(new Float64Array(from.length), -rate, gradient),
    addsUp,
  };
}
