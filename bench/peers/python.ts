import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { least } from "d3-array";
import { readFiles } from "../../src/data/read";
import { type Timing, taskOf, type Workload } from "../data/workload";

export type PythonMethod = "rows" | "gram" | "sgd";

const SCRIPT = fileURLToPath(new URL("peer.py", import.meta.url));
const PYTHONS = [process.env.DOWNHILL_PYTHON ?? [], "python3", "/usr/bin/python3"].flat();

/** Writes the very design matrix and targets that Downhill trains on. */
async function writeMatrices(csv: string, { shape }: Pick<Workload, "shape">): Promise<string[]> {
  const paths = [`${csv}.x`, `${csv}.y`];
  if (existsSync(paths[1])) return paths;
  const dataset = await readFiles([new File([readFileSync(csv)], "data.csv")], {});
  const { x, y } = taskOf(dataset, { shape }).problem.sets.train;
  writeFileSync(paths[0], x.data);
  writeFileSync(paths[1], y);
  return paths;
}

/** In the fastest Python that has the library; undefined if none has. */
export async function timePython(
  method: PythonMethod | "logistic" | "lasso",
  csv: string,
  workload: Workload | { shape: Workload["shape"]; goal: number; l1?: number },
): Promise<Timing | undefined> {
  const args = [SCRIPT, method, JSON.stringify(workload), ...(await writeMatrices(csv, workload))];
  const timings = PYTHONS.flatMap((python): Timing[] | Timing => {
    const { error, status, stdout, stderr } = spawnSync(python, args, { encoding: "utf8" });
    if (error) return [];
    if (status !== 0) throw new Error(`${python}: ${stderr.trim().split("\n").at(-1)}`);
    return JSON.parse(stdout) ?? [];
  });
  return least(timings, ({ ms }) => ms);
}
