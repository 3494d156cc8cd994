import { create } from "zustand";
import {
  adaptRun,
  changeRun,
  changeSetup,
  type SetupChange,
  type TaskOutline,
} from "../../experiment/adapt-runs";
import { completeRuns } from "../../experiment/default-runs";
import { changeProblem } from "../../experiment/edit-problem";
import { DEFAULT_POSITION } from "../../experiment/project";
import { isSame } from "../../experiment/same";
import { openingProject } from "../../experiment/samples";
import { DEFAULTS, type Experiment, type Run, type Setup, setupOf } from "../../experiment/schema";
import type { ProblemSettings } from "../../problem/problem";
import type { ModelSettings } from "../../training/models/model";
import type { ObjectiveChange } from "../../training/objectives/objective";
import type { RunRequest } from "../../training/run-settings";
import { Latest } from "../latest";
import type { Messages } from "../messages";
import { outlineOf, withTunedPenalties } from "../project/outline";
import type { ProjectOwner } from "../project/owner";
import type { Subscriptions } from "../results/subscriptions";

export interface SetupEdit {
  setup(before: Setup): Setup;
  /** Whatever else changes in the same step, given the runs as adapted. Null calls the edit off. */
  rest?(runs: Run[], task: TaskOutline | null): Partial<Experiment> | null;
  /** Told afterwards, with an offer to undo. */
  notice?: string;
}

/**
 * A kind of model that cannot be trained is refused. Other changes may pass through a problem that cannot, as when
 * every feature is turned off.
 */
const kindOf = ({ model, problem }: Setup): unknown[] => [
  model,
  problem.degree,
  problem.positive === null,
  problem.classes,
];

const ratesOf = ({ stages }: Run): unknown[] => stages.map(({ rate }) => rate);

/** The one queue for changes of problem, objective and model. Each waits until the runs can change with it. */
export class ProblemEdits {
  /** Where the queue is heading; null while it is empty. The editor shows it, so that further edits build on it. */
  readonly usePendingSetup = create<{ setup: Setup | null }>(() => ({ setup: null }));
  private queue: (SetupEdit & { drag: symbol | null })[] = [];
  private working: Promise<void> | null = null;
  private readonly asking = new Latest();

  constructor(
    private readonly owner: ProjectOwner,
    private readonly results: Subscriptions,
    private readonly messages: Messages,
  ) {}

  readonly editProblem = (change: Partial<ProblemSettings>, model?: ModelSettings): Promise<void> => {
    const { editions, at } = this.owner.useProject.getState().history;
    const earlier = editions
      .slice(0, at + 1)
      .filter(({ experiment }) => isSame(experiment.read, editions[at].experiment.read))
      .map(({ experiment }) => experiment.problem);
    return this.enqueue({
      setup: (before) =>
        changeSetup({ ...before, problem: changeProblem(before.problem, change, earlier) }, { model }),
    });
  };

  readonly editObjective = (objective: ObjectiveChange): Promise<void> =>
    this.enqueue({ setup: (before) => changeSetup(before, { objective }) });

  /** Follows a piece of advice. Its `run` part is for the run with this id. */
  readonly applyChange = (
    change: SetupChange & { run?: Partial<RunRequest> },
    id: number | null,
    notice: string,
  ): Promise<void> =>
    this.enqueue({
      setup: (before) => changeSetup(before, change),
      rest: (runs, task) => ({
        runs: runs.map((run) =>
          run.id === id ? changeRun(run, change.run ?? {}, task?.scales, "suggested") : run,
        ),
      }),
      notice,
    });

  /** Goes back to the settings that the data opens with. */
  readonly resetSettings = async (): Promise<void> => {
    const { source, data } = this.owner.useProject.getState();
    const notice = "Back to the starting settings.";
    if (source.kind !== "files") {
      const { experiment } = openingProject(source.id);
      await this.enqueue({
        setup: () => setupOf(experiment),
        rest: () => ({ runs: experiment.runs, threshold: undefined, submission: undefined }),
        notice,
      });
      return this.owner.useView.setState(DEFAULT_POSITION);
    }
    const problem = await this.messages
      .whileShowing(
        "Choosing a problem",
        async () => (await data?.engine.job("proposal", DEFAULTS.problem))?.problem,
      )
      .catch((error) => this.messages.reportError("problem", error));
    if (!problem || this.owner.useProject.getState().data !== data) return;
    await this.enqueue({
      setup: () => ({ problem, objective: DEFAULTS.objective, model: DEFAULTS.model }),
      rest: (runs, task) => ({
        runs: task ? completeRuns(undefined, task.scales) : runs,
        threshold: undefined,
        submission: undefined,
      }),
      notice,
    });
    this.owner.useView.setState(DEFAULT_POSITION);
  };

  /** Tells of a change that the user did not make by hand, and offers to take it back until the next one. */
  readonly offerUndo = (text: string): void => {
    const { useProject } = this.owner;
    this.messages.notify({
      topic: "undo",
      tone: "info",
      text,
      brief: true,
      action: { label: "Undo", run: this.undo },
    });
    const stop = useProject.subscribe((now, before) => {
      if (now.revision === before.revision) return;
      stop();
      this.messages.dismiss("undo");
    });
  };

  /** While an edit is under way, that is the one to take back. */
  readonly undo = async (): Promise<void> => (this.queue.length > 0 ? this.callOff() : this.owner.undo());

  private callOff(): void {
    this.queue = [];
    this.asking.cancel();
    this.showPending();
  }

  /** Resolves once the queue is empty. */
  enqueue(edit: SetupEdit): Promise<void> {
    const { drag } = this.owner.useProject.getState();
    this.messages.dismiss("problem");
    // A setup that is only passed through is not worth waiting for, unless a drag should show it.
    if (!drag && !edit.rest && this.queue.every(({ rest }) => !rest)) this.asking.cancel();
    this.queue.push({ ...edit, drag });
    this.showPending();
    this.working ??= this.work();
    return this.working;
  }

  private showPending(): void {
    const shown = setupOf(this.owner.edition.experiment);
    const setup =
      this.queue.length > 0 ? this.queue.reduce((before, edit) => edit.setup(before), shown) : null;
    this.usePendingSetup.setState({ setup });
  }

  private async work(): Promise<void> {
    try {
      while (this.queue.length > 0) await this.makeNext();
    } finally {
      this.working = null;
      this.callOff();
    }
  }

  private async makeNext(): Promise<void> {
    // Plain changes that follow each other are made as one.
    const end = this.queue.findIndex(({ rest }) => rest);
    const edits = this.queue.slice(0, end < 0 ? undefined : Math.max(1, end));
    const { data, experiment } = this.owner.useProject.getState();
    const from = setupOf(experiment);
    const wanted = edits.reduce((before, edit) => edit.setup(before), from);
    const signal = this.asking.begin();
    const { task: before } = await this.outline(from, signal);
    const setup = wanted.objective.tuned && !isSame(wanted, from) ? await this.tuned(wanted, signal) : wanted;
    const { task: after, error } = await this.outline(setup, signal);
    const now = this.owner.useProject.getState();
    // Other work, or a lesson's next step, may have taken away what the queue was built on.
    if (now.data !== data || data?.engine.isClosed || !isSame(setupOf(now.experiment), from)) this.callOff();
    if (signal.aborted) return;
    this.queue.splice(0, edits.length);
    if (before && error && !isSame(kindOf(from), kindOf(setup))) this.messages.reportError("problem", error);
    else this.commit(edits[edits.length - 1], setup, experiment.runs, before, after);
    this.showPending();
  }

  private commit(
    { rest, notice, drag }: (typeof this.queue)[number],
    setup: Setup,
    earlier: Run[],
    before: TaskOutline | null,
    after: TaskOutline | null,
  ): void {
    const { experiment, pins, revision } = this.owner.useProject.getState();
    const adapted = (run: Run): Run => {
      const next = adaptRun(run, before, after);
      // A rate that was set while the change was under way was meant for the new task.
      const isNew = earlier.some((was) => was.id === run.id && !isSame(ratesOf(was), ratesOf(run)));
      if (!isNew || run.suggested.includes("rate")) return next;
      return { ...next, stages: next.stages.map(({ epochs }, k) => ({ ...run.stages[k], epochs })) };
    };
    const runs = isSame(setup, setupOf(experiment)) ? experiment.runs : experiment.runs.map(adapted);
    const others = rest ? rest(runs, after) : { runs };
    if (!others) return;
    this.owner.edit({ ...setup, ...others }, pins, drag);
    const isCarried = runs.some(
      (run, k) => !run.suggested.includes("rate") && !isSame(ratesOf(run), ratesOf(experiment.runs[k])),
    );
    const text = notice ?? (isCarried && "The rates that you set were changed in proportion.");
    if (text && this.owner.useProject.getState().revision !== revision) this.offerUndo(text);
  }

  private tuned(setup: Setup, signal: AbortSignal): Promise<Setup> {
    const { data } = this.owner.useProject.getState();
    return this.messages.whileShowing(
      "Tuning the penalty",
      (onProgress) => withTunedPenalties(data?.engine, setup, onProgress, signal),
      () => this.callOff(),
    );
  }

  private async outline(setup: Setup, signal: AbortSignal): ReturnType<typeof outlineOf> {
    const shown = this.results.latest("outline");
    if (shown && isSame(shown.setup, setup)) return { task: shown };
    if (signal.aborted) return { task: null };
    const { data } = this.owner.useProject.getState();
    return this.messages.whileShowing(
      "Preparing the problem",
      (onProgress) => outlineOf(data?.engine, setup, onProgress, signal),
      () => this.callOff(),
    );
  }
}
