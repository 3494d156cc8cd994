import type { FileRole, ReadSettings } from "../../data/read-settings";
import type { Report } from "../../data/report";
import { assignRoles } from "../../data/sets/assign";
import { forOtherTests } from "../../data/sets/decided";
import { givenRole, isNamedAsHeld, namedRole } from "../../data/sets/names";
import type { Outline } from "../../data/sets/outline";
import { placesIn } from "../../data/sheet/join";
import { quotedNames } from "../../data/wording";
import type { ProblemSettings } from "../../problem/problem";
import type { Summary } from "../../worker/file-jobs";
import { afresh, type Request } from "./request";

// What becomes of files that are opened while others are in the preview or on screen.

/** The files that are in the preview or on screen. */
export interface OpenFiles extends Request {
  summary: Summary;
  target: string | undefined;
  isAccepted: boolean;
}

const withRoles = (read: ReadSettings, roles: [string, FileRole][]): ReadSettings =>
  roles.length > 0 ? { ...read, roles: { ...read.roles, ...Object.fromEntries(roles) } } : read;

const namesOf = (files: { name: string }[]): string[] => files.map(({ name }) => name);

const trainingNames = (report: Report): string[] =>
  namesOf(report.files.filter(({ role }) => role === "train"));

/** Work goes on only while one of its own files is trained on. Other data is other work, and is saved beside it. */
export const sharesTraining = (before: Report, after: Report): boolean =>
  trainingNames(after).some((name) => trainingNames(before).includes(name));

/** The training table of a reading, under the name of its first file. */
function outlineOf(summary: Summary, target: string | undefined): Outline {
  const [name] = trainingNames(summary.report);
  const { sourceColumns, headerRow } = summary.report;
  const isUnanswered = summary.columns.some((column) => column.name === target && column.role === "empty");
  return { name, path: name, size: 1, columns: sourceColumns, hasHeader: headerRow > 0, isUnanswered };
}

/**
 * The open files and the new ones as one request, if each has a role beside the others. `alone` is the new files read
 * by themselves, or null if they hold nothing to train on.
 */
export function together(open: OpenFiles, files: File[], alone: Summary | null): Request | null {
  const { summary, target, isAccepted, base, choice } = open;
  const all = [...open.files.filter(({ name }) => !namesOf(files).includes(name)), ...files];
  const added = {
    files: all,
    read: { ...open.read, decided: undefined, scoresSeenRows: undefined },
    base,
    choice,
  };
  if (!alone) return added;
  if (sharesTraining(summary.report, alone.report)) return null;
  const [earlier, later] = [outlineOf(summary, target), outlineOf(alone, target)];
  const [was, is] = assignRoles([earlier, later], {});
  const isToldByName =
    [earlier, later].some(({ name }) => isNamedAsHeld(name)) || was.isLabels || is.isLabels;
  if (is.aside?.reason === "columns" || was.aside?.reason === "columns") return null;
  // Without a header or a telling name, a like width is chance.
  if (!isToldByName && !(earlier.hasHeader && later.hasHeader)) return null;
  if (was.role !== "train" || was.isLabels || (is.isLabels && is.role === "train"))
    return isToldByName || !isAccepted ? afresh(all) : null;
  const lacksTarget = is.role === "test" && placesIn(later.columns, [target ?? ""])[0] < 0;
  if (!lacksTarget && !later.isUnanswered && (is.role === "train" || !isNamedAsHeld(later.name)))
    return isAccepted ? null : added;
  // The reader does not know the user's own target, and would give older work's files their roles by older rules.
  const role = is.role === "validation" ? is.role : "test";
  const given = later.isUnanswered || open.read.legacyRules ? trainingNames(alone.report) : [];
  const roles = given.map((name): [string, FileRole] => [name, role]);
  return { ...added, read: withRoles(forOtherTests(open.read), roles) };
}

/** The settings with every table's role as it is now, so that a change to one file moves no other. */
function pinned(read: ReadSettings, { report }: Summary): ReadSettings {
  const roles = report.files.flatMap(({ name, role }): [string, FileRole][] =>
    role === "submission" || role === "windows" || role === "answers"
      ? []
      : [[name, givenRole(read, name) ?? role]],
  );
  return withRoles({ ...read, decided: undefined }, roles);
}

export const withRole = (open: OpenFiles, name: string, role: FileRole): Request => ({
  ...open,
  read: withRoles(pinned(open.read, open.summary), [[name, role]]),
});

/** A file inside an archive cannot be taken out, so it is set aside. */
export function without(open: OpenFiles, names: string[]): Request {
  const { base, choice } = open;
  const files = open.files.filter(({ name }) => !names.includes(name));
  const packed = names.filter((name) => !namesOf(open.files).includes(name));
  // What is left without its training files is other data, to which nothing of theirs applies.
  if (packed.length === 0 && trainingNames(open.summary.report).every((name) => names.includes(name)))
    return afresh(files);
  const { roles = {}, ...rest } = pinned(open.read, open.summary);
  const kept = Object.entries(roles).filter(([name]) => !names.includes(name));
  const read = withRoles(rest, [...kept, ...packed.map((name): [string, FileRole] => [name, "unused"])]);
  return { files, read, base, choice };
}

/** The open files with these in place of its test set, and all else as it is. */
export function withTestSet(open: OpenFiles, files: File[]): Request {
  const { report } = open.summary;
  const old = [
    ...report.files.filter(({ role }) => role === "test" || role === "windows" || role === "answers"),
    ...open.files.filter(({ name }) => givenRole(open.read, name) === "test"),
  ];
  const rest = without(open, namesOf(old));
  const taken = new Set([...namesOf(rest.files), ...Object.keys(rest.read.roles ?? {})]);
  // Roles go by name, so a namesake of the training file needs a name of its own.
  const added = files.map((file) => {
    let { name } = file;
    while (taken.has(name)) name = `new ${name}`;
    return name === file.name ? file : new File([file], name);
  });
  const tables = namesOf(added).filter((name) => added.length === 1 || namedRole(name) !== "submission");
  const roles = tables.map((name): [string, FileRole] => [name, "test"]);
  const read = forOtherTests({ ...rest.read, decided: open.read.decided, scoresSeenRows: undefined });
  return { ...rest, files: [...rest.files, ...added], read: withRoles(read, roles) };
}

/** Why the test set cannot be predicted, if it cannot. */
export function whyUnfit(
  { testTable, test }: Summary,
  { features, derived }: ProblemSettings,
): string | null {
  if (!testTable && !test) return "There are no rows to predict in that file, only answers.";
  const used = new Set([...features, ...derived.flatMap((each) => ("column" in each ? each.column : []))]);
  const lacking = testTable?.absent.filter((name) => used.has(name)) ?? [];
  if (!testTable || lacking.length === 0) return null;
  const [noun, it] = lacking.length > 1 ? ["columns", "them"] : ["column", "it"];
  return `${quotedNames(testTable.files)} lacks the ${noun} ${quotedNames(lacking)}, which the model uses. Add ${it} to the file, or take ${it} out of the features.`;
}
