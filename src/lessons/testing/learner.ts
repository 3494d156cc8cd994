import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { adaptRuns } from "../../experiment/adapt-runs";
import { isSame } from "../../experiment/same";
import { SAMPLES, sampleProject } from "../../experiment/samples";
import { setupOf } from "../../experiment/schema";
import { isSurfaceId } from "../../experiment/surfaces";
import { finish } from "../../math/work";
import { COURSE } from "../../problem/testing/datasets";
import { FILE_JOBS } from "../../worker/file-jobs";
import { FIRST_JOBS } from "../../worker/jobs";
import * as laterJobs from "../../worker/jobs/later";
import { Workspace } from "../../worker/workspace";
import { LESSONS } from "..";
import { gatherFacts, overviewOf } from "../facts";
import { judge } from "../judge";
import { resolve } from "../lesson";
import { changed, changedRuns, setUp } from "../scene";
import { startOn } from "../start";

const JOBS = { ...FIRST_JOBS, ...laterJobs };
const LONDON = SAMPLES.london.experiment;

/** Runs the worker's jobs in this thread. */
export async function workerOn(files) {
  let workspace = new Workspace();
  const adopt = (dataset) => {
    workspace = new Workspace(dataset);
  };
  const summary =
    files.length > 0 ? await FILE_JOBS.read({ files, read: LONDON.read }, { adopt, progress() {} }) : null;
  // Routes go back and forth between problems, and the workspace remembers only the latest.
  const replies = new Map();
  async function job(name, params) {
    const key = JSON.stringify([name, params]);
    if (!replies.has(key)) replies.set(key, finish(JOBS[name]({ workspace, preview() {} }, params)));
    return replies.get(key);
  }
  return { summary, job };
}

const samplePath = (id) =>
  fileURLToPath(new URL(`../../../public/samples/${SAMPLES[id].file}`, import.meta.url));

const workers = new Map();

const shippedFor = (data) => (data === "course" || data === "forecast" ? "london" : data);

function workerFor(data) {
  const paths = data === "course" ? COURSE : isSurfaceId(data) ? [] : [samplePath(shippedFor(data))];
  if (!workers.has(data))
    workers.set(data, workerOn(paths.map((path) => new File([readFileSync(path)], basename(path)))));
  return workers.get(data);
}

/** Sets a step up, on the lesson's data unless `own` is given: a worker, and the experiment that was open on it. */
export async function begin(lesson, step, own?) {
  const data = step.data ?? lesson.data;
  const worker = own?.worker ?? (await workerFor(data));
  const { experiment, context } = await startOn(
    worker,
    data,
    own?.experiment ?? sampleProject(shippedFor(data)).experiment,
  );
  const setup = setUp(step, experiment, context);
  const before = await gatherFacts(worker, step, setup, setup);
  const attempt = { step, setup, before };

  const factsOf = (scene) => (scene === setup ? before : gatherFacts(worker, step, scene, setup));

  async function sceneAfter(moves) {
    let scene = setup;
    for (const move of moves) {
      const change = typeof move === "function" ? await move(await factsOf(scene), scene, worker) : move;
      const [was, next] = [scene.experiment, changed(scene, change)];
      if (next.experiment.objective.tuned)
        next.experiment.objective = await worker.job("tunedObjective", setupOf(next.experiment));
      const [from, to] = await Promise.all(
        [was, next.experiment].map((each) => overviewOf(worker, setupOf(each)).catch(() => null)),
      );
      const runs = isSame(setupOf(was), setupOf(next.experiment)) ? was.runs : adaptRuns(was.runs, from, to);
      scene = { ...next, experiment: { ...next.experiment, runs: changedRuns(runs, change, to?.scales) } };
    }
    return scene;
  }

  return {
    before,
    solution: resolve(step.solution, before),
    after: async (...moves) => judge(worker, attempt, await sceneAfter(moves)),
    factsAfter: async (...moves) => factsOf(await sceneAfter(moves)),
  };
}

/** The same, for a step given by its place. */
export function stepOf(id, index, own?) {
  const lesson = LESSONS.find((each) => each.id === id);
  return begin(lesson, lesson.steps[index], own);
}

/** Without the marks around names from the data. */
export const plain = (text) => text.replace(/[⟦⟧]/g, "");
