import type { Tuning } from "../../experiment/project";
import { type Run, requestOf, setupOf } from "../../experiment/schema";
import type { Edition } from "./history";

export const isTuned = ({ stages }: Run): boolean => stages.some(({ rate }) => rate === "auto");

/** All that a search for a run's best rate depends on. */
const keyOf = ({ source, experiment }: Edition, run: Run): string =>
  JSON.stringify([source, experiment.read, setupOf(experiment), requestOf(run)]);

const REMEMBERED = 200;

/** The rates that tuning has found, so that no search is made twice, and the user's own rates that it replaced. */
export class TuningMemory {
  private readonly found = new Map<string, number>();
  private readonly own = new Map<number, number[]>();

  foundFor(edition: Edition, run: Run): number | undefined {
    return isTuned(run) ? this.found.get(keyOf(edition, run)) : undefined;
  }

  /** For each of the run's stages, as they were when tuning was turned on. */
  ownRates(id: number): number[] {
    return this.own.get(id) ?? [];
  }

  remember(edition: Edition, run: Run, rate: number): void {
    this.found.set(keyOf(edition, run), rate);
    if (this.found.size > REMEMBERED) this.found.delete(this.found.keys().next().value as string);
  }

  noteOwnRates({ experiment }: Edition): void {
    for (const id of this.own.keys()) if (experiment.runs.every((run) => run.id !== id)) this.own.delete(id);
    for (const run of experiment.runs)
      if (!isTuned(run))
        this.own.set(
          run.id,
          run.stages.map(({ rate }) => Number(rate)),
        );
  }

  /** What is stored with a project. */
  of(edition: Edition): Tuning[] {
    return edition.experiment.runs.filter(isTuned).map((run) => ({
      run: run.id,
      own: this.ownRates(run.id),
      found: this.foundFor(edition, run) ?? null,
    }));
  }

  load(edition: Edition, stored: Tuning[]): void {
    this.own.clear();
    for (const { run: id, own, found } of stored) {
      const run = edition.experiment.runs.find((each) => each.id === id);
      this.own.set(id, own);
      if (run && found !== null) this.remember(edition, run, found);
    }
  }
}
