import type { Work } from "../../math/work";
import type { Remedy } from "../../training/diagnosis/remedy";
import { remedyOnSurface } from "../../training/surfaces/remedies";
import type { SurfaceTask } from "../../training/surfaces/surface-task";
import { Trace } from "../../training/trace";
import { tune } from "../../training/tune";
import { changeRun } from "../adapt-runs";
import { type Run, requestOf } from "../schema";

/** Each change is made just as a click would make it. Only the run can change, never the surface. */
export function* surfaceRemedyFor(run: Run, trace: Trace<SurfaceTask>): Work<Remedy | null> {
  const { task } = trace;
  yield* trace.train();
  return yield* remedyOnSurface(trace, function* (change) {
    const changed = changeRun(run, change.run ?? {}, task.scales, "suggested");
    const after = new Trace(task, yield* tune(task, requestOf(changed)), trace);
    yield* after.train();
    return after;
  });
}
