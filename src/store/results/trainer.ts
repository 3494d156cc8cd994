import { beginAlike, trainAlike } from "../../experiment/edit-runs";
import { MAX_RUNS } from "../../experiment/limits";
import { isSame } from "../../experiment/same";
import { type Experiment, isTuning, type Run, requestOf, setupOf } from "../../experiment/schema";
import { totalEpochs } from "../../training/run-settings";
import type { RunRef } from "../../worker/workspace";
import type { Messages } from "../messages";
import type { ProjectOwner } from "../project/owner";
import { stepsPerEpochOf } from "./steps";
import { resultIn, type Subscriptions } from "./subscriptions";

/** Keeps the worker on the current settings. It bypasses React, so a drag reaches the worker before any render. */
export class Trainer {
  private isQueued = false;

  constructor(
    private readonly owner: ProjectOwner,
    private readonly results: Subscriptions,
    private readonly messages: Messages,
  ) {
    // Results follow the data from one worker to the next.
    owner.useProject.subscribe(({ data, generation }, before) => {
      if (data && data !== before.data) results.connect(data.engine, generation === before.generation);
    });
  }

  start(): void {
    const { useProject, useView } = this.owner;
    useProject.subscribe((now, before) => {
      if (now.revision !== before.revision) this.refreshView(now.experiment, before.experiment);
      this.requestSoon();
    });
    useView.subscribe(() => this.requestSoon());
    this.results.useResults.subscribe((now, before) => {
      // It says how many updates an epoch has.
      if (resultIn(now, "outline") !== resultIn(before, "outline")) this.requestSoon();
      queueMicrotask(() => this.storeTunedRates());
    });
    this.requestSoon();
  }

  readonly refOf = (run: Run): RunRef => ({
    id: run.id,
    request: requestOf(run),
    paused: this.owner.useView.getState().paused.includes(run.id),
  });

  readonly stepsPerEpoch = (run: Run): number =>
    stepsPerEpochOf(run, this.owner.useView.getState(), this.results);

  /** Where the timeline puts a run, with a fraction in mid-epoch; null for its end. */
  readonly epochOf = (run: Run): number | null => {
    const { cursor } = this.owner.useView.getState();
    return cursor === null ? null : cursor / this.stepsPerEpoch(run);
  };

  /** The end of the timeline. */
  readonly lastStep = ({ runs }: Experiment = this.owner.edition.experiment): number =>
    Math.max(0, ...runs.map((run) => totalEpochs(run.stages) * this.stepsPerEpoch(run)));

  /** Whether the curves and the table are those of the settings as they now stand. */
  readonly isSettled = (): boolean => {
    const { isAnswered } = this.results;
    const { runs, surface } = this.owner.edition.experiment;
    return (
      isAnswered("outline") &&
      (surface !== undefined || isAnswered("overview")) &&
      isAnswered("best") &&
      runs.every(({ id }) => isAnswered("curve", id) && isAnswered("snapshot", id))
    );
  };

  /** Several stores may change together; waits until they all have. */
  private requestSoon(): void {
    if (this.isQueued) return;
    this.isQueued = true;
    queueMicrotask(() => {
      this.isQueued = false;
      this.request();
    });
  }

  /** Asks for all that the first screen shows. Whatever has not changed is not asked for again. */
  private request(): void {
    const { owner, results, refOf } = this;
    const { data, experiment, drag } = owner.useProject.getState();
    if (!data) return;
    const {
      zoom,
      display: { set, unit },
    } = owner.useView.getState();
    const setup = setupOf(experiment);
    const { threshold } = experiment;
    const isNewTask = results.subscribe("outline", setup);
    if (data.summary) results.subscribe("overview", { ...setup, threshold });
    results.subscribe("best", setup);
    const areNewExamples = data.summary && results.subscribe("examples", { problem: setup.problem, set });
    for (let id = 0; id < MAX_RUNS; id++) {
      const run = experiment.runs.find((each) => each.id === id);
      if (run) {
        results.subscribe("curve", { setup, run: refOf(run), zoom: zoom && { range: zoom, unit } }, id);
        results.subscribe(
          "snapshot",
          { setup, run: refOf(run), epoch: this.epochOf(run), set, threshold },
          id,
        );
      } else {
        results.unsubscribe("curve", id);
        results.unsubscribe("snapshot", id);
      }
    }
    // The charts would otherwise be drawn for each reply, and new examples first without their predictions.
    if (areNewExamples || (isNewTask && !drag))
      results.gather(["outline", "overview", "examples", "curve", "snapshot"]);
  }

  private storeTunedRates(): void {
    const searching = this.owner.edition.experiment.runs.filter(isTuning);
    if (searching.length === 0) return;
    // The settings may have changed this instant, and a curve is current only for those that were asked for.
    this.request();
    for (const { id, stages } of searching) {
      const found = this.results.current("curve", id)?.stages[
        stages.findIndex(({ rate }) => rate === "auto")
      ];
      if (found) this.owner.storeTunedRate(id, found.rate);
    }
    this.request();
  }

  /** Lets go of whatever in the view was about settings that have since changed. */
  private refreshView(now: Experiment, before: Experiment): void {
    const { useView } = this.owner;
    const { paused, overlay, cursor, zoom } = useView.getState();
    const holds = (id: number, areAlike: (a: Run, b: Run) => boolean): boolean => {
      const [a, b] = [now, before].map(({ runs }) => runs.find((run) => run.id === id));
      return Boolean(a && b && areAlike(a, b)) && isSame(setupOf(now), setupOf(before));
    };
    // A run whose past has changed starts over, and should not stay paused at its start.
    const still = paused.filter((id) =>
      holds(id, (a, b) => beginAlike(a, b, this.results.latest("curve", id)?.epoch ?? 0)),
    );
    if (still.length < paused.length) useView.setState({ paused: still });
    if (overlay && !holds(overlay.run, trainAlike)) {
      this.messages.dismiss("check");
      useView.setState({ overlay: { ...overlay, partsAt: null, slip: null } });
    }
    const end = this.lastStep(now);
    if (end < this.lastStep(before) && (zoom || cursor !== null))
      useView.setState({ zoom: null, cursor: cursor !== null && cursor < end ? cursor : null });
  }
}
