/** What programs print around their numbers, and what to put in its place. The order matters. */
const CLUTTER: [RegExp, string][] = [
  [/\r\n?/g, "\n"],
  // A terminal's colours, and the backspaces of a progress bar.
  [/\p{Cc}\[[\d;]{0,20}[a-z]|[\b]/giu, ""],
  // A crash: its indented lines, and the error that ends it.
  [/^Traceback \(most recent call last\):(?:\n .*)*(?:\n.*)?/gm, ""],
  // NumPy quotes the line of code below its warning.
  [/^.*:\d+: \w*Warning: .*(?:\n {2}[a-z_].*)?/gim, ""],
  [/\d{4}-\d\d-\d\dT?|(?<![\d.])\d\d?:\d\d:\d\d(?:[.,]\d+)?/g, ""],
  [/(?:np\.)?float\d+|array|(?:tf\.)?tensor|numpy=|dtype=[\w.]+|shape=\([\d, ]{0,20}\)/gi, ""],
  [/grad_fn=<\w+>|device='[\w:]+'/g, ""],
  [/−/g, "-"],
  [/\b(epoch|iter|step)(?=\d)/gi, "$1 "],
  // "Epoch 3/100" and "3 of 100"
  [/(?<=\d)(?: {0,8}\/ {0,8}| of )\d+(?:,\d{3})*(?![\d.])/g, ""],
  // A list of pairs is a table.
  [/[)\]}],\s{0,20}[([{](?=\s{0,20}(?:\d+[.]?\d*\s{0,20},|['"]))/g, "\n"],
];

const GROUPED = /(?<![\d.,])\d{1,3}(?:,\d{3})+(?!\d|,\d)/g;

/** In a sentence, a comma between digits groups thousands. Among bare numbers it parts them. */
const ungrouped = (line: string): string =>
  /[:=]|[a-z]{4}/i.test(line) && !/\[[^\]]{0,40}\d,\d/.test(line)
    ? line.replace(GROUPED, (digits) => digits.replaceAll(",", ""))
    : line;

/** A program's output with only its words, numbers and punctuation left. */
export const tidy = (text: string): string =>
  CLUTTER.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), text)
    .split("\n")
    .map(ungrouped)
    .join("\n");
