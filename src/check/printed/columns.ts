import { InputError } from "../../data/input-error";
import { formatCount } from "../../math/format";
import { powerOfTen } from "../../math/portable";
import { type Cell, isWhole, type Series, seriesIn } from "./cells";
import { tidy } from "./tidy";

/** Numbers from a program's output that may be its losses. */
export interface Printed {
  name: string;
  /** As they were written. */
  texts: string[];
  /** Null unless the program printed them. */
  epochs: number[] | null;
}

export const MAX_PRINTED = 2_000_000;
/** The most columns to choose from. */
const MAX_COLUMNS = 12;

/** What a label says of its numbers: the higher the sum, the likelier that they are the training loss. */
const HINTS: [RegExp, number][] = [
  [/loss|cost|objective/i, 4],
  [/(?<![a-z])(?:r?mse|sse|mae|bce|err(?:or)?|j|l)(?![a-z])/i, 3],
  [/train/i, 2],
  [/(?<![a-z])(?:val|valid|validation|eval|test|dev|best|final|initial)(?![a-z])/i, -5],
  [/(?<![a-z])(?:lr|rate|eta|alpha|acc|accuracy|r2|time|grad|gradient|norm|w|b|theta|bias)(?![a-z])/i, -6],
];

const COUNTERS = [/\bepochs?\b/i, /\b(?:iter(?:ation)?s?|steps?|it|ep|i|e|t)$/i];

/** Every column of numbers in a program's output, the likeliest to be its losses first. */
export function readColumns(text: string): Printed[] {
  if (text.length > MAX_PRINTED) {
    throw new InputError(`That is over ${formatCount(MAX_PRINTED)} characters. Paste the first epochs only.`);
  }
  const all = seriesIn(tidy(text));
  const most = all.reduce((longest, { cells }) => Math.max(longest, cells.length), 0);
  if (most === 0) {
    throw new InputError("There are no numbers in that. Paste the losses that your program printed.");
  }
  // A closing "final loss" is not the history.
  const repeated = all.filter(({ cells }) => cells.length >= Math.min(2, most));
  const counter = counterAmong(repeated);
  const columns = repeated
    .filter((series) => series !== counter)
    .map((series) => ({ series, likelihood: likelihoodOf(series, most) }))
    .sort((a, b) => b.likelihood - a.likelihood)
    .slice(0, MAX_COLUMNS)
    .map(({ series }) => ({ name: nameOf(series), ...dated(series, counter) }));
  const isRepeat = (name: string, k: number): boolean => columns.findIndex((each) => each.name === name) < k;
  return columns.map((column, k) =>
    isRepeat(column.name, k) ? { ...column, name: `${column.name} (${k + 1})` } : column,
  );
}

const nameOf = ({ label, place, isList }: Series): string =>
  label || (isList ? "the list" : `column ${place + 1}`);

function likelihoodOf({ label, cells }: Series, most: number): number {
  const hinted = HINTS.reduce((sum, [pattern, worth]) => sum + (pattern.test(label) ? worth : 0), 0);
  const varies = cells.some(({ text }) => text !== cells[0].text);
  return hinted + Number(varies) + Number(!cells.every(isWhole)) + cells.length / most;
}

/** The series that counts epochs: by its name, or else the first of whole numbers that rise. */
function counterAmong(all: Series[]): Series | undefined {
  if (all.length < 2) return undefined;
  const whole = all.filter(
    ({ cells, isList }) => !isList && cells.every(({ text }) => /^\d+\.?0*$/.test(text)),
  );
  const rises = ({ cells }: Series): boolean =>
    cells.length > 1 && cells.every(({ text }, k) => k === 0 || Number(text) > Number(cells[k - 1].text));
  const byName = COUNTERS.flatMap((name) => whole.filter(({ label }) => name.test(label)));
  return byName[0] ?? whole.find((series) => series.place === 0 && rises(series));
}

/** Each number takes the latest epoch printed. Of several in one epoch the last counts, as does the last of several runs. */
function dated({ cells, isList }: Series, counter?: Series): Omit<Printed, "name"> {
  const counts = isList ? [] : (counter?.cells ?? []);
  let entries: { epoch: number; cell: Cell }[] = [];
  let latest = -1;
  for (const cell of cells) {
    while (counts[latest + 1]?.line <= cell.line) latest++;
    if (latest < 0) continue;
    const [epoch, last] = [Number(counts[latest].text), entries.at(-1)];
    if (last && epoch < last.epoch) entries = [];
    // A line of its own after the last epoch's is a summary.
    if (last?.epoch === epoch && last.cell.line === counts[latest].line) continue;
    if (last?.epoch === epoch) entries.pop();
    entries.push({ epoch, cell });
  }
  return entries.length >= Math.min(2, cells.length)
    ? { texts: entries.map(({ cell }) => cell.text), epochs: entries.map(({ epoch }) => epoch) }
    : { texts: cells.map(({ text }) => text), epochs: null };
}

export const numberOf = (text: string): number => Number(text.replace(/inf.*/i, "Infinity"));

/** How far printing may have moved a number: half of its last digit, or all of it for `%d`, which cuts. */
export function marginOf(text: string): number {
  const [, decimals, exponent] = /^[^.e]*(?:\.(\d*))?(?:e(.+))?$/i.exec(text) ?? [];
  if (decimals === undefined && exponent === undefined) return 1;
  return powerOfTen(Number(exponent ?? 0) - (decimals?.length ?? 0)) / 2;
}
