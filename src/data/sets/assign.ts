import { isIdName } from "../columns/roles";
import type { FileRole, ReadSettings } from "../read-settings";
import { placesIn } from "../sheet/join";
import { best } from "../statistics";
import { isNamedAsLabels, legacyRoles, type NamedRole, namedRole, namedRoles, settledRole } from "./names";

/** All that is known of a table when its role is chosen. */
export interface Outline {
  name: string;
  /** Its name, after its archive and its folders. */
  path: string;
  size: number;
  columns: string[];
  hasHeader: boolean;
  /** Columns with neither a name nor a value, which no other file needs to have. */
  margins?: string[];
  /** Whether the target's column is there, but empty. */
  isUnanswered?: boolean;
  /** The names of the tables that hold this one's rows. */
  within?: string[];
}

export interface Assignment {
  role: FileRole | "submission";
  /** Its columns go beside those of the other files in its role. */
  isLabels?: boolean;
  /** Why it is not used, and the table that it was compared with. */
  aside?: { reason: "columns" | "name" | "rows" | "labels"; beside: string };
}

type Word = NamedRole | FileRole;

/** A table without this column holds the daily figures of an hourly one. */
const HOUR_NAME = /^(?:hr|hour)$/i;
const MOST_KEYS = 2;

/** The columns of `file` that `other` lacks. */
function onlyIn(file: Outline, other: Outline): string[] {
  const places = placesIn(other.columns, file.columns);
  return file.columns.filter((name, k) => places[k] < 0 && !file.margins?.includes(name));
}

const canStack = (a: Outline, b: Outline): boolean => onlyIn(a, b).length + onlyIn(b, a).length === 0;

/** The columns by which labels are matched to a table's rows. With none, they are matched in order. */
export function keysOf(labels: Outline, table: Outline): string[] {
  if (!labels.hasHeader) return labels.columns.slice(0, -1).slice(0, 1);
  const own = onlyIn(labels, table);
  return labels.columns.filter((name) => !own.includes(name));
}

function areLabelsFor(file: Outline, table: Outline): boolean {
  const [width, keys] = [file.columns.length, keysOf(file, table).length];
  if (isNamedAsLabels(table.name) || keys > MOST_KEYS || keys >= Math.min(width, table.columns.length))
    return false;
  if (isNamedAsLabels(file.name)) return true;
  const isOfOneSet = namedRole(file.name) !== undefined && namedRole(file.name) === namedRole(table.name);
  return isOfOneSet && file.hasHeader && width - keys === 1 && table.columns.length - keys > 1;
}

/** What each list says last, once the words that they all share are gone: `test1` and `test2` tell nothing apart. */
function telling(said: Word[][]): (Word | undefined)[] {
  const shared = said[0]?.find((word) => said.every((words) => words.includes(word)));
  if (!shared) return said.map((words) => words.at(-1));
  return telling(said.map((words) => words.toSpliced(words.indexOf(shared), 1)));
}

/**
 * What each file is for: as the settings say, or else as its name and its columns propose. Where that leaves a doubt
 * whether its rows are for training, a file is set aside.
 */
export function assignRoles(files: Outline[], settings: ReadSettings): Assignment[] {
  const isLegacy = settings.legacyRules;
  const given = ({ name }: Outline): Assignment["role"] | undefined => settledRole(settings, name);
  const saidOf = (file: Outline): NamedRole[] => (isLegacy ? legacyRoles(file.name) : namedRoles(file.name));

  const isForm = (file: Outline): boolean =>
    (given(file) ?? saidOf(file).at(-1)) === "submission" &&
    (file.columns.length === 2 ||
      (!isLegacy && files.every((other) => other === file || !canStack(file, other))));
  const rest = files.every(isForm) ? files : files.filter((file) => !isForm(file));
  const words = telling(rest.map((file) => [given(file) ?? saidOf(file)].flat()));
  const folders = telling(
    rest.map(({ path }) =>
      isLegacy ? [] : namedRoles(path.replace(/[^/]*$/, "").replace(/[^/]*\.gz\//gi, "")),
    ),
  );
  const named = (file: Outline): Word | undefined => words[rest.indexOf(file)] ?? folders[rest.indexOf(file)];
  const isNamedForTraining = (file: Outline): boolean =>
    saidOf(file).at(-1) === "train" || (!given(file) && named(file) === "train");
  const labels = isLegacy ? [] : rest.filter((file) => rest.some((table) => areLabelsFor(file, table)));
  const tables = rest.filter((file) => !labels.includes(file));

  const isUnanswered = (file: Outline): boolean => file.isUnanswered === true && !isNamedForTraining(file);
  const propose = (file: Outline, main: Outline | undefined): Word => {
    const word = named(file);
    if (!main || word === "train") return "train";
    const [lacking, own] = [onlyIn(main, file), onlyIn(file, main)];
    if (isUnanswered(file) || (lacking.length === 1 && own.length === 0 && !HOUR_NAME.test(lacking[0])))
      return "test";
    const hasHalf = lacking.length * 2 <= main.columns.length;
    // A held file may lack much, and have an id of its own. Other columns in place of several make it other data.
    const isPart = lacking.length < main.columns.length && own.every(isIdName);
    const isAlike = isLegacy ? hasHalf : isPart || (hasHalf && lacking.length <= 1);
    return isAlike && word && word !== "submission" ? word : "train";
  };
  const standing = (file: Outline): number => {
    const word = isLegacy ? saidOf(file).at(-1) : named(file);
    return given(file) ? 3 : word === "train" ? 2 : Number(!word);
  };
  const likeliest = (among: Outline[], measure: (file: Outline) => number): Outline | undefined => {
    const highest = Math.max(...among.map(standing));
    return best(
      among.filter((file) => standing(file) === highest),
      measure,
    );
  };
  const candidates = tables.filter(
    (file) => (given(file) ?? (isUnanswered(file) ? "test" : "train")) === "train",
  );
  const widest = likeliest(candidates, ({ columns }) => columns.length);
  const holdsHeldRows = ({ name }: Outline): boolean =>
    !isLegacy && tables.some((file) => file.within?.includes(name) && standing(file) === 0);
  // The largest comes first, unless it is the whole of which others are the parts.
  const claim = (file: Outline): number => (holdsHeldRows(file) ? -1 / file.size : file.size);
  const trainers = candidates.filter((file) => given(file) ?? propose(file, widest) === "train");
  const main =
    (isLegacy
      ? best(trainers, (file) => (isNamedForTraining(file) ? file.size : -1 / file.size))
      : likeliest(trainers, claim)) ?? widest;

  const proposed = tables.map((file) => given(file) ?? propose(file, main));
  const held = proposed.includes("test") ? "validation" : "test";
  const assigned = new Map(
    tables.map((file, k): [Outline, Assignment] => [
      file,
      { role: proposed[k] === "held" ? held : proposed[k] },
    ]),
  );
  const setAside = (file: Outline, reason: NonNullable<Assignment["aside"]>["reason"], beside = file): void =>
    void assigned.set(file, { role: "unused", aside: { reason, beside: beside.name } });

  const training = tables.filter((file) => assigned.get(file)?.role === "train");
  const namedTrainer = training.find((file) => !isLegacy && isNamedForTraining(file));
  const kept = training.filter((file) => file === main || (given(file) && !isLegacy));
  for (const file of training.filter((each) => !kept.includes(each)).sort((a, b) => claim(b) - claim(a))) {
    const twin = kept.find((other) => file.within?.includes(other.name) || other.within?.includes(file.name));
    if (twin) setAside(file, "rows", twin);
    else if (main && !canStack(main, file)) setAside(file, "columns", main);
    else if (namedTrainer && !isNamedForTraining(file)) setAside(file, "name", namedTrainer);
    else kept.push(file);
  }

  // Formats 1 and 2 gave the roles only once an archive's strangers were out of the way.
  const left = files.filter((file) => !assigned.get(file)?.aside);
  if (isLegacy && left.length < files.length)
    for (const [k, assignment] of assignRoles(left, settings).entries()) assigned.set(left[k], assignment);

  for (const file of labels) {
    const owners = tables.filter(
      (table) => areLabelsFor(file, table) && assigned.get(table)?.role !== "unused",
    );
    const fits = (table: Outline): boolean =>
      given(file)
        ? assigned.get(table)?.role === given(file)
        : !named(file) || named(file) === (named(table) ?? "train");
    const owner = owners.filter(fits).find((table) => kept.includes(table)) ?? owners.find(fits);
    if (owner) assigned.set(file, { role: assigned.get(owner)?.role ?? "train", isLabels: true });
    else if (given(file) === "unused") assigned.set(file, { role: "unused" });
    else setAside(file, "labels");
  }
  return files.map((file) => assigned.get(file) ?? { role: "submission" });
}
