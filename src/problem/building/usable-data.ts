import type { Dataset } from "../../data/dataset";
import { withoutPeriods } from "../../data/periods";
import { seenRows } from "../held-out/seen-rows";
import { withKnownLabels } from "../labels";
import type { ProblemSettings } from "../problem";
import { cleaningNotes, withoutFaults } from "./cleaning";
import { withLogarithms } from "./logarithms";

/**
 * The data as a problem takes it, from which all its examples are cut. Periods to leave out are marked as skipped, and so
 * are the validation rows that training has; faulty readings, and labels that are no answer, are missing; and logarithms are taken.
 */
export function usableData(whole: Dataset, settings: ProblemSettings): { dataset: Dataset; notes: string[] } {
  const kept = withoutPeriods(whole, settings.leaveOut);
  const { table, validation, scoresSeenRows } = kept;
  const skipped = validation && !scoresSeenRows ? seenRows(validation, table, settings) : undefined;
  const unseen =
    validation && skipped?.includes(1) ? { ...kept, validation: { ...validation, skipped } } : kept;
  const clean = withoutFaults(unseen, settings);
  const { dataset, notes } = withKnownLabels(clean, settings);
  return {
    dataset: withLogarithms(dataset, settings),
    notes: [...cleaningNotes(table, clean.table), ...notes],
  };
}
