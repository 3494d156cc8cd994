import { describeStep } from "../data/time/step";
import { counted } from "../math/format";
import type { Summary } from "../worker/file-jobs";

export function describeTable({ rowCount, columns, clock, validation, testTable, test }: Summary): string {
  const step = clock ? `, ${describeStep(clock.step, 1)} apart` : "";
  const windows = test
    ? `; ${counted(test.count, "test window")} ${test.hasAnswers ? "with" : "without"} answers`
    : "";
  const held = [
    validation && `; ${counted(validation.count, "validation row")}`,
    testTable && `; ${counted(testTable.count, "test row")}`,
  ];
  return `${counted(rowCount, "row")} of ${counted(columns.length, "column")}${step}${held.join("")}${windows}`;
}
