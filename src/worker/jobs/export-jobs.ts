import type { Setup } from "../../experiment/schema";
import { download } from "../../export/download";
import { type ExportKind, exportFiles } from "../../export/files";
import type { ExportSource } from "../../export/source";
import type { Work } from "../../math/work";
import type { Context, RunRef } from "../workspace";

interface ExportParams extends Pick<ExportSource, "epoch" | "pins" | "threshold" | "outlookSteps"> {
  kind: ExportKind;
  setup: Setup;
  runs: (RunRef & { name: string })[];
}

export function* exported(
  { workspace }: Context<File>,
  { kind, setup, runs, ...options }: ExportParams,
): Work<File> {
  const cache = yield* workspace.cacheFor(setup);
  const traces: ExportSource["runs"] = [];
  for (const run of runs) {
    const trace = yield* cache.trace(run);
    if (!run.paused) yield* trace.train(options.epoch ?? trace.total);
    traces.push({ name: run.name, trace });
  }
  const { task } = cache;
  const files = yield* exportFiles(kind, {
    dataset: workspace.dataset,
    task,
    runs: traces,
    ...options,
  });
  return yield* download(kind, files);
}
