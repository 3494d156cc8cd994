import type { Dataset } from "../data/dataset";
import { MAX_PINS, MAX_RUNS } from "../experiment/limits";
import type { Setup } from "../experiment/schema";
import { fittedExactly } from "../export/source";
import { asPart, type Work } from "../math/work";
import type { ProblemSettings } from "../problem/problem";
import { createTask } from "../training/create-task";
import type { HeldOut } from "../training/diagnosis/held-out";
import { LINEAR } from "../training/models/model";
import type { Predictor } from "../training/predict";
import type { RunRequest } from "../training/run-settings";
import type { SurfaceSettings } from "../training/surfaces/frame";
import { type SurfaceTask, surfaceTask } from "../training/surfaces/surface-task";
import type { RateTrial } from "../training/sweep";
import { type AnyTask, type Prepared, prepare, type Task } from "../training/task";
import { Trace } from "../training/trace";
import { tune } from "../training/tune";
import { Memo } from "./memo";

/** A run as jobs name it: without its name or visibility, which change no number. */
export interface RunRef {
  id: number;
  request: RunRequest;
  paused: boolean;
}

export interface Weights {
  predictor: Predictor;
  weights: Float64Array;
}

/** A task with all that has been computed on it. Dropping it frees the lot. */
export class TaskCache<Of extends AnyTask = Task> {
  /** By run id, so that dragging one run never evicts another. */
  private readonly traces = Array.from({ length: MAX_RUNS }, () => new Memo<Trace<Of>>(2));
  /** A changed run keeps the epochs that it shares with its predecessor. */
  private readonly newest = new Map<number, Trace<Of>>();
  readonly trials = new Memo<RateTrial>(500);

  constructor(readonly task: Of) {}

  /** The run's trace, as far as it has been trained. */
  *trace({ id, request, paused }: RunRef): Work<Trace<Of>> {
    const { task, newest } = this;
    const trace = yield* this.traces[id].get(request, function* () {
      return new Trace(task, yield* tune(task, request), newest.get(id));
    });
    newest.set(id, trace);
    if (paused) yield* trace.train(trace.inherited);
    return trace;
  }

  /** The weights that a run has at an epoch, or at its end; with no run, the reference's. */
  *weightsOf(this: TaskCache, run: RunRef | null, epoch: number | null): Work<Weights> {
    const { task } = this;
    if (!run) return fittedExactly(task, "prediction");
    const trace = yield* this.trace(run);
    if (!run.paused) yield* trace.train(epoch ?? trace.total);
    return { predictor: task, weights: (yield* trace.replayTo(epoch ?? trace.total)).weights() };
  }
}

/** One dataset or none, and the latest work on it. */
export class Workspace {
  readonly pins = new Memo<HeldOut>(MAX_PINS);
  private readonly problems = new Memo<{ prepared: Prepared; caches: Memo<TaskCache> }>(1);

  private readonly surfaces = new Memo<TaskCache<SurfaceTask>>(2);

  constructor(private readonly data?: Dataset) {}

  get dataset(): Dataset {
    if (!this.data) throw new Error("No data is open.");
    return this.data;
  }

  /** For a job that needs no data. */
  anyCacheFor(setup: Setup): Work<TaskCache<AnyTask>> {
    return setup.surface ? this.surfaceCache(setup.surface) : this.cacheFor(setup);
  }

  surfaceCache(surface: SurfaceSettings): Work<TaskCache<SurfaceTask>> {
    return this.surfaces.get(surface, function* () {
      return new TaskCache(yield* surfaceTask(surface));
    });
  }

  *prepared(problem: ProblemSettings): Work<Prepared> {
    return (yield* this.entry(problem)).prepared;
  }

  *cacheFor({ problem, objective, model = LINEAR }: Setup): Work<TaskCache> {
    const { prepared, caches } = yield* asPart(this.entry(problem), 0, 0.8);
    const cache = caches.get([objective, model], function* () {
      return new TaskCache(yield* createTask(prepared, objective, model));
    });
    return yield* asPart(cache, 0.8, 1);
  }

  private entry(problem: ProblemSettings): Work<{ prepared: Prepared; caches: Memo<TaskCache> }> {
    const { dataset } = this;
    return this.problems.get(problem, function* () {
      return { prepared: yield* prepare(dataset, problem), caches: new Memo<TaskCache>(2) };
    });
  }
}

/** What a job works with. `preview` registers how to show its result so far, should it take a while. */
export interface Context<Result> {
  workspace: Workspace;
  preview(snapshot: () => Result): void;
}
