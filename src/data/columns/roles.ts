import { answerOf, isAnswer } from "../cells/answers";
import { type Column, type Named, nameKey, type Role } from "../dataset";
import type { TimedSheet } from "../layouts/arrange";
import { MAX_LEVELS } from "../limits";
import type { ColumnType, ReadSettings } from "../read-settings";
import { type Field, labelOf } from "../sheet/sheet";
import { mixOfSigns } from "../sheet/signs";
import { encodingOf } from "../sheet/text";
import { allPresent, countWhere, isPresent, sortedPresent } from "../statistics";
import { distinctCount } from "../time/step";
import { quoted } from "../wording";

const ID_NAME = /(?:^|[ _.-])(?:id|ID|Id|code|CODE|Code)$|[a-z](?:Id|ID)$|^(?:id|ID|Id)[ _]/;
/** These also name measurements: NO is nitric oxide. */
const COUNTER_NAME =
  /^(?:#|no\.?|nr\.?|num|number|index|idx|row|rownames|row.?(?:number|num|no)|s\.? ?no\.?|serial.*|unnamed.*|instant|obs)$/i;

export const isIdName = (name: string): boolean => ID_NAME.test(name) || COUNTER_NAME.test(name);

export const countsRows = ({ values }: Field): boolean =>
  values.length > 2 &&
  (values[0] === 0 || values[0] === 1) &&
  values.every((value, row) => value === values[0] + row);

function isIdentifier(field: Field, { fields }: TimedSheet): boolean {
  const { name, isNamed, values } = field;
  if (!allPresent(values, Number.isInteger)) return false;
  if (ID_NAME.test(name)) return true;
  const isBlankInHeader = !isNamed && fields.some((other) => other.isNamed);
  if (COUNTER_NAME.test(name) || isBlankInHeader) {
    // Joined files count afresh, and a shuffled index still has each number once.
    const rises = countWhere(values, (value, row) => value > values[row - 1]);
    return (
      rises >= 0.9 * (values.length - 1) || (field === fields[0] && new Set(values).size === values.length)
    );
  }
  // Next to one other column of numbers, a count is the x of a small exercise.
  return (
    field === fields[0] &&
    countsRows(field) &&
    countWhere(fields, ({ kind }) => kind === "number") > 2 &&
    !/^x\d?$/i.test(name)
  );
}

function numberRole(field: Field, sheet: TimedSheet): Role {
  if (sheet.timeline?.fields.includes(field)) return "time";
  return isIdentifier(field, sheet) ? "identifier" : "measurement";
}

/** "Rain", "rain" and "rain." are one level. */
const plainKey = (level: string): string => nameKey(level).replace(/(?<=\p{L})\.$/u, "");

/** So are 2 and 2.0, and a word with the NULs that pad it in some exports. */
const levelKey = (level: string): string =>
  plainKey(level.replaceAll("\0", "")).replace(/^(-?\d+)\.0{1,2}$/, "$1");

type KeyOf = (level: string) => string;

/** Among nothing but answers, True, yes, y and 1 are one level too. */
const keysFor = (levels: string[]): KeyOf =>
  levels.map(levelKey).every(isAnswer)
    ? (level) => String(answerOf(levelKey(level)) ?? levelKey(level))
    : levelKey;

function levelCounts({ values, levels }: Field): Int32Array {
  const counts = new Int32Array(levels.length);
  for (let row = 0; row < values.length; row++) if (values[row] < levels.length) counts[values[row]]++;
  return counts;
}

/** The commonest spelling of each level that occurs, by its key. */
function mergeLevels(field: Field, keyOf: KeyOf): Map<string, string> {
  const { levels } = field;
  const counts = levelCounts(field);
  const byCount = [...counts.keys()].filter((code) => counts[code] > 0).sort((a, b) => counts[a] - counts[b]);
  return new Map(byCount.map((code) => [keyOf(levels[code]), levels[code]]));
}

type Content = Omit<Column, keyof Named>;

function unusable(field: Field, why: string, brief: string): Content {
  const { name, kind, values, hasMoreLevels = false } = field;
  const present = countWhere(values, isPresent);
  const distinct =
    kind === "text" ? countWhere(levelCounts(field), Boolean) : present && distinctCount(values);
  return {
    role: "text",
    values: new Float64Array(0),
    levels: [],
    counts: { present, missing: values.length - present, distinct, hasMore: hasMoreLevels },
    reason: `Column ${quoted(name)} is not used, as ${why}.`,
    brief,
  };
}

const tooMany = (field: Field): Content =>
  unusable(
    field,
    `it has more than ${MAX_LEVELS} different values, the most for a category`,
    `over ${MAX_LEVELS} levels`,
  );

function textCategory(field: Field, isChosen: boolean, settings: ReadSettings): Content {
  const { values, levels } = field;
  if (!isChosen && !settings.legacyTypes && levels.some((level) => level.includes("\ufffd"))) {
    const encoding = encodingOf(settings);
    const why = `its text is not valid ${encoding}, so different levels could look alike. Set the file's encoding, such as windows-1252, big5 or euc-kr`;
    return unusable(field, why, `not valid ${encoding}: set the encoding`);
  }
  if (field.hasMoreLevels) return tooMany(field);
  const keyOf = settings.legacyRules ? plainKey : keysFor(levels);
  const spellings = mergeLevels(field, keyOf);
  const keys = [...spellings.keys()].sort();
  if (keys.length > MAX_LEVELS) return tooMany(field);
  if (!isChosen && keys.length > 2 && keys.length === values.length)
    return unusable(field, "its text is different in every row", "different in every row");
  const codes = levels.map((level) => keys.indexOf(keyOf(level)));
  return {
    role: "category",
    values: values.map((code) => (isPresent(code) ? codes[code] : code)),
    levels: keys.map((key) => spellings.get(key) ?? key),
  };
}

function numberCategory(field: Field): Content {
  const numbers = [...new Set(sortedPresent(field.values))];
  if (numbers.length > MAX_LEVELS) return tooMany(field);
  const values = field.values.map((value) => (isPresent(value) ? numbers.indexOf(value) : value));
  return { role: "category", values, levels: numbers.map(String) };
}

function contentOf(
  field: Field,
  sheet: TimedSheet,
  type: ColumnType | undefined,
  settings: ReadSettings,
): Content {
  const { name, kind, values } = field;
  if (type === "unused") return unusable(field, "it is set to unused", "set to unused");
  if (!values.some(isPresent))
    return {
      role: "empty",
      values,
      levels: [],
      reason: `Column ${quoted(name)} has no values.`,
      brief: "no values",
    };
  if (kind === "number") {
    if (type === "category") return numberCategory(field);
    const mix = !type && mixOfSigns(field);
    if (mix) {
      const why = `it ${mix}: ${field.signs?.join(", ")}. Convert them to one, or set the column to number to take the figures as they are`;
      return unusable(field, why, mix);
    }
    return { role: type ? "measurement" : numberRole(field, sheet), values, levels: [] };
  }
  if (type === "number")
    return unusable(field, "it is set to number and holds none", "set to number, but holds none");
  if (kind === "text") return textCategory(field, type === "category", settings);
  const content = kind === "date" ? "dates" : "times of day";
  return unusable(field, `it holds ${content}, not numbers or categories`, content);
}

export const toColumn = (
  field: Field,
  sheet: TimedSheet,
  type: ColumnType | undefined,
  settings: ReadSettings,
): Column => ({
  name: field.name,
  aliases: field.aliases,
  ...contentOf(field, sheet, type, settings),
});

/** A field of a validation or test file in the role of a training column, whose levels keep their codes. */
export function columnLike(model: Column, field: Field | undefined, rowCount: number): Column {
  const { name, aliases, role, reason } = model;
  const column = { name, aliases, role, reason, levels: [...model.levels] };
  if (role === "text") return { ...column, values: new Float64Array(0) };
  if (!field || role === "empty") return { ...column, values: new Float64Array(rowCount).fill(Number.NaN) };
  if (role !== "category") return { ...column, values: field.values };
  const keyOf = keysFor(model.levels);
  const codes = new Map(model.levels.map((level, code) => [keyOf(level), code]));
  // Stored work may hold two spellings as two levels.
  const exact = new Map(model.levels.map((level, code) => [plainKey(level), code]));
  const known = new Map<number, number>();
  const codeOf = (value: number): number => {
    const level = labelOf(field, value);
    const code = exact.get(plainKey(level)) ?? codes.get(keyOf(level)) ?? column.levels.push(level) - 1;
    codes.set(keyOf(level), code);
    known.set(value, code);
    return code;
  };
  const values = field.values.map((value) =>
    isPresent(value) ? (known.get(value) ?? codeOf(value)) : value,
  );
  return { ...column, values };
}
