import { nameKey } from "../../data/dataset";
import type { FileRole, ReadSettings } from "../../data/read-settings";
import { givenRole, isNamedAsHeld, namedRole } from "../../data/sets/names";
import { quotedNames } from "../../data/wording";
import type { ProblemSettings } from "../../problem/problem";
import type { Summary } from "../../worker/file-jobs";
import type { Request } from "./preview";

// What becomes of files that are opened while others are in the preview or on screen.

/** The files that were there first. */
export interface Host extends Request {
  summary: Summary;
  target: string | undefined;
  isAccepted: boolean;
}

const withRoles = (read: ReadSettings, roles: [string, FileRole][]): ReadSettings =>
  roles.length > 0 ? { ...read, roles: { ...read.roles, ...Object.fromEntries(roles) } } : read;

const namesOf = (files: { name: string }[]): string[] => files.map(({ name }) => name);

const trainingNames = ({ report }: Summary): string[] =>
  namesOf(report.files.filter(({ role }) => role === "train"));

/** The keys of the columns that have values in one table and not in the other. */
function onlyIn(one: Summary, other: Summary): string[] {
  const filled = ({ columns }: Summary): string[] =>
    columns.flatMap(({ name, role }) => (role === "empty" ? [] : nameKey(name)));
  const known = new Set(filled(other));
  return filled(one).filter((key) => !known.has(key));
}

/**
 * The host's files and the new ones as one request, if they seem to belong together. `alone` is the new files read by
 * themselves, or null if they hold nothing to train on.
 */
export function together(host: Host, files: File[], alone: Summary | null): Request | null {
  const { summary, isAccepted, read, base, choice } = host;
  const names = namesOf(files);
  const all = [...host.files.filter(({ name }) => !names.includes(name)), ...files];
  const added = { files: all, read, base, choice };
  if (!alone) return added;
  const [earlier, later] = [trainingNames(summary), trainingNames(alone)];
  if (later.some((name) => earlier.includes(name))) return null;
  const afresh = { files: all, read: {}, base: null, choice: null };
  if (earlier.every(isNamedAsHeld)) {
    // Names such as test1 and test2 tell nothing apart.
    return later.some((name) => namedRole(name) === namedRole(earlier[0])) ? null : afresh;
  }
  if (later.every(isNamedAsHeld)) return added;

  // Without a header or a telling name, a like width is chance.
  if (summary.report.headerRow === 0 || alone.report.headerRow === 0) return null;
  const [lacking, extra] = [onlyIn(summary, alone), onlyIn(alone, summary)];
  if (extra.length === 0 && lacking.length === 1 && lacking[0] === nameKey(host.target ?? "")) {
    const roles = later.map((name): [string, FileRole] => [name, "test"]);
    return { ...added, read: withRoles(read, roles) };
  }
  if (isAccepted || lacking.length + extra.length > 1) return null;
  return extra.length > 0 ? afresh : added;
}

/** The settings with every table's role as it is now, so that a change to one file moves no other. */
function pinned(read: ReadSettings, { report }: Summary): ReadSettings {
  const roles = report.files.flatMap(({ name, role }): [string, FileRole][] =>
    role === "train" || role === "validation" || role === "test"
      ? [[name, givenRole(read, name) ?? role]]
      : [],
  );
  return withRoles(read, roles);
}

export const withRole = (host: Host, name: string, role: FileRole): Request => ({
  ...host,
  read: withRoles(pinned(host.read, host.summary), [[name, role]]),
});

/** A file inside an archive cannot be taken out, so it is set aside. */
export function without(host: Host, names: string[]): Request {
  const { base, choice } = host;
  const files = host.files.filter(({ name }) => !names.includes(name));
  const packed = names.filter((name) => !namesOf(host.files).includes(name));
  const { roles = {}, ...rest } = pinned(host.read, host.summary);
  const kept = Object.entries(roles).filter(([name]) => !names.includes(name));
  const read = withRoles(rest, [...kept, ...packed.map((name): [string, FileRole] => [name, "unused"])]);
  return { files, read, base, choice };
}

/** The host's files with these in place of its test set, and all else as it is. */
export function withTestSet(host: Host, files: File[]): Request {
  const { report } = host.summary;
  const old = [
    ...report.files.filter(({ role }) => role === "test" || role === "windows" || role === "answers"),
    ...host.files.filter(({ name }) => givenRole(host.read, name) === "test"),
  ];
  const rest = without(host, namesOf(old));
  const taken = new Set([...namesOf(rest.files), ...Object.keys(rest.read.roles ?? {})]);
  // Roles go by name, so a namesake of the training file needs a name of its own.
  const added = files.map((file) => {
    let { name } = file;
    while (taken.has(name)) name = `new ${name}`;
    return name === file.name ? file : new File([file], name);
  });
  const tables = namesOf(added).filter((name) => added.length === 1 || namedRole(name) !== "submission");
  const roles = tables.map((name): [string, FileRole] => [name, "test"]);
  return { ...rest, files: [...rest.files, ...added], read: withRoles(rest.read, roles) };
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
