import { changeRun } from "../../experiment/adapt-runs";
import { suitedRun } from "../../experiment/default-runs";
import { freeId, splitAt } from "../../experiment/edit-runs";
import { MAX_RUNS } from "../../experiment/limits";
import { runName } from "../../experiment/names";
import { isSame } from "../../experiment/same";
import { isTuning, type Run, requestOf, setupOf } from "../../experiment/schema";
import { MAX_NAME, MAX_STAGES } from "../../experiment/training-schema";
import { unlike } from "../../experiment/unlike";
import { formatCount } from "../../math/format";
import { OPTIMIZER_NAMES } from "../../training/optimizers";
import { MAX_EPOCHS, totalEpochs } from "../../training/run-settings";
import type { AnyScales } from "../../training/scales";
import { stageAfter, withStage, withTunedRate } from "../../training/schedule";
import { suitedRate } from "../../training/suited-rate";
import type { Messages } from "../messages";
import type { ProjectOwner } from "../project/owner";
import { stepsPerEpochOf } from "../results/steps";
import type { Subscriptions } from "../results/subscriptions";
import type { ProblemEdits } from "./problem";

type Rate = Run["stages"][number]["rate"];

/** Tuned rates are fixed as they are, or the past would change. Null while they are still being looked for. */
const split = (run: Run, epoch: number): ReturnType<typeof splitAt> =>
  isTuning(run) ? null : splitAt(withTunedRate(requestOf(run).stages, NaN), epoch);

export function whyNoFork(run: Run, epoch: number): string | null {
  if (split(run, epoch)) return null;
  return isTuning(run)
    ? "Its rate is still being tuned."
    : `A run has at most ${MAX_STAGES} stages and ${formatCount(MAX_EPOCHS)} epochs.`;
}

/** What the controls of a run do. The task stays as it is. */
export class RunEdits {
  constructor(
    private readonly owner: ProjectOwner,
    private readonly results: Subscriptions,
    private readonly messages: Messages,
    private readonly problemEdits: ProblemEdits,
  ) {}

  private get runs(): Run[] {
    return this.owner.edition.experiment.runs;
  }

  private get scales(): AnyScales | undefined {
    return this.results.latest("outline")?.scales;
  }

  readonly editRuns = (ids: number[], change: (run: Run) => Partial<Run>): void =>
    this.owner.edit({
      runs: this.runs.map((run) => (ids.includes(run.id) ? changeRun(run, change(run), this.scales) : run)),
    });

  readonly editRun = (id: number, change: Partial<Run>): void => this.editRuns([id], () => change);

  /** Changes how a run steps, which a suggested rate follows. */
  readonly changeMethod = (
    id: number,
    change: Partial<Pick<Run, "optimizer" | "parameters" | "batch">>,
  ): void =>
    this.withScales((runs, scales) =>
      runs.map((run) => (run.id === id ? changeRun(run, change, scales) : run)),
    );

  /** The stage that a run's slider moves: the one that the cursor, or else the paused run, is about to enter. */
  readonly activeStage = (run: Run, cursor: number | null): number =>
    stageAfter(
      run.stages,
      cursor === null ? (this.pausedAt(run.id) ?? Infinity) : Math.floor(cursor / this.stepsPerEpoch(run)),
    ).index;

  /** What the slider does. A paused run keeps the epochs that it has trained, and goes on at the new rate. */
  readonly setRate = (id: number, rate: Rate): void =>
    this.editRuns([id], (run) => {
      const { cursor } = this.owner.useView.getState();
      const epoch = cursor === null ? this.pausedAt(id) : null;
      const { stages, index } = (epoch && split(run, epoch)) || {
        stages: run.stages,
        index: this.activeStage(run, cursor),
      };
      return { stages: withStage<Rate>(stages, index, { rate }) };
    });

  /** Gives up a search for the best rate, for the rate that it was to replace; or else for a suggested one. */
  readonly stopTuning = (id: number): void =>
    this.withScales((runs, scales) =>
      runs.map((run) => {
        if (run.id !== id) return run;
        const suited = suitedRate(run, scales);
        const rate = run.rateBeforeTuning ?? suited;
        const origin = rate === suited && run.stages.length === 1 ? "suggested" : "chosen";
        return changeRun(run, { stages: withTunedRate(run.stages, rate) }, scales, origin);
      }),
    );

  /** Adds an optimizer that is not in the race yet, for as long as the first run trains. */
  readonly addRun = (): void =>
    this.withScales((runs, scales) => {
      const optimizer = OPTIMIZER_NAMES.find((name) => runs.every((run) => run.optimizer !== name)) ?? "gd";
      const run = { ...suitedRun(optimizer, scales), id: 0 };
      // On a surface, no start is natural: a fair race is from where the others set out.
      const start = "surface" in scales && runs.length > 0 && { init: runs[0].init };
      const epochs = totalEpochs((runs[0] ?? run).stages);
      return (
        this.withRun(
          runs,
          changeRun(run, { ...start, stages: withStage(run.stages, 0, { epochs }) }, scales),
        ) ?? runs
      );
    });

  readonly duplicateRun = (id: number): void => {
    const run = this.runs.find((each) => each.id === id);
    if (run) this.append({ ...run, name: run.name && `${run.name.slice(0, MAX_NAME - 5)} copy` });
  };

  readonly removeRun = (id: number): void =>
    this.owner.edit({ runs: this.runs.filter((run) => run.id !== id) });

  readonly togglePause = (id: number): void =>
    this.owner.useView.setState(({ paused }) => ({
      selected: id,
      paused: paused.includes(id) ? paused.filter((other) => other !== id) : [...paused, id],
    }));

  readonly continueFrom = (run: Run, epoch: number): void =>
    this.fork(run, epoch, (stages) => this.editRun(run.id, { stages }));

  readonly branchFrom = (run: Run, epoch: number): void => {
    const name = `${runName(run, this.owner.edition.experiment).slice(0, MAX_NAME - 7)} branch`;
    this.fork(run, epoch, (stages) => this.append(changeRun(run, { stages, name }, this.scales)));
  };

  /** The runs with one more, which becomes the selected one. Null, with a notice, if there is no room. */
  withRun(runs: Run[], run: Run): Run[] | null {
    const id = freeId(runs);
    if (id === undefined) {
      const text = `There can be ${MAX_RUNS} runs at most. Remove one first.`;
      this.messages.notify({ topic: "runs", tone: "error", text, brief: true });
      return null;
    }
    const { surface } = this.owner.edition.experiment;
    const names = runs.map((other) => runName(other, { runs, surface }));
    this.owner.useView.setState({ selected: id });
    return [...runs, { ...run, id, hidden: false, name: run.name && unlike(run.name, names, MAX_NAME) }];
  }

  /** For an edit that suggests a rate. It is made at once, unless the scales at hand are still another task's. */
  private withScales(change: (runs: Run[], scales: AnyScales) => Run[]): void {
    const shown = this.results.latest("outline");
    if (shown && isSame(shown.setup, setupOf(this.owner.edition.experiment)))
      this.owner.edit({ runs: change(this.runs, shown.scales) });
    else
      void this.problemEdits.enqueue({
        setup: (setup) => setup,
        rest(runs, task) {
          const scales = (task ?? shown)?.scales;
          return scales ? { runs: change(runs, scales) } : null;
        },
      });
  }

  private stepsPerEpoch(run: Run): number {
    return stepsPerEpochOf(run, this.owner.useView.getState(), this.results);
  }

  private append(run: Run): void {
    const runs = this.withRun(this.runs, run);
    if (runs) this.owner.edit({ runs });
  }

  /** Where a paused run stands; null unless it is paused. */
  private pausedAt(id: number): number | null {
    return this.owner.useView.getState().paused.includes(id)
      ? (this.results.latest("curve", id)?.epoch ?? 0)
      : null;
  }

  /** Gives the run a stage from `epoch` on, and moves the cursor so that the run's slider is that stage's. */
  private fork(run: Run, epoch: number, use: (stages: Run["stages"]) => void): void {
    const forked = split(run, epoch);
    if (!forked) return;
    const { stages, index } = forked;
    use(stages);
    const isAtEnd = index === stages.length - 1 || this.pausedAt(run.id) === epoch;
    const cursor = isAtEnd ? null : totalEpochs(stages.slice(0, index + 1)) * this.stepsPerEpoch(run) - 1;
    this.owner.useView.setState({ cursor, playing: false });
  }
}
