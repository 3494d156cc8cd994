import { changeRun } from "../../experiment/adapt-runs";
import { trainAlike } from "../../experiment/edit-runs";
import { MAX_PINS } from "../../experiment/limits";
import { runName } from "../../experiment/names";
import type { Pin } from "../../experiment/project";
import { isSame } from "../../experiment/same";
import { isTuning, type Run, requestOf, setupOf } from "../../experiment/schema";
import { MAX_NAME } from "../../experiment/training-schema";
import { unlike } from "../../experiment/unlike";
import type { SetScores } from "../../problem/model";
import { scaledStage, stagesUpTo } from "../../training/schedule";
import type { Overview } from "../../worker/jobs/problem-jobs";
import type { Messages } from "../messages";
import type { ProjectOwner } from "../project/owner";
import { optimumStatus, statusOf } from "../results/status";
import type { Subscriptions } from "../results/subscriptions";
import type { ProblemEdits } from "./problem";
import type { RunEdits } from "./runs";

export const canPin = (loss: number, scores: SetScores): boolean =>
  [loss, ...Object.values(scores).flatMap((set) => [set?.rmse ?? 0, set?.r2 ?? 0, set?.logLoss ?? 0])].every(
    Number.isFinite,
  );

/** What a pin is a result of. */
const subjectOf = ({ setup, run, isOfEarlierReading, scores }: Pin): unknown[] => [
  setup,
  run && requestOf(run),
  isOfEarlierReading,
  scores,
];

/** A run but for the size of its rates. */
const planOf = (run: Run): unknown[] => [
  requestOf({ ...run, tunedRate: undefined, stages: run.stages.map((stage) => scaledStage(stage, () => 0)) }),
  run.suggested.includes("rate"),
];

export class PinEdits {
  constructor(
    private readonly owner: ProjectOwner,
    private readonly results: Subscriptions,
    private readonly messages: Messages,
    private readonly problemEdits: ProblemEdits,
    private readonly runEdits: RunEdits,
  ) {}

  /** Pins a run as the table shows it: up to the cursor, with the rates that tuning found. */
  readonly pinRun = (id: number): void => {
    const { experiment } = this.owner.edition;
    const whole = experiment.runs.find((run) => run.id === id);
    const [curve, snapshot] = [this.results.settled("curve", id), this.results.settled("snapshot", id)];
    if (!whole || !curve || !snapshot) return;
    const { epoch, loss, scores } = snapshot;
    if (!Number.isInteger(epoch)) {
      const text = "This run is in the middle of an epoch. Move the timeline to the end of one to pin it.";
      this.messages.notify({ topic: "pins", tone: "error", text, brief: true });
      return;
    }
    const stages = epoch > 0 ? stagesUpTo(curve.stages, epoch) : [{ ...curve.stages[0], epochs: 0 }];
    const run = epoch === curve.total ? whole : changeRun(whole, { stages }, undefined);
    this.add({
      label: runName(whole, experiment),
      run,
      status: statusOf(curve, snapshot, true),
      loss,
      scores,
    });
  };

  readonly pinOptimum = (): void => {
    const optimum = this.results.settled("overview")?.optimum;
    if (optimum) this.pinSolution(optimum, optimum.label);
  };

  /** Pins the exact solution of the problem on screen. */
  pinSolution(optimum: Overview["optimum"], label: string): void {
    this.add({
      label,
      run: null,
      status: optimumStatus(optimum),
      loss: optimum.loss,
      scores: optimum.scores,
    });
  }

  readonly renamePin = (pin: Pin, name: string): void => {
    const label = this.freeLabel(name || pin.label, pin);
    this.setPins((pins) => pins.map((other) => (other === pin ? { ...pin, label } : other)));
  };

  readonly unpin = (pin: Pin): void => this.setPins((pins) => pins.filter((other) => other !== pin));

  /** Brings back a pin's problem, and its run beside the others unless it is one of them. */
  readonly restorePin = ({ setup, run, label }: Pin): Promise<void> => {
    const { useView } = this.owner;
    return this.problemEdits.enqueue({
      setup: () => setupOf(setup),
      rest: (runs) => {
        useView.setState({ cursor: null, playing: false });
        if (!run) return { runs };
        // Rates that this very edit has adapted give way to those that the run really had here.
        const before = this.owner.edition.experiment.runs;
        const isAdapted = (other: Run, k: number): boolean =>
          isTuning(other) || !trainAlike(other, before[k]);
        const twin =
          runs.find((other) => trainAlike(other, run)) ??
          runs.find((other, k) => isAdapted(other, k) && isSame(planOf(other), planOf(run)));
        if (twin) useView.setState({ selected: twin.id });
        const restored = twin
          ? runs.map((other) =>
              other === twin ? { ...run, id: twin.id, name: twin.name, hidden: false } : other,
            )
          : this.runEdits.withRun(runs, run);
        return restored && { runs: restored };
      },
      notice: `Restored “${label}”.`,
    });
  };

  /** A result is pinned once, however often it is asked for. */
  private add({ label, ...result }: Omit<Pin, "setup" | "isOfEarlierReading">): void {
    const { experiment, pins } = this.owner.edition;
    const pin = {
      ...result,
      label: this.freeLabel(label),
      setup: setupOf(experiment),
      threshold: experiment.threshold,
      isOfEarlierReading: false,
    };
    if (pins.some((other) => isSame(subjectOf(other), subjectOf(pin)))) return;
    const text = `At most ${MAX_PINS} results can be pinned. Remove one first.`;
    if (pins.length < MAX_PINS) this.setPins(() => [...pins, pin]);
    else this.messages.notify({ topic: "pins", tone: "error", text, brief: true });
  }

  private setPins(change: (pins: Pin[]) => Pin[]): void {
    this.owner.edit({}, change(this.owner.edition.pins));
  }

  private freeLabel(wanted: string, own?: Pin): string {
    const taken = this.owner.edition.pins.filter((pin) => pin !== own).map(({ label }) => label);
    return unlike(wanted, taken, MAX_NAME);
  }
}
