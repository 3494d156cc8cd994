import { changeSetup } from "../../../experiment/adapt-runs";
import { completeRuns } from "../../../experiment/default-runs";
import { parseSettings, requestOf } from "../../../experiment/schema";
import { remedyFor, runsAfter, type Trained, taskAfter, verdictOn } from "../../../experiment/trial";
import { finish } from "../../../math/work";
import { taskOf } from "../../testing/tasks";
import { Trace } from "../../trace";
import { tune } from "../../tune";
import { diagnose } from "../diagnose";
import { sentenceOf, wordDiagnosis, wordVerdict } from "../wording";

function train(dataset, setup, task, runs): Trained {
  const trained = runs.map((run) => ({ run, trace: new Trace(task, finish(tune(task, requestOf(run)))) }));
  for (const { trace } of trained) finish(trace.train());
  return { dataset, setup, task, runs: trained };
}

/** An experiment as `fit` would train it. */
export function experimentOn(data, { problem = {}, ...given } = {}): Trained {
  const { objective, model, runs } = parseSettings(given);
  const task = taskOf(data, problem, objective, model);
  const setup = { problem: task.problem.settings, objective, model };
  return train(data, setup, task, completeRuns(runs, task.scales));
}

/** The experiment after a click on a remedy. */
export function after(before: Trained, { change }, id = 0): Trained {
  const task = finish(taskAfter(before, change));
  return train(before.dataset, changeSetup(before.setup, change), task, runsAfter(before, task, change, id));
}

/** What the first run's card says. */
export function cardOf(experiment: Trained) {
  const [run] = experiment.runs;
  const diagnosis = finish(diagnose(run.trace));
  const remedy = finish(remedyFor(experiment, run));
  return { ...diagnosis, sentence: sentenceOf(wordDiagnosis(diagnosis)), remedy };
}

export const remedied = (experiment: Trained): Trained => after(experiment, cardOf(experiment).remedy);

export function verdictOf(experiment: Trained) {
  const verdict = finish(verdictOn(experiment));
  return verdict && { ...verdict, sentence: sentenceOf(wordVerdict(verdict)) };
}
