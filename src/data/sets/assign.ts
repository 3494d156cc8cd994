import { isIdName } from "../columns/roles";
import type { FileRole, ReadSettings } from "../read-settings";
import { best } from "../statistics";
import { isNamedAsLabels, type NamedRole, namedRole, namedRoles, settledRole } from "./names";
import { canStack, keysOf, lacksOnlyTarget, type Outline, onlyIn } from "./outline";

export interface Assignment {
  role: FileRole | "submission";
  /** Its columns go beside those of the other files in its role. */
  isLabels?: boolean;
  /** Why it is not used, and the table that it was compared with. */
  aside?: { reason: "columns" | "name" | "rows" | "labels"; beside: string };
}

type Word = NamedRole | FileRole;

interface Candidate extends Outline {
  given?: Assignment["role"];
  /** What its name, or else its folder, says of it that the others' do not. */
  word?: Word;
}

const MOST_KEYS = 2;

/**
 * What each file is for: as the settings say, or else as its name and its columns propose. Where that leaves a doubt
 * whether its rows are for training, a file is set aside.
 */
export function assignRoles(outlines: Outline[], settings: ReadSettings): Assignment[] {
  const files = outlines.map((file): Candidate => ({ ...file, given: settledRole(settings, file.name) }));
  const hasTest = files.some(({ given, name }) => (given ?? namedRole(name)) === "test");
  function isSample(file: Candidate): boolean {
    const word = file.given ?? namedRole(file.name);
    const isUnlike = (): boolean => !files.some((other) => other !== file && canStack(file, other));
    if (word === "submission")
      return file.columns.length === 2 || (hasTest && files.length > 2) || isUnlike();
    return !word && hasTest && /sample|example/i.test(file.name) && isUnlike();
  }
  const rest = files.every(isSample) ? files : files.filter((file) => !isSample(file));
  const names = telling(rest.map(({ given, name }) => (given ? [given] : namedRoles(name))));
  const folders = telling(rest.map(({ path }) => namedRoles(path.replace(/[^/]*$|[^/]*\.gz\//gi, ""))));
  for (const [k, file] of rest.entries()) file.word = names[k] ?? folders[k];

  const labels = rest.filter((file) => ownersOf(file, rest).length > 0);
  const tables = rest.filter((file) => !labels.includes(file));
  const assigned = assignTables(tables);
  for (const file of labels) assigned.set(file, assignLabels(file, ownersOf(file, tables), assigned));
  return files.map((file) => assigned.get(file) ?? { role: "submission" });
}

/** What each list says last, once the words that they all share are gone: `test1` and `test2` tell nothing apart. */
function telling(said: Word[][]): (Word | undefined)[] {
  const shared = said[0]?.find((word) => said.every((words) => words.includes(word)));
  if (!shared) return said.map((words) => words.at(-1));
  return telling(said.map((words) => words.toSpliced(words.indexOf(shared), 1)));
}

const isNamedToTrain = ({ name, given, word }: Candidate): boolean =>
  namedRole(name) === "train" || (!given && word === "train");

const standingOf = ({ given, word }: Candidate): number => (given ? 3 : word === "train" ? 2 : Number(!word));

function likeliest(files: Candidate[], measure: (file: Candidate) => number): Candidate | undefined {
  const highest = Math.max(...files.map(standingOf));
  return best(
    files.filter((file) => standingOf(file) === highest),
    measure,
  );
}

/** pandas writes its index first, without a name. */
const isRowLabel = (name: string): boolean => /^(?:id|index|column 1|unnamed: 0)$/i.test(name);

/** A table's role beside the one that is trained on. */
function propose(file: Candidate, main: Candidate | undefined): Word {
  const { given, word, isUnanswered } = file;
  if (given || !main || word === "train") return given ?? "train";
  const lacksTarget = lacksOnlyTarget(file, main) && !onlyIn(main, file).every(isRowLabel);
  if ((isUnanswered && !isNamedToTrain(file)) || lacksTarget) return "test";
  // A held file may lack much, and have an id of its own. Other columns in place of several make it other
  // data, unless both names say that the two belong together.
  const lacking = onlyIn(main, file).length;
  const isPair = lacking * 2 <= main.columns.length && isNamedToTrain(main);
  const isAlike =
    lacking < main.columns.length && (lacking <= 1 || isPair || onlyIn(file, main).every(isIdName));
  return isAlike && word && word !== "submission" ? word : "train";
}

const setAside = (reason: NonNullable<Assignment["aside"]>["reason"], { name }: Outline): Assignment => ({
  role: "unused",
  aside: { reason, beside: name },
});

function assignTables(tables: Candidate[]): Map<Candidate, Assignment> {
  const candidates = tables.filter(({ given = "train" }) => given === "train");
  const widest = likeliest(candidates, ({ columns }) => columns.length);
  // The largest comes first, unless it is the whole of which a held file is a part.
  const wholes = new Set(tables.flatMap((file) => (standingOf(file) === 0 && file.within) || []));
  const claim = ({ name, size }: Candidate): number => (wholes.has(name) ? -1 / size : size);
  const main =
    likeliest(
      candidates.filter((file) => propose(file, widest) === "train"),
      claim,
    ) ?? widest;
  const words = tables.map((file) => propose(file, main));
  const held = words.includes("test") ? "validation" : "test";
  const assigned = new Map<Candidate, Assignment>(
    words.map((word, k) => [tables[k], { role: word === "held" ? held : word }]),
  );

  const training = tables.filter((_, k) => words[k] === "train");
  const named = training.find(isNamedToTrain);
  const kept = training.filter((file) => file === main || file.given);
  for (const file of training.filter((each) => !kept.includes(each)).sort((a, b) => claim(b) - claim(a))) {
    const twin = kept.find((other) => file.within?.includes(other.name) || other.within?.includes(file.name));
    if (twin) assigned.set(file, setAside("rows", twin));
    else if (main && !canStack(main, file)) assigned.set(file, setAside("columns", main));
    else if (named && !isNamedToTrain(file)) assigned.set(file, setAside("name", named));
    else kept.push(file);
  }
  return assigned;
}

/** The tables whose labels a file could be: it is named as labels, or adds one column to a table of the same set. */
function ownersOf(file: Outline, tables: Candidate[]): Candidate[] {
  const [isNamed, set, width] = [isNamedAsLabels(file.name), namedRole(file.name), file.columns.length];
  if (!isNamed && !(set && file.hasHeader && width <= MOST_KEYS + 1)) return [];
  return tables.filter((table) => {
    const keys = keysOf(file, table).length;
    const own = table.columns.length - keys;
    if (keys > MOST_KEYS || keys === width || own < 1 || isNamedAsLabels(table.name)) return false;
    return isNamed
      ? width - keys < Math.max(2, own)
      : width - keys === 1 && own > 1 && namedRole(table.name) === set;
  });
}

function assignLabels(
  file: Candidate,
  owners: Candidate[],
  assigned: Map<Candidate, Assignment>,
): Assignment {
  const { given, word } = file;
  if (given === "unused") return { role: given };
  const roles = owners.flatMap((table) => {
    const role = assigned.get(table)?.role ?? "unused";
    const fits = given ? role === given : !word || word === role || word === table.word;
    return fits && role !== "unused" ? role : [];
  });
  if (roles.length === 0) return setAside("labels", file);
  return { role: roles.includes("train") ? "train" : roles[0], isLabels: true };
}
