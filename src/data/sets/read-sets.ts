import { counted } from "../../math/format";
import { type Column, type Dataset, findColumn, type Table, type TestTable } from "../dataset";
import { InputError, needsTable } from "../input-error";
import { refuseMisfits } from "../layouts/test-files";
import { readTable } from "../read-table";
import { readWindows } from "../read-windows";
import { emptyReport } from "../report";
import { placesIn } from "../sheet/join";
import type { ScanOptions } from "../sheet/scan";
import type { TableFile } from "../sheet/table-file";
import { best, countWhere, isPresent } from "../statistics";
import { quotedNames } from "../wording";
import { proposeRoles, withRole } from "./propose";
import { readHeld } from "./read-held";
import { writtenColumns } from "./rows";
import type { Sorted } from "./sort";
import { findUnanswered } from "./unanswered";

/** Names the column that would be predicted in a training table. */
export type TargetOf = (dataset: Dataset) => Promise<string | undefined>;

const namesOf = (sources: TableFile[]): string[] => sources.map(({ file }) => file.name);
const bytesOf = (sources: TableFile[]): number => sources.reduce((sum, { file }) => sum + file.size, 0);

/** Reads several files, each in its role. */
export async function readSets(sorted: Sorted, options: ScanOptions, targetOf: TargetOf): Promise<Dataset> {
  const { settings, report } = options;
  const { tables, windows, answers, detected } = sorted;
  const targetIn = async (table: Table): Promise<Column | undefined> =>
    findColumn(table.columns, (await targetOf({ table, test: null, report })) ?? "");
  const roles = proposeRoles(tables, settings);
  const unanswered = await findUnanswered(roles, settings, async (source) =>
    targetIn((await readTable([source], { settings, report: emptyReport(report.encoding) })).table),
  );
  for (const source of unanswered) roles.set(source, "test");
  const [train, validation, test] = (["train", "validation", "test"] as const).map((role) =>
    withRole(roles, role),
  );
  const [form] = withRole(roles, "submission");
  if (train.length === 0) throw needsTable(namesOf([...tables, ...windows, ...answers]), "rows to test on");
  if (test.length > 0 && windows.length > 0) {
    throw new InputError(
      `${quotedNames(namesOf([test[0], windows[0]]))} are two test sets, one of rows and one of windows. Remove one.`,
    );
  }
  refuseMisfits(train, windows);

  const total = bytesOf([...train, ...validation, ...test]);
  const part = (before: TableFile[], sources: TableFile[]): ScanOptions => ({
    ...options,
    onProgress: (share) => options.onProgress?.((bytesOf(before) + share * bytesOf(sources)) / total),
  });
  const training = await readTable(train, part([], train));
  const { table } = training;
  // The settings describe the training file, and another may have been saved in another way.
  const shapeOf = (source: TableFile): TableFile =>
    best([source, detected.get(source.file) ?? source], ({ names }) =>
      countWhere(placesIn(names, training.source.names), (place) => place >= 0),
    ) ?? source;

  report.files = [...roles].map(([{ file }, role]) => ({ name: file.name, role }));
  const dataset: Dataset = { table, test: await readWindows(sorted, table, settings, report), report };
  if (validation.length > 0) {
    const held = { ...part(train, validation), training };
    const { ids, written, ...rows } = await readHeld(validation.map(shapeOf), held);
    dataset.validation = rows;
  }
  const sample =
    form ??
    answers.find(({ file }) =>
      report.files.some(({ name, role }) => name === file.name && role === "submission"),
    );
  if (sample) {
    const columns = await writtenColumns([sample], sample.names, report.encoding);
    dataset.sampleSubmission = {
      file: sample.file.name,
      header: sample.header < 0 ? null : sample.labels,
      columns,
    };
  }
  if (test.length > 0) {
    const submitted = dataset.sampleSubmission?.header ?? [];
    const held = { ...part([...train, ...validation], test), training, submitted };
    dataset.testTable = await readHeld(test.map(shapeOf), held);
    dataset.impliedTarget = (await implyTarget(table, dataset.testTable, submitted, targetIn))?.name;
  }
  for (const held of [dataset.validation, dataset.testTable]) {
    const absent = held?.absent.filter((name) => name !== dataset.impliedTarget) ?? [];
    if (held && absent.length > 0)
      report.notes.push(
        `${quotedNames(held.files)}: Lacks ${counted(absent.length, "column")} of the training table: ${quotedNames(absent)}.`,
      );
  }
  return dataset;
}

/** Of the columns that a test set lacks or leaves empty: the submission's, the only one lacking, or the usual target. */
async function implyTarget(
  table: Table,
  test: TestTable,
  submitted: string[],
  targetIn: (table: Table) => Promise<Column | undefined>,
): Promise<Column | undefined> {
  const open = table.columns.filter(
    ({ role }, k) =>
      (role === "measurement" || role === "category") && !test.columns[k].values.some(isPresent),
  );
  if (open.length === 0) return undefined;
  const absent = new Set(test.absent);
  const lacking = open.filter(({ name }) => absent.has(name));
  const target =
    submitted.flatMap((name) => findColumn(open, name) ?? []).at(-1) ??
    (lacking.length === 1 ? lacking[0] : await targetIn(table));
  return target && open.includes(target) ? target : undefined;
}
