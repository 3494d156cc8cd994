import { verdictOn } from "../../../experiment/advice/for-model";
import { remedyFor } from "../../../experiment/advice/for-run";
import { completeRuns } from "../../../experiment/default-runs";
import { parseSettings, requestOf } from "../../../experiment/schema";
import { type Trained, withChange } from "../../../experiment/trial";
import { finish } from "../../../math/work";
import { taskOf } from "../../testing/tasks";
import { Trace } from "../../trace";
import { tune } from "../../tune";
import { diagnose } from "../diagnose";
import { sentenceOf, wordDiagnosis, wordVerdict } from "../wording";

function trained(experiment: Trained): Trained {
  for (const { trace } of experiment.runs) finish(trace.train());
  return experiment;
}

/** An experiment as `fit` would train it. */
export function experimentOn(data, { problem = {}, ...given } = {}): Trained {
  const { objective, model, runs } = parseSettings(given);
  const task = taskOf(data, problem, objective, model);
  const setup = { problem: task.problem.settings, objective, model };
  const traced = completeRuns(runs, task.scales).map((run) => ({
    run,
    trace: new Trace(task, finish(tune(task, requestOf(run)))),
  }));
  return trained({ dataset: data, setup, task, runs: traced });
}

/** The experiment after a click on a remedy. */
export const after = (before: Trained, { change }): Trained => trained(finish(withChange(before, change)));

/** What the first run's card says. */
export function cardOf(experiment: Trained) {
  const [run] = experiment.runs;
  const diagnosis = finish(diagnose(run.trace));
  const remedy = finish(remedyFor(experiment));
  return { ...diagnosis, sentence: sentenceOf(wordDiagnosis(diagnosis)), remedy };
}

export const remedied = (experiment: Trained): Trained => after(experiment, cardOf(experiment).remedy);

export function verdictOf(experiment: Trained) {
  const verdict = finish(verdictOn(experiment));
  return verdict && { ...verdict, sentence: sentenceOf(wordVerdict(verdict)) };
}
