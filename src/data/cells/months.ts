const ENGLISH = "january february march april may june july august september october november december".split(
  " ",
);

const LANGUAGES = ["de", "de-AT", "fr", "es", "it", "pt", "nl", "sv", "da", "nb", "pl"];
/** Polish inflects a month that follows a day. */
const STYLES: Intl.DateTimeFormatOptions[] = [
  { month: "short" },
  { month: "long" },
  { month: "long", day: "numeric" },
];

/** Files often drop the accents. */
const fold = (name: string): string =>
  name
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\p{M}.]/gu, "");

/** Each name and abbreviation, with NaN for one that fits two months, as the French `jui` does. */
function translations(): Map<string, number> {
  // Excel's German for March is not Intl's.
  const months = new Map([["mrz", 3]]);
  const formats = LANGUAGES.flatMap((language) =>
    STYLES.map((style) => new Intl.DateTimeFormat(language, { ...style, timeZone: "UTC" })),
  );
  for (const format of formats) {
    for (let month = 1; month <= 12; month++) {
      const parts = format.formatToParts(Date.UTC(2000, month - 1));
      const name = fold(parts.find(({ type }) => type === "month")?.value ?? "");
      for (const spelling of [name, name.slice(0, 3)])
        months.set(spelling, (months.get(spelling) ?? month) === month ? month : Number.NaN);
    }
  }
  return months;
}

function englishMonth(name: string): number {
  const start = name.toLowerCase();
  return ENGLISH.findIndex((month) => month.startsWith(start)) + 1;
}

let translated: Map<string, number> | undefined;

function translatedMonth(name: string): number {
  translated ??= translations();
  return translated.get(fold(name)) ?? Number.NaN;
}

/** 1 to 12 for a month's name or abbreviation, otherwise NaN. Intl is slow to start, so English comes first. */
export const monthNumber = (name: string): number =>
  name.length < 3 ? Number.NaN : englishMonth(name) || translatedMonth(name);

/** Whether the cells number one word, as `SET-10` and `SET-11` do, though each alone could be a September. */
export function areNumberedLabels(cells: string[]): boolean {
  const word = /^\p{L}+(?=\W+\d+$)/u.exec(cells[0] ?? "")?.[0];
  return word !== undefined && !englishMonth(word) && cells.every((cell) => cell.startsWith(word));
}
