import Papa from "papaparse";
import { finish } from "../../math/work";
import { noise, readNamed } from "../../problem/testing/datasets";
import { taskOf, trained } from "../../training/testing/tasks";
import { exportFiles } from "../files";
import { submissionOf } from "../submission/submission";
import { wholeText } from "./python";

export const cellsOf = (source, kind = "submission") =>
  Papa.parse(wholeText(finish(exportFiles(kind, source))[0]), { delimiter: ",", skipEmptyLines: true }).data;
export const aboutOf = (source) => finish(submissionOf(source)).about;
export const valuesOf = (source) => [...finish(submissionOf(source)).answers.values];

export async function sourceOf(files, problem = {}, objective = {}) {
  const dataset = await readNamed(files);
  return {
    dataset,
    task: taskOf(dataset, { forecast: null, features: ["x"], ...problem }, objective),
    runs: [],
  };
}

export const withRuns = (source, ...runs) => ({
  ...source,
  runs: runs.map((run, id) => ({ id, name: `Run ${id}`, trace: trained(source.task, run) })),
});

export const x = noise(60, 1).map((value) => 10 * value);
export const noisy = { x, y: noise(60, 2).map((value, k) => 2 * x[k] + 3 * value) };
export const unseen = { x: [-3, 0.5, 7] };
