import { formatNumber } from "../../math/format";
import type { Work } from "../../math/work";
import { OPTIMIZERS, PARAMETER_SYMBOLS, parametersOf } from "../optimizers";
import type { ParameterName, Update } from "../optimizers/optimizer";
import type { AnyTrace } from "../trace";

/** One update of one weight, with the numbers filled in. */
export interface WorkedStep {
  /** The epoch that the update is in, and its number in the whole run. */
  epoch: number;
  count: number;
  lines: { rule: string; numbers: string; result: number }[];
  gradient: number;
  rate: number;
  /** For an adaptive optimizer: the rate after its division. */
  effectiveRate: number | null;
}

/** Works through the update that follows `epoch` (the run's last update, at its end) for weight j. */
export function* workStep(trace: AnyTrace, epoch: number, j: number): Work<WorkedStep> {
  const descent = yield* trace.replayTo(Math.max(0, epoch < trace.epoch ? epoch : trace.epoch - 1));
  const optimizer = OPTIMIZERS[trace.run.optimizer];
  const parameters = parametersOf(trace.run);
  const stateOf = ({ weights, memory }: Update): [string, number][] => [
    ["w", weights[j]],
    ...optimizer.memory.map((symbol, k): [string, number] => [symbol, memory[k][j]]),
  ];
  const symbols = new Map(stateOf(descent.describe()));
  descent.step();
  const update = descent.describe();
  const after = new Map(stateOf(update));
  symbols.set("g", update.gradient[j]).set("η", update.rate).set("t", update.count);
  for (const [name, value] of Object.entries(parameters))
    symbols.set(PARAMETER_SYMBOLS[name as ParameterName], value);

  const lines = optimizer.rule.map((rule) => {
    const [assigned, expression] = rule.split(" ← ");
    const numbers = expression.replace(/\p{L}[₁₂]?/gu, (symbol) => {
      const text = formatNumber(symbols.get(symbol), 6);
      return text.startsWith("-") ? `(${text})` : text;
    });
    const result = after.get(assigned) ?? NaN;
    symbols.set(assigned, result);
    return { rule, numbers, result };
  });
  const divisor = optimizer.divisor?.(update, parameters, j);
  return {
    epoch: descent.epoch + 1,
    count: update.count,
    lines,
    gradient: update.gradient[j],
    rate: update.rate,
    effectiveRate: divisor ? update.rate / divisor : null,
  };
}
