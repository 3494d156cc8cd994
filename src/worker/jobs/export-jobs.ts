import type { Setup } from "../../experiment/schema";
import { download } from "../../export/download";
import { type ExportKind, exportFiles } from "../../export/files";
import type { ExportSource } from "../../export/source";
import { asPart, type Work } from "../../math/work";
import type { Context, RunRef, Workspace } from "../workspace";

export interface SourceParams extends Omit<ExportSource, "dataset" | "task" | "runs"> {
  setup: Setup;
  runs: (RunRef & { name: string })[];
}

/** Trains the runs that are not paused, as far as they are wanted. */
export function* sourceFor(
  workspace: Workspace,
  { setup, runs, ...options }: SourceParams,
): Work<ExportSource> {
  const cache = yield* workspace.cacheFor(setup);
  const traces: ExportSource["runs"] = [];
  for (const [k, run] of runs.entries()) {
    const trace = yield* cache.trace(run);
    if (!run.paused)
      yield* asPart(trace.train(options.epoch ?? trace.total), k / runs.length, (k + 1) / runs.length);
    traces.push({ id: run.id, name: run.name, trace });
  }
  return { dataset: workspace.dataset, task: cache.task, runs: traces, ...options };
}

export function* exported(
  { workspace }: Context<File>,
  { kind, ...params }: SourceParams & { kind: ExportKind },
): Work<File> {
  return yield* download(kind, yield* exportFiles(kind, yield* sourceFor(workspace, params)));
}
