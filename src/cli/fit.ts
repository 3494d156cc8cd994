import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { InputError } from "../data/input-error";
import { describeReading, numberDoubt, withSettings } from "../data/report";
import { timeText } from "../data/time/time-text";
import { verdictOn } from "../experiment/advice/for-model";
import { completeProblem } from "../experiment/default-problem";
import { readDataset } from "../experiment/read-dataset";
import { parseSettings, type SettingsInput } from "../experiment/schema";
import { outlookRecords } from "../export/predictions";
import { finish } from "../math/work";
import type { SetScores } from "../problem/model";
import { mapSets } from "../problem/problem";
import { unusedNotes } from "../problem/proposing/unused-columns";
import { createTask } from "../training/create-task";
import { sentenceOf, wordVerdict } from "../training/diagnosis/wording";
import { descriptorOf } from "../training/models/descriptor";
import { separationNote } from "../training/models/linear/logistic";
import { describeDoubt, doubtsAbout } from "../training/outlook/doubts";
import { type Future, futureRows } from "../training/outlook/future-rows";
import { nextAnswer } from "../training/outlook/next-answer";
import { outlookOf } from "../training/outlook/outlook";
import { tunePenalties } from "../training/penalties/tune-penalty";
import { type Predictor, scoresOf } from "../training/predict";
import type { Target } from "../training/targets/target";
import { prepare, stabilityLimit, type Task } from "../training/task";
import { fitSurface } from "./fit-surface";
import { describeChances, describePredictions, describeWeights } from "./predictions";
import { describeRun, trainRuns } from "./runs";
import { reportSubmission, writeExports } from "./write-exports";

async function open(path: string): Promise<File> {
  const found = await stat(path).catch(() => null);
  if (!found?.isFile()) throw new InputError(`There is no file at ${path}.`);
  const file = new File([await openAsBlob(path)], basename(path));
  // As a browser says of a file in a folder, whose name may tell its role.
  return Object.assign(file, { webkitRelativePath: `${basename(dirname(path))}/${file.name}` });
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`--settings is not valid JSON: ${(error as Error).message}`);
  }
}

/** RMSE, or log loss and accuracy: each by set. */
function figuresOf({ metrics }: Target, scores: SetScores): object {
  const keys = metrics.map(({ key }) => key).filter((key) => key !== "mae" && key !== "r2");
  const known = keys.filter((key) => scores.train?.[key] !== undefined);
  return Object.fromEntries(known.map((key) => [key, mapSets(scores, (set) => set?.[key])]));
}

function describeFit(
  predictor: Predictor,
  weights: Float64Array,
  future: Future,
  threshold?: number,
): object {
  const { problem, target } = predictor;
  const { test } = problem.sets;
  return {
    ...figuresOf(target, scoresOf(predictor, weights, threshold)),
    ...describeWeights(predictor, weights),
    ...(test && { predictions: describePredictions(predictor, test.x, weights, future) }),
  };
}

function describeReference({ reference }: Task, future: Future, threshold?: number): object | null {
  return (
    reference && {
      conditioning: reference.conditioning,
      ...describeFit(reference, reference.weights, future, threshold),
    }
  );
}

const ILL_CONDITIONED =
  "Some features so nearly cancel that the exact solution cannot be trusted. Use a lower degree or fewer features, or add L2.";

function notesOn(task: Task, namedLoss: string | undefined): string[] {
  const { reference, settings } = task;
  return [
    namedLoss && namedLoss !== settings.loss
      ? `The ${namedLoss} loss does not suit this target, so the ${settings.loss} loss is used.`
      : null,
    separationNote(task),
    reference?.conditioning === "ill-conditioned" ? ILL_CONDITIONED : null,
  ].filter((note) => note !== null);
}

/** Runs the page's own modules on files from disk. */
export async function fit(paths: string[], settingsText: string, exportTo?: string): Promise<object> {
  const given = parseJson(settingsText);
  if (given instanceof Object && "surface" in given) return fitSurface(paths, given, exportTo);
  if (paths.length === 0) throw new InputError("Name a file: downhill fit FILE... [--settings JSON]");
  const settings = parseSettings(given);
  const namedLoss = (given as SettingsInput).objective?.loss;
  const dataset = await readDataset(
    await Promise.all(paths.map(open)),
    settings.read,
    settings.problem.target,
  );
  const doubt = numberDoubt(dataset.report);
  if (doubt) throw new InputError(withSettings(doubt));
  const prepared = finish(prepare(dataset, completeProblem(dataset, settings.problem, namedLoss)));
  const objective = finish(tunePenalties(prepared, settings.objective, settings.model));
  const task = finish(createTask(prepared, objective, settings.model));
  const { problem, target } = task;
  // Whoever names a test file on the command line wants its predictions.
  if (dataset.testTable && problem.test?.obstacle) throw new InputError(problem.test.obstacle);
  const outlook = settings.outlook
    ? finish(outlookOf(dataset, problem, task.settings, settings.outlook))
    : undefined;
  const answer = finish(nextAnswer(dataset, task));
  const future = finish(futureRows(dataset, problem, task.settings));
  const named = trainRuns(task, settings.runs);
  const { threshold, submission } = settings;
  const source = { dataset, task, runs: named, outlookSteps: settings.outlook, threshold, submission };
  const submitted = reportSubmission(source);
  const setup = { problem: problem.settings, objective, model: settings.model };
  const verdict = finish(verdictOn({ dataset, setup, task, runs: named, threshold }));

  return {
    problem: problem.settings,
    objective: { ...task.settings, tuned: undefined },
    model: settings.model,
    rows: mapSets(problem.sets, ({ y }) => y.length),
    leftOut: problem.leftOut,
    classes: problem.settings.classes ? problem.labels?.names : undefined,
    features: problem.inputs.length,
    inputs: problem.inputs.map(({ label }) => label),
    notes: [
      ...describeReading(dataset.report),
      ...unusedNotes(dataset, problem.settings),
      ...problem.notes,
      ...(outlook?.notes ?? []),
      ...submitted.notes,
      ...(outlook?.steps.slice(-1).flatMap(doubtsAbout).map(describeDoubt) ?? []),
      ...notesOn(task, namedLoss),
    ],
    stabilityLimit: stabilityLimit(task),
    ...(descriptorOf(settings.model).isLinear
      ? { optimum: describeReference(task, future, settings.threshold) }
      : { optimum: null, linear: describeReference(task, future, settings.threshold) }),
    naive: figuresOf(target, target.scoreNaive(problem)),
    verdict: verdict && sentenceOf(wordVerdict(verdict, named.find(({ id }) => id === verdict.run)?.name)),
    remedy: verdict?.remedy?.change ?? null,
    outlook: outlook && outlookRecords(dataset, outlook),
    nextAnswer: answer
      ? {
          time: dataset.table.clock && timeText(answer.place, dataset.table.clock),
          ...describeChances(answer.probabilities, answer.labels),
        }
      : undefined,
    runs: named.map(({ name, trace }) => ({
      ...describeRun(name, trace),
      ...describeFit(task, trace.weightsOf(trace.latest), future, settings.threshold),
    })),
    submission: submitted.about,
    ...(exportTo !== undefined && { exports: await writeExports(exportTo, source, paths) }),
  };
}
