import type { Setup } from "../../experiment/schema";
import { download } from "../../export/download";
import { type ExportKind, exportFiles } from "../../export/files";
import type { ExportSource, RunsSource } from "../../export/source";
import { surfaceFiles } from "../../export/surface-files";
import { asPart, type Work } from "../../math/work";
import type { AnyTask } from "../../training/task";
import type { Context, RunRef, TaskCache, Workspace } from "../workspace";

export interface SourceParams extends Omit<ExportSource, "dataset" | "task" | "runs"> {
  setup: Setup;
  runs: (RunRef & { name: string })[];
}

/** Trains the runs that are not paused, as far as they are wanted. */
function* trained<Of extends AnyTask>(
  cache: TaskCache<Of>,
  { setup, runs, ...options }: SourceParams,
): Work<RunsSource<Of>> {
  const traces: RunsSource<Of>["runs"] = [];
  for (const [k, run] of runs.entries()) {
    const trace = yield* cache.trace(run);
    if (!run.paused)
      yield* asPart(trace.train(options.epoch ?? trace.total), k / runs.length, (k + 1) / runs.length);
    traces.push({ id: run.id, name: run.name, trace });
  }
  return { task: cache.task, runs: traces, ...options };
}

export function* sourceFor(workspace: Workspace, params: SourceParams): Work<ExportSource> {
  return { ...(yield* trained(yield* workspace.cacheFor(params.setup), params)), dataset: workspace.dataset };
}

export function* exported(
  { workspace }: Context<File>,
  { kind, ...params }: SourceParams & { kind: ExportKind },
): Work<File> {
  const { surface } = params.setup;
  const files = surface
    ? surfaceFiles(kind, yield* trained(yield* workspace.surfaceCache(surface), params))
    : exportFiles(kind, yield* sourceFor(workspace, params));
  return yield* download(kind, yield* files);
}
