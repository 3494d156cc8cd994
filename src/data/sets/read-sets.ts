import { counted } from "../../math/format";
import { type Column, type Dataset, findColumn, type Table, type TestTable } from "../dataset";
import { InputError, needsTable } from "../input-error";
import { refuseMisfits } from "../layouts/test-files";
import type { FileRole, ReadSettings } from "../read-settings";
import { readTable } from "../read-table";
import { readWindows } from "../read-windows";
import { emptyReport } from "../report";
import { placesIn } from "../sheet/join";
import type { ScanOptions } from "../sheet/scan";
import type { TableFile } from "../sheet/table-file";
import { encodingOf } from "../sheet/text";
import { best, countWhere, isPresent } from "../statistics";
import { quoted, quotedNames } from "../wording";
import { type Assignment, assignRoles } from "./assign";
import { findUnanswered, findWholes } from "./evidence";
import { withLabels } from "./labels";
import { legacyRoles } from "./legacy-roles";
import { settledRole } from "./names";
import { outlineOf } from "./outline";
import { readHeld } from "./read-held";
import { writtenColumns } from "./rows";
import type { Sorted, SourceFile } from "./sort";

/** Names the column that would be predicted in a training table. */
export type TargetOf = (dataset: Dataset) => Promise<string | undefined>;

const namesOf = (sources: TableFile[]): string[] => sources.map(({ file }) => file.name);
const bytesOf = (sources: TableFile[]): number => sources.reduce((sum, { file }) => sum + file.size, 0);

const REASONS = {
  columns: (beside: string) => `whose columns are not those of ${beside}`,
  name: (beside: string) => `as only ${beside} is named for training. Choose a role to use more`,
  rows: (beside: string) => `whose rows overlap those of ${beside}`,
  labels: () => "whose labels have no file of rows to go with",
};

/** One note for each reason to set files aside. */
function noteAsides(tables: TableFile[], roles: Assignment[]): string[] {
  const reasons = roles.map(({ aside }) => aside && REASONS[aside.reason](quoted(aside.beside)));
  return [...new Set(reasons)].flatMap((reason) =>
    reason
      ? `Left out ${quotedNames(namesOf(tables.filter((_, k) => reasons[k] === reason)))}, ${reason}.`
      : [],
  );
}

/** Assigns roles, and again with what the rows say of the tables that might be trained on. */
async function rolesOf(
  tables: SourceFile[],
  settings: ReadSettings,
  targetIn: (source: TableFile) => Promise<Column | undefined>,
): Promise<Assignment[]> {
  const encoding = encodingOf(settings);
  const unansweredAmong = (sources: SourceFile[]): Promise<SourceFile[]> =>
    findUnanswered(sources, encoding, targetIn);
  if (settings.legacyRules) return legacyRoles(tables, settings, unansweredAmong);
  const outlines = tables.map(outlineOf);
  const first = assignRoles(outlines, settings);
  const open = tables.filter(
    (_, k) => !first[k].isLabels && (first[k].role === "train" || first[k].aside?.reason === "name"),
  );
  if (open.length < 2 || open.every(({ file }) => settledRole(settings, file.name))) return first;
  const unanswered = await unansweredAmong(open);
  const within = await findWholes(tables, open, encoding);
  return assignRoles(
    outlines.map((outline, k) => ({
      ...outline,
      within: within[k],
      isUnanswered: unanswered.includes(tables[k]),
    })),
    settings,
  );
}

/** Reads several files, each in its role. */
export async function readSets(sorted: Sorted, options: ScanOptions, targetOf: TargetOf): Promise<Dataset> {
  const { settings, report } = options;
  const { tables, windows, answers } = sorted;
  const targetIn = async (table: Table): Promise<Column | undefined> =>
    findColumn(table.columns, (await targetOf({ table, test: null, report })) ?? "");
  const roles = await rolesOf(tables, settings, async (source) =>
    targetIn((await readTable([source], { settings, report: emptyReport(report.encoding) })).table),
  );
  // A file that the user chose is not passed over for its columns: joining it says what is wrong.
  for (const [k, { aside }] of roles.entries())
    if (aside?.reason === "columns" && !tables[k].archive) roles[k] = { role: "train" };
  report.notes.push(...noteAsides(tables, roles));
  const withRole = (wanted: Assignment["role"], areLabels = false): SourceFile[] =>
    tables.filter((_, k) => roles[k].role === wanted && (roles[k].isLabels ?? false) === areLabels);
  const [train, validation, test] = [withRole("train"), withRole("validation"), withRole("test")];
  const [form] = withRole("submission");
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
  const training = await readTable(
    await withLabels(train, withRole("train", true), report),
    part([], train),
    test[0],
  );
  const { table } = training;
  const shapeOf = (source: SourceFile): TableFile =>
    best([source, source.detected], ({ names }) =>
      countWhere(placesIn(names, training.source.names), (place) => place >= 0),
    ) ?? source;
  const heldIn = (role: FileRole): Promise<TableFile[]> =>
    withLabels(withRole(role).map(shapeOf), withRole(role, true), report);

  report.files = tables.map(({ file }, k) => ({ name: file.name, role: roles[k].role }));
  const isNamedOnce = ({ file }: SourceFile): boolean =>
    countWhere(tables, (other) => other.file.name === file.name) === 1;
  report.shapes = Object.fromEntries(
    tables
      .filter(isNamedOnce)
      .map(({ file, detected: { separator, header } }) => [file.name, { separator, headerRow: header + 1 }]),
  );
  const dataset: Dataset = { table, test: await readWindows(sorted, table, settings, report), report };
  if (validation.length > 0) {
    const held = { ...part(train, validation), training };
    const { ids, written, ...rows } = await readHeld(await heldIn("validation"), held);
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
    dataset.testTable = await readHeld(await heldIn("test"), held);
    dataset.impliedTarget = (await implyTarget(table, dataset.testTable, submitted, targetIn))?.name;
  }
  if (withRole("train", true).length > 0) dataset.impliedTarget ??= table.columns.at(-1)?.name;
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
