import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Dataset } from "../../data/dataset";
import { readFiles } from "../../data/read";
import type { ReadSettings } from "../../data/read-settings";
import { completeProblem } from "../../experiment/default-problem";
import { parseSettings, type SettingsInput } from "../../experiment/schema";
import { uniform } from "../../math/random";
import type { ProblemSettings } from "../problem";

export type GivenProblem = SettingsInput["problem"];

const sample = (name: string): string =>
  fileURLToPath(new URL(`../../../public/samples/${name}`, import.meta.url));
export const LONDON = sample("london-marylebone-2003.csv");
export const PENGUINS = sample("palmer-penguins.csv");
export const SEATTLE = sample("seattle-weather.csv");

/** A folder of files that are not ours to ship. Tests that need it are skipped without it. */
export const DATA = process.env.DOWNHILL_DATA;
export const COURSE = ["train", "test", "ans"].map((name) => join(DATA ?? "", "course-2017", `${name}.csv`));
export const wild = (name: string): string => join(DATA ?? "", "wild", name);

export const readPaths = (...paths: string[]): Promise<Dataset> =>
  readFiles(
    paths.map((path) => new File([readFileSync(path)], basename(path))),
    parseSettings({}).read,
  );

export const readTexts = (...texts: string[]): Promise<Dataset> =>
  readFiles(
    texts.map((text, k) => new File([text], `file-${k}.csv`)),
    parseSettings({}).read,
  );

export function csvOf(columns: Record<string, (number | string)[]>): string {
  const all = Object.values(columns);
  const rows = all[0].map((_, row) => all.map((values) => values[row]));
  return [Object.keys(columns), ...rows].map((cells) => `${cells.join(",")}\n`).join("");
}

export const tableOf = (columns: Parameters<typeof csvOf>[0]): Promise<Dataset> => readTexts(csvOf(columns));

/** Tables as the files `train.csv`, `test.csv` and so on. */
export const readNamed = (
  tables: Record<string, Parameters<typeof csvOf>[0]>,
  roles?: ReadSettings["roles"],
): Promise<Dataset> =>
  readFiles(
    Object.entries(tables).map(([stem, columns]) => new File([csvOf(columns)], `${stem}.csv`)),
    parseSettings({ read: { roles } }).read,
  );

export const settingsFor = (dataset: Dataset, problem: GivenProblem = {}): ProblemSettings =>
  completeProblem(dataset, parseSettings({ problem }).problem);

/** Seeded numbers between −1 and 1. */
export const noise = (count: number, seed: number): number[] => Array.from(uniform(count, seed));

export const range = (count: number): number[] => Array.from({ length: count }, (_, k) => k);

/** The time `hours` after the start of 2020. */
export const hour = (hours: number): string =>
  new Date(Date.UTC(2020, 0, 1, hours)).toISOString().slice(0, 16);

/** Three features of like size, and a target that follows them with some noise. */
export function plane(count = 60): Record<"a" | "b" | "c" | "y", number[]> {
  const [a, b, c, error] = [1, 2, 3, 4].map((seed) => noise(count, seed));
  return { a, b, c, y: a.map((_, k) => 5 + 3 * a[k] - 2 * b[k] + c[k] + error[k]) };
}

/** Two hundred hours of `load` and `wind`, four test windows of three hours, and their answers. */
export function withTestWindows(firstLoads = "11,12,13"): string[] {
  const [wind, error] = [noise(200, 1), noise(200, 2)];
  const load = range(200).map((k) => 10 + 4 * (wind[k - 1] ?? 0) + error[k]);
  const windows = [firstLoads, "9,8,7", "10,10,12", "6,9,8"].map(
    (loads, k) => `id_${k},load,${loads}\nid_${k},wind,0.1,-0.4,0.${k + 1}\n`,
  );
  return [
    csvOf({ time: range(200).map(hour), load, wind }),
    windows.join(""),
    "id,value\nid_0,10\nid_1,11\nid_2,12\nid_3,11\n",
  ];
}
