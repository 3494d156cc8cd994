import { mean } from "../../math/vector";
import { isValue, kindOf } from "../cells/kinds";
import { isDigit, parseNumber } from "../cells/numbers";
import { countWhere, extent, isPresent, presentValues } from "../statistics";
import { quotedNames } from "../wording";
import type { Collector } from "./collector";
import type { TableFile } from "./table-file";

const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);

function median(values: Float64Array): number {
  const middle = (values.length - 1) / 2;
  return mean(values.toSorted().subarray(Math.floor(middle), Math.ceil(middle) + 1));
}

function deviations(values: Float64Array): number[] {
  const centre = mean(values);
  const squares = sum(values.map((value) => (value - centre) ** 2));
  return [values.length, values.length - 1].map((count) => Math.sqrt(squares / count));
}

/** The labels of a kind of summary row, and the figures that such a row may hold for a column. */
type Summary = [labels: string, figures: (values: Float64Array) => number[]];

// A row of totals often holds the mean of a column that cannot be added up.
const TOTAL: Summary = [
  "(?:.+ |sub-?)?totals?|total .+|sum(?:m[ae])?|gesamt(?:summe)?|insgesamt|total[et]|totaal|i alt|razem|celkem|yhteensä|toplam|итого|всего|[合總总総小][計计]|[합총]계",
  (values) => [sum(values), mean(values)],
];
const SUMMARIES: Summary[] = [
  TOTAL,
  ["mean|(?:.+ )?average|avg|mittel(?:wert)?|moyenne|media|promedio|平均|평균", (values) => [mean(values)]],
  ["median", (values) => [median(values)]],
  ["min(?:imum)?", (values) => [extent(values)[0]]],
  ["max(?:imum)?", (values) => [extent(values)[1]]],
  ["count", (values) => [values.length]],
  ["std?\\.? ?dev|std|sd", deviations],
];
/** For a row with a blank or a word where the others have a name, a number or a date. */
const UNLABELLED: Summary = ["", (values) => [sum(values)]];
const LABEL = new RegExp(`^(?:${SUMMARIES.map(([labels]) => `(${labels})`).join("|")})\\.? ?:?$`, "i");
const LONGEST_LABEL = 40;

/** Whether a cell could be the figure, rounded as a spreadsheet shows it. */
function shows(value: number, figure: number): boolean {
  const decimals = String(value).split(".")[1]?.length ?? 0;
  return Math.abs(value - figure) <= Math.max(0.5 / 10 ** decimals, 1e-3 * Math.abs(figure));
}

/** The labels that have proved to be data, each with its spelling if it reads as a total. */
export type SummaryLevels = Map<string, string | null>;

export function noteFalseTotals(levels: SummaryLevels): string[] {
  const labels = [...levels.values()].flatMap((label) => label ?? []);
  if (labels.length === 0) return [];
  return [`Rows labelled ${quotedNames(labels)} stay, as their values are not the totals of the rows above.`];
}

/**
 * Knows one file's summary rows: their label says so, and their values sum up the rows above. A label that is
 * once wrong, as “Average” among “Good” and “Poor” soon is, is a level like any other and goes into `levels`.
 */
export class Totals {
  /** The labels taken for summaries, each with the rows above it while it could be chance. */
  private readonly found = new Map<string, number>();
  private readonly fileStart: number;
  /** The rows that the latest summary followed. */
  private group: [start: number, end: number];

  /** `collectors` are in the order of the file's columns. */
  constructor(
    private readonly source: TableFile,
    private readonly collectors: (Collector | undefined)[],
    private readonly levels: SummaryLevels,
    private readonly isTest = false,
  ) {
    this.fileStart = this.rowsRead;
    this.group = [this.fileStart, this.fileStart];
  }

  private get rowsRead(): number {
    return this.collectors.find(Boolean)?.column.length ?? 0;
  }

  /** `catchUp` must bring the collectors up to the row before this one. */
  isSummary(row: string[], catchUp: () => void): boolean {
    const { valueColumns, firstColumn } = this.source;
    const holdsValues = valueColumns[0] === firstColumn;
    if (holdsValues && isDigit(row[firstColumn]?.charCodeAt(0))) return false;
    const first = row[firstColumn]?.trim() ?? "";
    const label = first || (row.find((cell) => cell.trim() !== "")?.trim() ?? "");
    if (label === "" || label.length > LONGEST_LABEL) return false;
    const match = LABEL.exec(label);
    // A test row needs its prediction, unless its label says that it is a summary.
    if (!match && this.isTest) return false;
    if (!match && first !== "" && (!holdsValues || isValue(kindOf(first)))) return false;
    const summary = match ? SUMMARIES[match.slice(1).findIndex(Boolean)] : UNLABELLED;
    // "East Total" and "West Total" stand or fall together.
    const key = match && !label.includes(" ") ? label.toLowerCase() : summary[0];
    if (this.levels.has(key)) return false;

    catchUp();
    const end = this.rowsRead;
    const group = end > this.group[1] ? this.group[1] : this.group[0];
    const fewest = summary === TOTAL ? 1 : 3;
    const starts = [group, this.fileStart].filter((start) => end - start >= fewest);
    if (starts.some((start) => this.agrees(row, summary, start))) {
      this.found.set(key, summary === TOTAL || this.found.has(key) ? Infinity : end);
      this.group = [group, end];
      return true;
    }
    this.levels.set(key, summary === TOTAL ? label : null);
    return false;
  }

  /** Call at the end of the file. True if a row was taken for a summary whose label has proved to be a level. */
  isOverturned(): boolean {
    // One Max amid the rows is a person who ties for first place.
    for (const [key, above] of this.found) if (above < this.rowsRead) this.levels.set(key, null);
    return [...this.found.keys()].some((key) => this.levels.has(key));
  }

  private agrees(row: string[], summary: Summary, start: number): boolean {
    const verdicts = this.collectors.flatMap((collector, column) => {
      if (collector?.format.kind !== "number") return [];
      const value = parseNumber(row[column]?.trim() ?? "", collector.format.decimal);
      // A 0 below zeros is no sign of a sum.
      if (!isPresent(value) || (value === 0 && summary === UNLABELLED)) return [];
      const above = presentValues(collector.column.subarray(start)).filter(Number.isFinite);
      return summary[1](above).some((figure) => shows(value, figure));
    });
    // Beside totals stand shares and the like.
    const share = summary === TOTAL || summary === UNLABELLED ? 0.5 : 1;
    return verdicts.length > 0 && countWhere(verdicts, Boolean) >= share * verdicts.length;
  }
}
