import { group } from "d3-array";

/** A number as it was printed. */
export interface Cell {
  text: string;
  /** Which line it is on. */
  line: number;
}

/** The numbers that stand in the same place, line after line, or in one list. */
export interface Series {
  /** The words before them, or the heading above them. */
  label: string;
  /** Their place among a line's numbers, from 0. */
  place: number;
  cells: Cell[];
  /** They were printed together, so their lines say nothing of their epochs. */
  isList?: boolean;
}

const NUMBER = /(?<![\w.])[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan\b|inf(?:inity)?\b)/gi;
const BRACKETED = /\[([^[\]]*)\]/g;

const numbersIn = (text: string): string[] => text.match(NUMBER) ?? [];
const hasWords = (text: string): boolean => /\p{L}/u.test(text.replace(NUMBER, ""));

/** The last few words of what stands before a number. */
const labelIn = (before: string): string =>
  (/[\p{L}_][\p{L}\w]*(?:[ /][\p{L}_][\p{L}\w]*)*(?=[^\p{L}\w]*$)/u.exec(before.slice(-60)) ?? [""])[0];

/** Every series in a tidied output. */
export function seriesIn(text: string): Series[] {
  const [lists, rest] = takeLists(text);
  const lines = rest.split("\n");
  return [...lists, ...inSentences(lines), ...inTable(lines)];
}

/** A list that is printed again and again holds weights or a table's row, so only the others are taken. */
function takeLists(text: string): [lists: Series[], rest: string] {
  const found = [...text.matchAll(BRACKETED)]
    .filter(([, inside]) => numbersIn(inside).length > 1 && !hasWords(inside))
    .map(({ 1: inside, index }) => {
      const before = text.slice(Math.max(0, index - 60), index).trimEnd();
      return { index, inside, label: labelIn(before.slice(before.lastIndexOf("\n") + 1)) };
    });
  const byLabel = group(found, ({ label }) => label);
  const single = found.filter(({ label }) => byLabel.get(label)?.length === 1);
  const lists = single.map(({ label, inside }, place) => {
    // NumPy prints a long array with "..." in place of its middle, and what follows has no known epoch.
    const cells = numbersIn(inside.split("...")[0]).map((each) => ({ text: each, line: 0 }));
    return { label, place, cells, isList: true };
  });
  const rows = new Set(byLabel.get("")?.filter((each) => !single.includes(each)));
  const gone = new Set(found.filter((each) => !rows.has(each)).map(({ index }) => index));
  return [lists, text.replace(BRACKETED, (whole, _, index) => (gone.has(index) ? "," : whole))];
}

/** Lines such as `epoch 100: lr=0.05 loss=3.2`. A number with no words of its own is known by the last that had some. */
function inSentences(lines: string[]): Series[] {
  const all = new Map<string, Series>();
  for (const [line, sentence] of lines.entries()) {
    if (!hasWords(sentence)) continue;
    const seen = new Map<string, number>();
    let [end, place, lead] = [0, 0, ""];
    for (const { 0: text, index } of sentence.matchAll(NUMBER)) {
      const before = sentence.slice(end, index);
      // Letters that touch the number before are its unit.
      const label = labelIn(place > 0 ? before.replace(/^[\p{L}/]+/u, "") : before);
      lead = label || lead;
      seen.set(lead, (seen.get(lead) ?? 0) + 1);
      const key = `${lead} ${seen.get(lead)}`;
      const series = all.get(key) ?? { label: label || leadingName(lead), place, cells: [] };
      all.set(key, series);
      series.cells.push({ text, line });
      end = index + text.length;
      place++;
    }
  }
  return [...all.values()].map(named);
}

const COUNTED = /^(.+?) (?:at|after|in|on|for)\b/i;

/** In `Loss at 0: 3.2` and `Cost after iteration 0: 3.2`, the first words name the second number. */
const leadingName = (lead: string): string => COUNTED.exec(lead)?.[1] ?? "";

/** And there the first number is a count, whatever it is called. */
const named = (series: Series): Series =>
  COUNTED.test(series.label) && series.cells.every(isWhole) ? { ...series, label: "epoch" } : series;

export const isWhole = ({ text }: Cell): boolean => /^\d+$/.test(text);

/** The lines without words: columns, under the heading above them, or else one run of numbers. */
function inTable(lines: string[]): Series[] {
  const rows = lines
    .map((text, line) => (hasWords(text) ? [] : numbersIn(text).map((each) => ({ text: each, line }))))
    .filter((row) => row.length > 0);
  if (rows.length === 0) return [];
  const width = rows[0].length;
  // A paste may end in mid-row.
  const isTable = rows.length > 1 && rows.slice(0, -1).every((row) => row.length === width);
  if (!isTable) return [{ label: "", place: 0, cells: rows.flat(), isList: true }];
  const names = namesIn(lines.slice(0, rows[0][0].line).findLast(hasWords) ?? "", width);
  return rows[0].map((_, place) => ({
    // pandas gives its index no heading.
    label: names[place - width + names.length] ?? "",
    place,
    cells: rows.flatMap((row) => row[place] ?? []),
  }));
}

function namesIn(heading: string, width: number): string[] {
  if (numbersIn(heading).length > 0) return [];
  const splits = [/[,;|\t]| {2,}/, /[,;|\s]/].map((gap) => heading.split(gap).map(labelIn).filter(Boolean));
  const ofLength = (length: number): string[] | undefined => splits.find((names) => names.length === length);
  return ofLength(width) ?? ofLength(width - 1) ?? [];
}
