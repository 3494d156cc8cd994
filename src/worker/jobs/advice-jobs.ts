import { type Doubt, rankedDoubts } from "../../experiment/advice/for-data";
import { verdictOn } from "../../experiment/advice/for-model";
import { remedyFor } from "../../experiment/advice/for-run";
import { surfaceRemedyFor } from "../../experiment/advice/on-surface";
import { type Run, requestOf, type Setup } from "../../experiment/schema";
import { effectOf, modelOf, type Trained } from "../../experiment/trial";
import type { Work } from "../../math/work";
import type { Contest } from "../../training/diagnosis/held-out";
import type { Change, Remedy } from "../../training/diagnosis/remedy";
import type { Verdict } from "../../training/diagnosis/verdict";
import type { Context, Workspace } from "../workspace";

export interface Question {
  setup: Setup;
  runs: Run[];
  threshold?: number;
}

/** Advice holds only for the settings that were tried, so it names them. */
export interface Answer<Value> {
  key: string;
  value: Value | null;
}

function* trainedOn(workspace: Workspace, { setup, runs, threshold }: Question): Work<Trained> {
  const cache = yield* workspace.cacheFor(setup);
  const trained: Trained = { dataset: workspace.dataset, setup, task: cache.task, runs: [], threshold };
  for (const run of runs)
    trained.runs.push({
      run,
      trace: yield* cache.trace({ id: run.id, request: requestOf(run), paused: false }),
    });
  return trained;
}

/** For the first run. */
export function* remedy({ workspace }: Context<Answer<Remedy>>, question: Question): Work<Answer<Remedy>> {
  return { key: JSON.stringify(question), value: yield* remedyOfFirst(workspace, question) };
}

function* remedyOfFirst(workspace: Workspace, question: Question): Work<Remedy | null> {
  const [run] = question.runs;
  if (!run) return null;
  if (question.setup.surface) {
    const cache = yield* workspace.surfaceCache(question.setup.surface);
    return yield* surfaceRemedyFor(
      run,
      yield* cache.trace({ id: run.id, request: requestOf(run), paused: false }),
    );
  }
  return yield* remedyFor(yield* trainedOn(workspace, question));
}

export function* verdict(
  { workspace, preview }: Context<Answer<Verdict>>,
  question: Question,
): Work<Answer<Verdict>> {
  const key = JSON.stringify(question);
  const trained = yield* trainedOn(workspace, question);
  return { key, value: yield* verdictOn(trained, (value) => preview(() => ({ key, value }))) };
}

export function* effect(
  { workspace }: Context<Answer<Contest>>,
  question: Question & { change: Change },
): Work<Answer<Contest>> {
  const model = yield* modelOf(yield* trainedOn(workspace, question));
  return { key: JSON.stringify(question), value: model && (yield* effectOf(model, question.change)) };
}

export function* doubts({ workspace }: Context<Answer<Doubt[]>>, question: Question): Work<Answer<Doubt[]>> {
  return { key: JSON.stringify(question), value: yield* rankedDoubts(yield* trainedOn(workspace, question)) };
}
