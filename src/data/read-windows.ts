import { counted } from "../math/format";
import { clean } from "./columns/clean";
import { findColumn, type Table, type TestWindows } from "./dataset";
import { isTemplate, lacksNumbers, matchAnswers, toTest, toWindows } from "./layouts/windows";
import type { ReadSettings } from "./read-settings";
import { askFor, emptyReport, type Report, reportMissing } from "./report";
import { scan } from "./sheet/scan";
import type { Sheet } from "./sheet/sheet";
import type { TableFile } from "./sheet/table-file";
import { isPresent } from "./statistics";
import { quoted, quotedNames } from "./wording";

/** Reads the test windows and their answers, and adds to the table's report. */
export async function readWindows(
  { windows, answers }: { windows: TableFile[]; answers: TableFile[] },
  table: Table,
  settings: ReadSettings,
  report: Report,
): Promise<TestWindows | null> {
  const answerSheets = await readAnswers(answers, windows.length > 0, settings, report);
  if (windows.length === 0) return null;

  report.files.push(...windows.map(({ file }) => ({ name: file.name, role: "windows" as const })));
  const own = reportFor(windows[0], report);
  const read = toWindows(await scan(windows, { settings, report: own, labelColumns: 2 }));
  clean(read.fields, settings, own);
  report.notes.push(
    `Found ${counted(read.ids.length, "test window")} of ${counted(read.steps, "step")}.`,
    ...own.notes.map((note) => `Test windows: ${note}`),
  );
  for (const { columns, spelling, count, keepable } of own.missing)
    reportMissing(report, columns, spelling, count, keepable);
  askFor(report, "Test windows", own);

  const matched = answerSheets.length > 0 ? matchAnswers(answerSheets, read.ids) : null;
  const unanswered = matched ? read.ids.filter((_, index) => !isPresent(matched[index])) : [];
  if (unanswered.length > 0) {
    report.notes.push(
      `There is no answer for ${counted(unanswered.length, "test window")}: ${quotedNames(unanswered)}. Answers are matched by id.`,
    );
  }
  const headings = answerSheets.flatMap(({ fields }) => fields.slice(1).filter(({ isNamed }) => isNamed));
  const [answersColumn] = headings.flatMap(({ name }) => findColumn(table.columns, name)?.name ?? []);
  return { ...toTest(read, matched, table), answersColumn };
}

/** A test file has a report of its own, as the decisions in the table's are about the table. */
const reportFor = ({ separator }: TableFile, { encoding }: Report): Report => ({
  ...emptyReport(encoding),
  separator,
});

/** The files of answers that can be used, with a note on each of the others. */
async function readAnswers(
  sources: TableFile[],
  hasWindows: boolean,
  settings: ReadSettings,
  report: Report,
): Promise<Sheet[]> {
  const sheets: Sheet[] = [];
  for (const source of sources) {
    const own = reportFor(source, report);
    const sheet = await scan([source], { settings, report: own, labelColumns: 1 });
    const name = quoted(source.file.name);
    const isForm = lacksNumbers(sheet) || isTemplate(sheet);
    report.files.push({ name: source.file.name, role: isForm ? "submission" : "answers" });
    if (lacksNumbers(sheet))
      report.notes.push(`${name} has no numbers beside its ids, so it is not used as answers.`);
    else if (isTemplate(sheet))
      report.notes.push(
        `${name} has only zeros or blanks, so it is a sample submission and not the answers.`,
      );
    else if (!hasWindows)
      report.notes.push(`${name} holds answers, which are not used without their test windows.`);
    else {
      sheets.push(sheet);
      report.notes.push(...own.notes.map((note) => `Answers: ${note}`));
      askFor(report, "Answers", own);
    }
  }
  return sheets;
}
