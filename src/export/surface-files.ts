import { InputError } from "../data/input-error";
import type { Work } from "../math/work";
import type { SurfaceTask } from "../training/surfaces/surface-task";
import { type Cell, csvFile, type Grid } from "./csv";
import type { ExportKind } from "./files";
import { finishOf, lossesGrid, ratesText, verdictOf } from "./results";
import { outcomesOf, type RunsSource } from "./source";
import type { StreamedFile } from "./streamed-file";
import { surfaceScript } from "./surface-script";

export const SURFACE_KINDS: ExportKind[] = ["losses", "runs", "script"];

export function* surfaceFiles(kind: ExportKind, source: RunsSource<SurfaceTask>): Work<StreamedFile[]> {
  if (kind === "losses") return [csvFile(kind, lossesGrid(source.task, yield* outcomesOf(source)))];
  if (kind === "runs") return [csvFile(kind, yield* runsGrid(source))];
  if (kind !== "script") throw new InputError(`A surface has no ${kind}.`);
  if (source.runs.length === 0) throw new InputError("There is no run to export. Add one.");
  return [surfaceScript(source.runs[0].trace)];
}

const HEADER = [
  "run",
  "status",
  "optimizer",
  "rate",
  "epochs",
  "loss",
  "x",
  "y",
  "verdict",
  "description",
  "finish line epoch",
];

/** The Runs table, with where each run stands in place of its scores. */
function* runsGrid(source: RunsSource<SurfaceTask>): Work<Grid> {
  const rows: Cell[][] = [];
  for (const outcome of yield* outcomesOf(source)) {
    const { name, status, epoch, weights, trace } = outcome;
    const place = [weights && trace.losses[epoch], weights?.[0], weights?.[1]];
    const [arrival] = yield* finishOf(outcome);
    rows.push([
      name,
      status,
      trace.run.optimizer,
      ratesText(trace.run.stages),
      epoch,
      ...place,
      yield* verdictOf(outcome),
      null,
      arrival,
    ]);
  }
  for (const { label, loss, status, description } of source.pins ?? [])
    rows.push([label, "pinned", null, null, null, loss, null, null, status, description, null]);
  return { header: HEADER, height: rows.length, row: (k) => rows[k] };
}
