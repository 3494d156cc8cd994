import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { SAMPLES } from "../../experiment/samples";
import { finish } from "../../math/work";
import { COURSE } from "../../problem/testing/datasets";
import { FILE_JOBS } from "../../worker/file-jobs";
import { FIRST_JOBS } from "../../worker/jobs";
import * as laterJobs from "../../worker/jobs/later";
import { Workspace } from "../../worker/workspace";
import { LESSONS } from "..";
import { gatherFacts } from "../facts";
import { judge } from "../judge";
import { resolve } from "../lesson";
import { changed, setUp } from "../scene";
import { startOn } from "../start";

const JOBS = { ...FIRST_JOBS, ...laterJobs };
const LONDON = SAMPLES.london.experiment;

/** Runs the worker's jobs in this thread. */
export async function labOn(files) {
  let workspace: Workspace;
  const adopt = (dataset) => {
    workspace = new Workspace(dataset);
  };
  const summary = await FILE_JOBS.read({ files, read: LONDON.read }, { adopt, progress() {} });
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

const labs = new Map();

function labFor(data) {
  const paths = data === "course" ? COURSE : [samplePath(data === "forecast" ? "london" : data)];
  if (!labs.has(data))
    labs.set(data, labOn(paths.map((path) => new File([readFileSync(path)], basename(path)))));
  return labs.get(data);
}

/** Sets a step up, on the lesson's data unless `own` is given: a lab, and the experiment that was open on it. */
export async function begin(lesson, step, own?) {
  const data = step.data ?? lesson.data;
  const lab = own?.lab ?? (await labFor(data));
  const { experiment, context } = await startOn(
    lab,
    data,
    own?.experiment ?? SAMPLES[data]?.experiment ?? LONDON,
  );
  const setup = setUp(step, experiment, context);
  const before = await gatherFacts(lab, step, setup, setup);
  const attempt = { step, setup, before };

  const factsOf = (scene) => (scene === setup ? before : gatherFacts(lab, step, scene, setup));

  async function sceneAfter(moves) {
    let scene = setup;
    for (const move of moves) {
      const change = typeof move === "function" ? move(await factsOf(scene)) : move;
      scene = changed(scene, change);
    }
    return scene;
  }

  return {
    before,
    solution: resolve(step.solution, before),
    after: async (...moves) => judge(lab, attempt, await sceneAfter(moves)),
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
