import { roundDown } from "../../math/format";
import type { Work } from "../../math/work";
import type { Diagnosis } from "../diagnosis/diagnosis";
import type { Change, Remedy } from "../diagnosis/remedy";
import { MAX_EPOCHS } from "../run-settings";
import { highestRate, scaledStage, withStage } from "../schedule";
import { suitedRate } from "../suited-rate";
import type { Trace } from "../trace";
import { diagnoseOnSurface } from "./diagnose";
import { roundedIn, sidesOf } from "./frame";
import type { SurfaceTask } from "./surface-task";

type Run = Trace<SurfaceTask>;

const FAILURES: Diagnosis["kind"][] = ["diverged", "undefined", "bottomless"];

/** The first change that, when tried, ends in a lower minimum; or failing that, the first that gets clear and lower. */
export function* remedyOnSurface(trace: Run, train: (change: Change) => Work<Run>): Work<Remedy | null> {
  const { kind } = yield* diagnoseOnSurface(trace);
  const { floor, tolerance } = trace.task;
  const isBalanced = kind === "saddle" || kind === "peak";
  const toBeat = FAILURES.includes(kind) ? Infinity : trace.losses[trace.epoch] - tolerance;
  let secondBest: Remedy | null = null;
  for (const remedy of candidates(trace, kind)) {
    const after = yield* train(remedy.change);
    const ending = (yield* diagnoseOnSurface(after)).kind;
    const height = after.losses[after.epoch];
    if (!(height < toBeat)) continue;
    if (ending === "lowest" || ending === "local-minimum") return remedy;
    // Falling faster is no gain, but getting off a saddle is, wherever that leads.
    const isGain = isBalanced || height >= floor.height - tolerance;
    if (isGain && (ending === "descending" || ending === "bottomless")) secondBest ??= remedy;
  }
  return secondBest;
}

/** What might help, the smallest change first. */
function candidates(trace: Run, kind: Diagnosis["kind"]): Remedy[] {
  const { task, run, total } = trace;
  const { frame, scales } = task;
  const rate = highestRate(run.stages);
  const atRate = (wanted: number): Remedy => {
    const to = roundDown(wanted, 1);
    const stages = run.stages.map((stage) => scaledStage(stage, (its) => (rate ? to * (its / rate) : to)));
    return { kind: "rate", value: to, change: { run: { stages } } };
  };
  const startAt = (point: number[]): Remedy => {
    const at = roundedIn(frame, point, 0.01);
    return { kind: "start", change: { run: { init: at } } };
  };
  const start = trace.weightsOf(trace.marks[0]);
  const moved = (across: number, up: number): Remedy =>
    startAt([across, up].map((share, axis) => start[axis] + share * sidesOf(frame)[axis]));
  const towardsTheFloor = [0.25, 0.5, 0.75].map((share) =>
    startAt(task.floor.at.map((value, axis) => start[axis] + share * (value - start[axis]))),
  );
  const momentum: Remedy[] =
    run.optimizer === "gd" ? [{ kind: "momentum", change: { run: { optimizer: "momentum" } } }] : [];
  const adamRate = suitedRate({ ...run, optimizer: "adam" }, scales);
  const adam: Remedy = {
    kind: "adam",
    change: { run: { optimizer: "adam", stages: [{ rate: adamRate, epochs: total }] } },
  };
  const last = run.stages.length - 1;
  const longer = [4 * total || 100, 19 * total]
    .filter((more) => more > 0 && total + more <= MAX_EPOCHS)
    .map(
      (more): Remedy => ({
        kind: "longer",
        value: total + more,
        change: { run: { stages: withStage(run.stages, last, { epochs: run.stages[last].epochs + more }) } },
      }),
    );
  const fading: Remedy = {
    kind: "decay",
    value: run.stages[last].epochs,
    change: { run: { stages: withStage(run.stages, last, { decay: { kind: "cosine", floor: 0 } }) } },
  };
  const suited = suitedRate(run, scales);
  const slower = [rate / 2, Math.min(suited, rate / 5), Math.min(suited, rate) / 50].map(atRate);
  const faster = [3 * rate || suited, ...(suited > 3 * rate ? [suited] : [])].map(atRate);
  const byKind: Partial<Record<Diagnosis["kind"], Remedy[]>> = {
    diverged: slower,
    bouncing: [...slower, fading],
    undefined: trace.epoch === 0 ? [startAt(scales.surface.start)] : [...slower, moved(0.02, 0.02)],
    untrained: longer,
    saddle: [moved(0, 0.02), moved(0.02, 0), moved(0, -0.02), moved(-0.02, 0), ...momentum, ...longer],
    peak: [moved(0.02, 0.02), ...momentum, ...longer],
    "local-minimum": [...momentum, ...faster, ...towardsTheFloor],
    plateau: [...(run.optimizer === "adam" ? [] : [adam]), ...faster, ...towardsTheFloor],
    descending: [...faster, ...momentum, ...longer],
  };
  return byKind[kind] ?? [];
}
