import { counted, formatNumber } from "../../math/format";
import { onceEach } from "../../math/once";
import { indicesWhere } from "../../math/vector";
import type { Clock, Step } from "../dataset";
import { describeStep, stepsIn } from "../time/step";
import type { MissingRule } from "./rule-schema";

export type { MissingRule };

/** 1 for each row that is one time step from the row above it. */
export const adjacentRows = onceEach(({ instants, step }: Clock): Uint8Array => {
  const adjacent = new Uint8Array(instants.length);
  for (let row = 1; row < instants.length; row++)
    adjacent[row] = Number(stepsIn(Math.abs(instants[row] - instants[row - 1]), step) === 1);
  return adjacent;
});

/** The stretches of at least `shortest` steps in which the value stays the same. */
export function plateaus(
  values: Float64Array,
  adjacent: Uint8Array,
  shortest: number,
): { start: number; length: number }[] {
  const found = [];
  for (let start = 0, end = 1; start < values.length; start = end++) {
    while (adjacent[end] && values[end] === values[start]) end++;
    if (end - start >= shortest) found.push({ start, length: end - start });
  }
  return found;
}

/** The rows that a rule treats as missing. Without `adjacent` rows, only its limits apply. */
export function rowsUnder(
  { below = -Infinity, above = Infinity, stuck, spike = Infinity, dropout = Infinity }: MissingRule,
  values: Float64Array,
  adjacent: Uint8Array = new Uint8Array(values.length),
): Int32Array {
  const isStuck = new Uint8Array(values.length);
  for (const { start, length } of stuck ? plateaus(values, adjacent, stuck) : [])
    isStuck.fill(1, start, start + length);
  function isOutOfLine(row: number): boolean {
    const before = values[row - 1];
    const after = values[row + 1];
    return (
      values[row] - Math.max(before, after) > spike ||
      (values[row] === 0 && Math.min(before, after) > dropout)
    );
  }
  return indicesWhere(
    values.length,
    (row) =>
      isStuck[row] ||
      values[row] < below ||
      values[row] > above ||
      (adjacent[row] && adjacent[row + 1] && isOutOfLine(row)),
  );
}

export const needsTimes = ({ stuck, spike, dropout }: MissingRule): boolean =>
  (stuck ?? spike ?? dropout) !== undefined;

/** What follows the column's name: "below 0 or above 390". */
export function describeRule({ below, above, stuck, spike, dropout }: MissingRule, step?: Step): string {
  const figure = (value: number): string => formatNumber(value, 12);
  const parts = [
    below !== undefined && `below ${figure(below)}`,
    above !== undefined && `above ${figure(above)}`,
    stuck !== undefined && `stuck for ${step ? describeStep(step, stuck) : counted(stuck, "step")} or more`,
    spike !== undefined && `in spikes of more than ${figure(spike)}`,
    dropout !== undefined && `at 0 between readings above ${figure(dropout)}`,
  ];
  return parts.filter(Boolean).join(" or ");
}
