import { completeRuns } from "../experiment/default-runs";
import { runName } from "../experiment/names";
import { type Run, requestOf, type Settings } from "../experiment/schema";
import { finish } from "../math/work";
import { diagnose } from "../training/diagnosis/diagnose";
import { sentenceOf, wordDiagnosis } from "../training/diagnosis/wording";
import { type AnyTask, isSurface } from "../training/task";
import { type AnyTrace, Trace } from "../training/trace";
import { tune } from "../training/tune";

export function trainRuns<Of extends AnyTask>(
  task: Of,
  given: Settings["runs"],
): { id: number; name: string; run: Run; trace: Trace<Of> }[] {
  const runs = completeRuns(given, task.scales);
  return runs.map((run) => {
    const trace = new Trace(task, finish(tune(task, requestOf(run))));
    finish(trace.train());
    return { id: run.id, name: runName(run, { runs, surface: isSurface(task) }), run, trace };
  });
}

export const describeRun = (name: string, trace: AnyTrace): object => ({
  name,
  status: trace.status,
  diagnosis: sentenceOf(wordDiagnosis(finish(diagnose(trace)))),
  stages: trace.run.stages,
  loss: Array.from(trace.losses).filter(Number.isFinite),
});
