import { InputError } from "../data/input-error";
import { formatCount } from "../math/format";

/** The losses in a program's output. */
export interface Printed {
  losses: number[];
  /** How far rounding for print may have moved each. */
  margins: number[];
  /** Null unless the program printed them. */
  epochs: number[] | null;
}

interface Entry {
  text: string;
  epoch?: number;
}

export const MAX_PRINTED = 2_000_000;

const NUMBER = /(?<![\w.])[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan\b|inf(?:inity)?\b)/gi;
const EPOCH =
  /\b(?:epochs?|iter(?:ation)?s?|steps?|it|i)(?![a-z])[\s:=#[('"]{0,20}(\d+)(?:\s?(?:\/|of)\s?\d+)?/i;
/** The name of a training loss: not `val_loss`, nor `test loss`. */
const LOSS =
  /(?<![a-z])(?<!(?:val|valid|validation|test|dev)[ _])(?:loss|cost|r?mse|mae|error|j|l)(?![a-z])/i;
const WRAPPERS = /(?:np\.)?float\d+|array|tensor|dtype=[\w.]+|grad_fn=<\w+>/g;
const GROUPED = /(?<![\d.,])\d{1,3}(?:,\d{3})+(?![\d,])/g;

const numbersIn = (text: string): string[] => text.match(NUMBER) ?? [];

export function parsePrinted(text: string): Printed {
  if (text.length > MAX_PRINTED) {
    throw new InputError(`That is over ${formatCount(MAX_PRINTED)} characters. Paste the first epochs only.`);
  }
  // NumPy prints a long array with "..." in place of its middle, and what follows has no known epoch.
  const [whole] = text.replace(WRAPPERS, "").split(/(?<=\d\.?,?\s{1,20})\.\.\.(?=,?\s+\d)/);
  const lines = whole.split(/[\r\n]+/).filter((line) => numbersIn(line).length > 0);
  const entries = inSentences(lines) ?? inColumns(lines) ?? inList(lines);
  if (entries.length === 0) {
    throw new InputError("There are no numbers in that. Paste the losses that your program printed.");
  }
  const epochs = entries.flatMap(({ epoch }) => epoch ?? []);
  const texts = entries.map((entry) => entry.text);
  const losses = texts.map((each) => Number(each.replace(/inf.*/i, "Infinity")));
  return { losses, margins: marginsOf(texts, losses), epochs: epochs.length > 0 ? epochs : null };
}

/** Lines such as `epoch 100: loss = 3.2` or `Cost after iteration 100: 3.2`. */
function inSentences(lines: string[]): Entry[] | null {
  const entries = lines.flatMap((line) => {
    const rest = line.replace(EPOCH, " ").replace(GROUPED, (digits) => digits.replaceAll(",", ""));
    const name = rest.search(LOSS);
    const epoch = EPOCH.exec(line)?.[1] ?? (name > 0 ? /^\W*(\d+)[\s:,|\]]/.exec(line)?.[1] : undefined);
    const after = rest.slice(Math.max(0, name));
    const [text] = numbersIn(after);
    const isList = /^[^\d]*\[[^\]]*\d[,\s]+\d/.test(after);
    if (text === undefined || isList || (name < 0 && epoch === undefined)) return [];
    return { text, epoch: epoch === undefined ? undefined : Number(epoch), isNamed: name >= 0 };
  });
  const named = entries.some(({ isNamed }) => isNamed) ? entries.filter(({ isNamed }) => isNamed) : entries;
  const dated = named.filter(({ epoch }) => epoch !== undefined);
  const chosen = countsUp(dated) ? dated : named.map(({ text }) => ({ text }));
  // A closing "final loss" below bare numbers is not the history.
  return chosen.length > 1 || (chosen.length === 1 && lines.length <= 2) ? chosen : null;
}

const countsUp = (entries: Entry[]): boolean =>
  entries.length > 0 &&
  entries.every(({ epoch = NaN }, k) => Number.isInteger(epoch) && epoch > (entries[k - 1]?.epoch ?? -1));

/** The lines without words, if there are any: the others are headings and remarks. */
function bare(lines: string[]): string[] {
  const wordless = lines.filter((line) => line.includes("[") || !/[a-z]/i.test(line.replace(NUMBER, "")));
  return wordless.length > 0 ? wordless : lines;
}

/** An epoch and then a loss on every line. */
function inColumns(lines: string[]): Entry[] | null {
  const entries = bare(lines)
    .map(numbersIn)
    .map(([epoch, text]) => ({ epoch: /^\d+$/.test(epoch) && text ? Number(epoch) : NaN, text }));
  return entries.length > 1 && countsUp(entries) ? entries : null;
}

const inList = (lines: string[]): Entry[] =>
  bare(lines)
    .flatMap(numbersIn)
    .map((text) => ({ text }));

/** Programs round to so many decimals or so many digits, and drop trailing zeros; the longest numbers tell which. */
function marginsOf(texts: string[], values: number[]): number[] {
  let finest = 1;
  let mostDigits = 1;
  for (const text of texts) {
    const [, whole, decimals = "", exponent = "0"] = /(\d*)(?:\.(\d*))?(?:e(.+))?$/i.exec(text) ?? [];
    finest = Math.min(finest, 10 ** (Number(exponent) - decimals.length));
    mostDigits = Math.max(mostDigits, (whole + decimals).replace(/^0+/, "").length);
  }
  return values.map((value) =>
    Math.max(finest, 10 ** (Math.floor(Math.log10(Math.abs(value))) + 1 - mostDigits)),
  );
}
