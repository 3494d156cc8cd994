import { type Column, nameKey, type Role } from "../dataset";
import type { TimedSheet } from "../layouts/arrange";
import { MAX_LEVELS } from "../limits";
import type { Field } from "../sheet/sheet";
import { allPresent, countWhere, isPresent } from "../statistics";

const ID_NAME = /(?:^|[ _.-])(?:id|ID|Id|code|CODE|Code)$|[a-z](?:Id|ID)$|^(?:id|ID|Id)[ _]/;
/** These also name measurements: NO is nitric oxide. */
const COUNTER_NAME =
  /^(?:#|no\.?|nr\.?|num|number|index|idx|row|rownames|row.?(?:number|num|no)|s\.? ?no\.?|serial.*|unnamed.*|instant|obs)$/i;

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
  if (!field.values.some(isPresent)) return "empty";
  if (sheet.timeline?.fields.includes(field)) return "time";
  return isIdentifier(field, sheet) ? "identifier" : "measurement";
}

/** "Rain", "rain" and "rain." are one level. */
const levelKey = (level: string): string => nameKey(level).replace(/(?<=\p{L})\.$/u, "");

/** Text as a category with sorted levels, unless it has too many or names each row. */
function toCategory({ name, values, levels }: Field): Column | undefined {
  const counts = new Int32Array(levels.length);
  for (let row = 0; row < values.length; row++) if (isPresent(values[row])) counts[values[row]]++;
  // Spellings of one level go by the commonest.
  const spellings = new Map<string, string>();
  const byCount = [...counts.keys()].filter((code) => counts[code] > 0).sort((a, b) => counts[a] - counts[b]);
  for (const code of byCount) spellings.set(levelKey(levels[code]), levels[code]);
  const keys = [...spellings.keys()].sort();
  if (keys.length > MAX_LEVELS || (keys.length > 2 && keys.length === values.length)) return undefined;
  const used = keys.map((key) => spellings.get(key) ?? key);
  const codes = levels.map((level) => keys.indexOf(levelKey(level)));
  const role = used.length > 0 ? "category" : "empty";
  return { name, role, values: values.map((code) => (isPresent(code) ? codes[code] : code)), levels: used };
}

export function toColumn(field: Field, sheet: TimedSheet): Column {
  const { name, kind, values } = field;
  if (kind === "number") return { name, role: numberRole(field, sheet), values, levels: [] };
  const category = kind === "text" && values.length === sheet.rowCount ? toCategory(field) : undefined;
  return category ?? { name, role: "text", values: new Float64Array(0), levels: [] };
}
