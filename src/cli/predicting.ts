import type { Dataset } from "../data/dataset";
import { InputError } from "../data/input-error";
import { outlookRecords } from "../export/predictions";
import { finish } from "../math/work";
import { outlookOf } from "../training/outlook/outlook";
import type { Task } from "../training/task";

/** The outlook, if it was asked for, and its notes. */
export function lookAhead(
  dataset: Dataset,
  { problem, settings }: Task,
  steps?: number,
): { outlook?: object[]; notes: string[] } {
  // Whoever names a test file on the command line wants its predictions.
  if (dataset.testTable && problem.test?.obstacle) throw new InputError(problem.test.obstacle);
  if (!steps) return { notes: [] };
  const outlook = finish(outlookOf(dataset, problem, settings, steps));
  return { outlook: outlookRecords(dataset, outlook), notes: outlook.notes };
}
