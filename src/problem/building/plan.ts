import type { Column, Dataset, HeldTable } from "../../data/dataset";
import { InputError } from "../../data/input-error";
import { countWhere } from "../../data/statistics";
import { counted, formatCount } from "../../math/format";
import { indicesWhere } from "../../math/vector";
import { type Split, splitExamples } from "../held-out/split";
import { MAX_CELLS, MAX_FEATURES, type PipelineColumn, type ProblemSettings } from "../problem";
import { featuresOf, kindOf, sourcesOf } from "./features";
import type { Outline } from "./pipeline";
import { countProducts, productsOf } from "./products";
import { readingsAt } from "./readings";
import { lackIn, namesOf, type Stretch, stretchOf, type Used } from "./stretch";
import { targetColumn } from "./target";
import { usableData } from "./usable-data";
import { findWindows, spanOf, usedSteps, type Windows } from "./windows";

/** A problem before any of its matrices exist. */
export interface Plan extends Used {
  /** As `usableData` gives it, with its notes. */
  dataset: Dataset;
  notes: string[];
  outline: Outline;
  windows: Windows;
  split: Split;
  /** The validation file's examples, which take the place of the split's. */
  held?: Held;
}

interface Held extends Stretch {
  windows: Windows;
  /** The windows whose targets are the file's own, how many of its rows training has too, and how many others have no window. */
  chosen: Int32Array;
  seen: number;
  leftOut: number;
}

/** Finds the examples and refuses a problem that is empty or too large, all without allocating it. */
export function planProblem(whole: Dataset, settings: ProblemSettings): Plan {
  const { dataset, notes } = usableData(whole, settings);
  const { table } = dataset;
  const { forecast, missing } = settings;
  const target = targetColumn(table, settings);
  const sources = sourcesOf(table, settings);
  const windows = findWindows(dataset, target, sources, forecast, missing);
  const held =
    dataset.validation && planValidation(dataset, dataset.validation, { target, sources }, settings);
  const split = splitExamples(windows, held ? { ...settings, holdout: 0 } : settings, table);
  const levels = knownLevels(sources, windows, split, settings);
  const features = featuresOf(table, settings, sources, levels);

  const { lags, horizon } = spanOf(forecast);
  const width = features.reduce((sum, { once }) => sum + (once ? 1 : lags), 0);
  const numbers = lags * features.filter(({ term }) => term.kind === "value").length;
  const count = split.train.length + (held?.chosen ?? split.validation).length;
  checkSize(count, width + countProducts(numbers, settings.degree), settings);
  if (split.train.length === 0) throw new InputError(whyEmpty(windows, settings));
  if (width === 0) throw new InputError("Choose at least one feature that varies.");

  const columns = sources.map((source, k) => ({
    name: source.name,
    kind: kindOf(source),
    isLogged: source.isLogged ?? false,
    levels: levels[k],
  }));
  const inputs: Outline["inputs"] = Array.from({ length: lags }, (_, step) => lags - 1 - step).flatMap(
    (lag) =>
      features
        .filter(({ once }) => !once || lag === 0)
        .map(({ name, term, once = false }) => {
          const label = forecast && !once ? `${name} (t−${lag + horizon})` : name;
          return { feature: name, source: sources[term.column].name, lag, term, once, label };
        }),
  );
  inputs.push(...productsOf(inputs, settings.degree));
  return { dataset, notes, target, sources, outline: { columns, inputs }, windows, split, held };
}

function planValidation(
  dataset: Dataset,
  file: HeldTable,
  used: Used,
  { forecast, missing }: ProblemSettings,
): Held {
  const lack = lackIn(file, [used.target, ...used.sources]);
  if (lack) throw new InputError(`The validation file ${lack}.`);
  const stretch = stretchOf(dataset, used, file, forecast ? [dataset.table] : []);
  const windows = findWindows(stretch.dataset, stretch.target, stretch.sources, forecast, missing);
  const { rows, targets } = windows;
  const chosen = indicesWhere(targets.length, (k) => stretch.rows[rows[targets[k]]] >= 0);
  const seen = countWhere(file.skipped ?? [], Boolean);
  if (chosen.length === 0 && seen === 0) {
    const needs = forecast ? "a whole window of readings before it" : "every feature";
    throw new InputError(`No row of the validation file ${namesOf(file)} has both the target and ${needs}.`);
  }
  return { ...stretch, windows, chosen, seen, leftOut: file.rowCount - seen - chosen.length };
}

/**
 * With `fill`, the levels that training meets. With `drop`, all that the file has: those that training never
 * meets are constant columns, and stored work has a weight for each.
 */
function knownLevels(
  sources: Column[],
  windows: Windows,
  { train }: Split,
  { missing, forecast }: ProblemSettings,
): PipelineColumn["levels"][] {
  if (missing === "drop" || sources.every(({ role }) => role !== "category"))
    return sources.map(({ levels }) => levels);
  const steps = usedSteps(
    train.map((k) => windows.lasts[k]),
    spanOf(forecast).lags,
  );
  return sources.map((source) => {
    if (source.role !== "category") return [];
    const { values, levels } = readingsAt(source, windows, missing);
    const isMet = new Uint8Array(levels.length + 1);
    for (const at of steps) isMet[Number.isNaN(values[at]) ? levels.length : values[at]] = 1;
    return [...levels, null].filter((_, code) => isMet[code]);
  });
}

function checkSize(count: number, width: number, { forecast, degree }: ProblemSettings): void {
  const reduce = `Choose ${degree > 1 ? "a lower degree or " : ""}fewer features${forecast ? " or fewer lags" : ""}`;
  if (width > MAX_FEATURES) {
    throw new InputError(
      `That makes ${counted(width, "feature")}; the limit is ${formatCount(MAX_FEATURES)}. ${reduce}.`,
    );
  }
  if (count * width > MAX_CELLS) {
    throw new InputError(
      `${formatCount(count)} examples of ${formatCount(width)} features pass the limit of ${MAX_CELLS / 1e6} million cells. ${reduce}, or use fewer rows.`,
    );
  }
}

function whyEmpty({ targets, leftOut }: Windows, { forecast }: ProblemSettings): string {
  if (targets.length > 0) {
    return `With ${counted(targets.length, "example")}, none is left for training. Lower the validation share.`;
  }
  if (leftOut.skipped > 0 && leftOut.missing === 0)
    return "The periods that are left out leave no example. Put one back in the Data tab.";
  if (leftOut.missing > 0) {
    return `Every example has a missing value; “${leftOut.byColumn[0].column}” is missing most often. Leave it out.`;
  }
  const { lags, horizon } = spanOf(forecast);
  return `The data never has ${lags + horizon} consecutive time steps. Use fewer lags or a shorter horizon.`;
}
