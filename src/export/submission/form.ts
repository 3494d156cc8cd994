import { isIdName } from "../../data/columns/roles";
import { type Dataset, findColumn, nameKey } from "../../data/dataset";
import { quoted, quotedNames } from "../../data/wording";
import { counted, formatCount } from "../../math/format";
import { onceEach } from "../../math/once";
import { indices } from "../../math/vector";
import { testIds } from "../../problem/test-set/set-tables";
import { namerOf } from "../example-names";
import { type Cells, holdsTheSame, matchRows, twinOf } from "./match-rows";

export interface FormColumn {
  title: string;
  /** By the submission's row. Null for the column that takes the predictions. */
  cells: Cells | null;
  /** In a sample with a column for each class: the one whose probability it takes. */
  answer?: number;
}

/** A submission before its predictions are filled in. */
export interface Form {
  columns: FormColumn[];
  hasHeader: boolean;
  /** The test example in each row. */
  order: Int32Array;
  notes: string[];
}

type Sample = NonNullable<Dataset["sampleSubmission"]>;

const forms = onceEach((_: Dataset) => new Map<string, Form>());

/** The sample's columns, order and ids if it is as long as the test set, and otherwise the test set's own. */
export function formOf(dataset: Dataset, target: string, count: number, classes: string[] = []): Form {
  const { sampleSubmission: sample } = dataset;
  const key = JSON.stringify([target, classes]);
  const form =
    forms(dataset).get(key) ??
    (sample ? sampleForm(dataset, sample, target, count, classes) : ownForm(dataset, target, count));
  forms(dataset).set(key, form);
  return form;
}

function ownForm(dataset: Dataset, target: string, count: number): Form {
  const columns = [ownNames(dataset), { title: dataset.test ? "value" : target, cells: null }];
  return { columns, hasHeader: true, order: indices(count), notes: [] };
}

/** The test examples' ids, or else their times, or else their rows. */
function ownNames(dataset: Dataset): { title: string; cells: Cells } {
  const { test, testTable, report } = dataset;
  const [time, ...more] = report.timeColumns;
  const dates = testTable?.clock && more.length === 0 && writtenIn(dataset, time);
  if (dates && !testIds(dataset)) return { title: time, cells: dates };
  const nameOf = namerOf(dataset, "test");
  const title = test ? "id" : (testTable?.ids?.column ?? (testTable?.clock ? "time" : "row"));
  return { title, cells: (row) => String(nameOf(row) ?? "") };
}

/** The test file's column of that name, as it is written there. */
function writtenIn({ testTable }: Dataset, name = ""): Cells | undefined {
  const found = testTable?.written.find(({ column }) => nameKey(column) === nameKey(name));
  return found && ((row) => found.values[row]);
}

function sampleForm(
  dataset: Dataset,
  sample: Sample,
  target: string,
  count: number,
  classes: string[],
): Form {
  const file = quoted(sample.file);
  const columns: FormColumn[] = sample.columns.map((values, k) => ({
    title: sample.header?.[k] ?? "",
    cells: (row) => values[row],
  }));
  const places = classes.map((name) => columns.findIndex(({ title }) => nameKey(title) === nameKey(name)));
  if (places.length > 0 && !places.includes(-1) && new Set(places).size === places.length) {
    for (const [answer, place] of places.entries())
      columns[place] = { ...columns[place], cells: null, answer };
  } else {
    const place = predictionPlace(dataset, columns, target);
    columns[place] = { title: predictionTitle(dataset, columns[place]?.title, target), cells: null };
  }
  const form = { columns, hasHeader: sample.header !== null, order: indices(count), notes: [] };
  const given = columns.flatMap(({ title, cells }) => (cells ? { title, cells } : []));

  const { length } = sample.columns[0];
  if (length !== count) {
    const note = `${file} has ${counted(length, "row")} and the test set ${formatCount(count)}, so the submission has the test set’s rows.`;
    const own = columns.map(({ title, cells, answer }) => ({
      title,
      answer,
      cells:
        cells && (writtenIn(dataset, title) ?? (given.length === 1 ? ownNames(dataset).cells : () => "")),
    }));
    const isWhole = given.length === 1 || given.every(({ title }) => writtenIn(dataset, title));
    return { ...(isWhole ? { ...form, columns: own } : ownForm(dataset, target, count)), notes: [note] };
  }

  const keys = given.map((column) => keysOf(dataset, column, count));
  const order = keys.flat().length > 0 ? matchRows(keys.flat(), count) : null;
  const disagrees = !order && (keys.flat().length > 0 || (given.length > 0 && testIds(dataset) !== null));
  const unfilled = given.filter(
    ({ title }, k) => given.length > 1 && keys[k].length === 0 && !isIdName(title),
  );
  const notes = [
    disagrees &&
      `The ids in ${file} are not the test set’s, so their rows are paired in order. Check that the two belong together.`,
    unfilled.length > 0 &&
      `The submission keeps what ${file} has under ${quotedNames(unfilled.map(({ title }) => title))}.`,
  ];
  return { ...form, order: order ?? form.order, notes: notes.filter((note) => note !== false) };
}

/** The column named as the target, or else the last that is no id, or else a new one. */
function predictionPlace(dataset: Dataset, columns: FormColumn[], target: string): number {
  const titles = columns.map(({ title }) => title);
  const places = [
    titles.findIndex((title) => findColumn(dataset.table.columns, title)?.name === target),
    titles.findLastIndex((title) => !isIdName(title) && !writtenIn(dataset, title)),
    titles.findLastIndex((title) => !isIdName(title)),
  ];
  return places.find((place) => place >= 0) ?? columns.length;
}

/** The sample's title stands unless the sample is for another target. */
function predictionTitle(
  { table, impliedTarget }: Dataset,
  title: string | undefined,
  target: string,
): string {
  const meant = findColumn(table.columns, title ?? "")?.name ?? impliedTarget ?? target;
  return title !== undefined && meant === target ? title : target;
}

/** Pairs a sample's column with the test set's that holds the same. An id such as 3_14_2024-10-11 gives a pair for each part. */
function keysOf(
  dataset: Dataset,
  { title, cells }: { title: string; cells: Cells },
  count: number,
): [Cells, Cells][] {
  const namesake = writtenIn(dataset, title) ?? (testIds(dataset) && ownNames(dataset).cells);
  if (namesake && holdsTheSame(cells, namesake, count)) return [[cells, namesake]];
  const parts = cells(0).split("_");
  if (parts.length === 1) return [];
  let known = testCells(dataset);
  const pairs: [Cells, Cells][] = [];
  for (const k of parts.keys()) {
    const part: Cells = (row) => cells(row).split("_")[k] ?? "";
    const twin = twinOf(part, known, count);
    if (!twin) return [];
    pairs.push([part, twin]);
    known = known.filter((other) => other !== twin);
  }
  return pairs;
}

const testCells = (dataset: Dataset): Cells[] =>
  (dataset.testTable?.columns ?? []).map(
    ({ name, values, levels }) =>
      writtenIn(dataset, name) ?? ((row) => levels[values[row]] ?? String(values[row])),
  );
