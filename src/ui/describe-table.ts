import { describeStep } from "../data/time/step";
import { counted } from "../math/format";
import type { Summary } from "../worker/file-jobs";

export function describeTable({ rowCount, columns, clock, test }: Summary): string {
  const step = clock ? `, ${describeStep(clock.step, 1)} apart` : "";
  const windows = test
    ? `; ${counted(test.count, "test window")} ${test.hasAnswers ? "with" : "without"} answers`
    : "";
  return `${counted(rowCount, "row")} of ${counted(columns.length, "column")}${step}${windows}`;
}
