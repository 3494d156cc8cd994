import { type Column, nameKey, type Table } from "../../data/dataset";

/** A name as lower-case words, without accents or a unit at its end: "SalePrice ($)" is "sale price". */
const wordsOf = (name: string): string =>
  nameKey(name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/(?<=\S)\s*[([][^)\]]*[)\]]\s*$/, ""))
    .normalize("NFD")
    .replace(/(?<=[a-z])\p{M}/gu, "")
    .normalize("NFC")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();

interface Clue {
  /** Whether a column's name fits, given as words and as written. */
  fits(words: string, written: string, table: Table): boolean;
  /** Features go by such names too, so this settles nothing, and the last of several is the likeliest. */
  isWeak?: boolean;
  /** Text under such a name, as in "quality: Good", only describes the row, unless it comes last. */
  isOfQuantity?: boolean;
}

const named =
  (pattern: RegExp): Clue["fits"] =>
  (words) =>
    pattern.test(words);

const has = ({ columns }: Table, pattern: RegExp): boolean =>
  columns.some(({ name }) => pattern.test(wordsOf(name)));

/** PM is MP in Spanish and Portuguese, and РМ, ТЧ or ВЧ in Cyrillic. */
const PM25 = /(?<!\p{L})(?:pm|mp|рм|тч|вч)[ _-]?2[ ._,]?5(?!\d)/u;
const PM25_IN_WORDS =
  /초미세먼지|細懸浮微粒|细颗粒物|細顆粒物|微細懸浮粒子|微小粒子状物質|fine (?:suspended )?partic|particules fines|particulas finas|bụi mịn/;
/** A column about the readings, and not of them. */
const ABOUT = /\b(?:flag|status|qc|quality|count|aqi|index|grade|lag\d*)\b|등급/;

const isPm25: Clue["fits"] = (words, written) =>
  (PM25.test(written) || PM25_IN_WORDS.test(words)) && !ABOUT.test(words);

/** Whether a table holds a price's course through each period, as a stock exchange's does. */
export const holdsQuotes = (table: Table): boolean =>
  [/\bhigh$/, /\blow$/, /\bopen$/].every((pattern) => has(table, pattern));

/** Beside a z, or straight after an x with other columns to follow, y is a place or a size. */
function yIsCoordinate({ columns }: Table): boolean {
  const names = columns.map(({ name }) => wordsOf(name));
  const y = names.indexOf("y");
  return names.includes("x") && (names.includes("z") || (names[y - 1] === "x" && y < names.length - 2));
}

/** The evidence that a name gives, strongest first. */
const CLUES: Clue[] = [
  { fits: (words, written, table) => /^(?:pm|mp)/.test(words) && isPm25(words, written, table) },
  { fits: isPm25 },
  { fits: named(/^(?:target|label|outcome|response)$/) },
  { fits: (words, _, table) => words === "y" && !yIsCoordinate(table) },
  { fits: (words, _, table) => /^y ?1$|^y \p{L}/u.test(words) && has(table, /^x ?2\b/) },
  { fits: (words, _, table) => /^(?:close|close last|last|price)$/.test(words) && holdsQuotes(table) },
  { fits: (words, _, table) => /\bclose$/.test(words) && holdsQuotes(table) },
  { fits: named(/^(?:survived|churn|churned|exited|purchased|admit|admitted|diagnosis|death event)$/) },
  { fits: named(/^profit$/) },
  { fits: named(/^(?:\w+ly )?sales$/) },
  {
    fits: named(/^(?:(?:sale|selling|sold|house|home) ?)?price$|^medv$|^med(?:ian)? ?house ?val(?:ue)?$/),
    isOfQuantity: true,
  },
  { fits: named(/^(?:cnt|count)$|\b(?:rent\w*|bikes?|rides?|trips?) (?:count|cnt)$/) },
  {
    fits: named(/^(?:mpg|quality|charges|salary|wage|rent|tip|rings|g3|life expectancy|heating load)$/),
    isOfQuantity: true,
  },
  { fits: named(/^(?:final|exam) (?:grade|score)$/) },
  { fits: named(/^(?:class|species|variety)$/) },
  { fits: named(/^pm(?: ?10)?\b/), isWeak: true },
  {
    fits: named(
      /(?<!\bobs\w* )\b(?:price|sales|revenue|count|demand|consumption|yield|strength|aqi(?: value)?)$/,
    ),
    isWeak: true,
  },
];

/** Of some of a table's columns, the one whose name most suggests a target. */
export function byUsualName(
  columns: Column[],
  table: Table,
): { column: Column; isWeak: boolean } | undefined {
  const names = columns.map((column) => ({
    column,
    words: wordsOf(column.name),
    written: nameKey(column.name),
  }));
  const describes = (column: Column): boolean =>
    column.role === "category" && column !== table.columns.at(-1);
  for (const { fits, isWeak = false, isOfQuantity } of CLUES) {
    const found = (isWeak ? names.toReversed() : names).find(
      ({ column, words, written }) => fits(words, written, table) && !(isOfQuantity && describes(column)),
    );
    if (found) return { column: found.column, isWeak };
  }
  return undefined;
}

/** The word that marks a column as one of several outcomes: the y of Y1 and Y2. */
function outcomeWord({ name }: Column): string | undefined {
  const words = wordsOf(name);
  return (/^(y|target|label|outcome|response|output)(?=\d| \S)/.exec(words) ??
    /^(?:heating|cooling) (load)$/.exec(words) ??
    / (target|outcome)$/.exec(words))?.[1];
}

/** The columns that are named as outcomes beside the target. They are as unknown as it is, when it is to be predicted. */
export function otherOutcomes(target: Column, columns: Column[]): Column[] {
  const word = outcomeWord(target);
  // Beside a bare y, y2 is an outcome, but "y position" need not be.
  const isSibling = (column: Column): boolean =>
    word
      ? outcomeWord(column) === word
      : outcomeWord(column) !== undefined &&
        wordsOf(column.name).replace(/ ?\d+$/, "") === wordsOf(target.name);
  return columns.filter(isSibling);
}

/** When, where or which: such a column describes a row, and is seldom what one wants to know of it. */
export const isCircumstance = ({ name }: Column): boolean =>
  /\b(?:year|yr|month|day|weekday|hour|season|lat|latitude|lon|lng|longitude|zip|zipcode|code|flag|fold|sex|gender)$/.test(
    wordsOf(name),
  );
