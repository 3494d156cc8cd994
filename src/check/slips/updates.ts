import { addScaled, mean } from "../../math/vector";
import type { Span } from "../../training/objectives/objective";
import type { Update } from "../../training/optimizers/optimizer";
import { updatesPerEpoch } from "../../training/run-settings";
import { startingWeights } from "../../training/start";
import { biasesOf, isFullBatch, isLinear, type Program, type Ridge, updating } from "../program";
import { timesGradient } from "./factors";
import { type Slip, slipsIn } from "./slip";

/** Up to this many weights, a gradient for each of them is quick even from the rows. */
const FEW_WEIGHTS = 20;

/** The optimizer is handed a changed update. `spare` is a vector that lasts from one update to the next. */
const handing = (
  program: Program,
  change: (update: Update, spare: Float64Array) => Partial<Update>,
): Program =>
  updating(
    program,
    (update, parameters) => {
      const changed = change(update, update.memory[program.optimizer.memory.length]);
      program.optimizer.update({ ...update, ...changed }, parameters);
    },
    ["g"],
  );

export function updateSlips(own: Program): Slip[] {
  // With and without the bias, which a linear model has first.
  const firsts = isLinear(own) && biasesOf(own.model).length > 0 ? [0, 1] : [0];
  return slipsIn({
    neverReset: (program) => [
      handing(program, ({ gradient }, sum) => ({ gradient: addScaled(sum, 1, gradient) })),
    ],
    staleError:
      isFullBatch(own) &&
      ((program) => [
        handing(program, ({ gradient, count }, first) => ({
          gradient: addScaled(first, Number(count === 1), gradient),
        })),
      ]),
    overwritten: (program) =>
      firsts.map((from) => handing(program, ({ weights }) => ({ weights: weights.fill(0, from) }))),
    inTurn: isLinear(own) && ((program) => ordersOf(program).map((turns) => ({ ...program, turns }))),
    pooledGradient:
      isLinear(own) &&
      ((program) =>
        firsts.flatMap((from) =>
          [1, own.model.size - from].map((times) =>
            handing(program, ({ gradient }) => ({
              gradient: gradient.fill(times * mean(gradient.subarray(from)), from),
            })),
          ),
        )),
  });
}

/** Each weight in turn, or all but the bias together, with the bias first or last. */
function ordersOf(program: Program): Span[][] {
  const { model, task } = program;
  const each = Array.from({ length: model.size }, (_, j): Span => [j, j + 1]);
  const isQuick = model.size <= FEW_WEIGHTS || (task.quadratic && isFullBatch(program));
  const orders = isQuick ? [each] : [];
  if (biasesOf(model).length === 0) return orders;
  if (model.size > 2) orders.push([each[0], [1, model.size]]);
  return orders.flatMap(([bias, ...rest]) => [
    [bias, ...rest],
    [...rest, bias],
  ]);
}

export function biasSlips(own: Program): Slip[] {
  const { model, ridge } = own;
  const biases = biasesOf(model);
  if (biases.length === 0) return [];
  // One weight fewer takes the same random draws, each a place earlier.
  const start: typeof model.start = (init, seed) =>
    init === "random" && isLinear(own)
      ? Float64Array.of(0, ...startingWeights({ init }, model.size - 1, seed))
      : model.start(init, seed).map((weight, j) => (biases.includes(j) ? 0 : weight));
  const everyWeight: Ridge = { l2: ridge.l2, spans: [[0, model.size]] };
  return slipsIn({
    noBias: (program) => [timesGradient({ ...program, model: { ...program.model, start } }, () => [1, 0])],
    penalisedBias:
      ridge.l2 > 0 &&
      ((program) => [
        { ...program, ridge: everyWeight, reports: { ...program.reports, ridge: everyWeight } },
        { ...program, ridge: everyWeight },
      ]),
  });
}

/** The optimizer keeps its own accumulator, and the step divides by something else made of it. */
const dividing = (program: Program, divisorsOf: (squares: Float64Array) => Float64Array): Program =>
  updating(program, (update, parameters) => {
    program.optimizer.update({ ...update, rate: 0 }, parameters);
    const { weights, gradient, memory, rate } = update;
    const divisors = divisorsOf(memory[0]);
    for (let j = 0; j < weights.length; j++)
      weights[j] -= (rate * gradient[j]) / (divisors[j] + parameters.epsilon);
  });

const pooled = (squares: Float64Array, times: number): Float64Array =>
  squares.slice().fill(Math.sqrt(times * mean(squares)));

/** Slips in an optimizer's memory, and the other order of batches. */
export function optimizerSlips(own: Program): Slip[] {
  const { run, optimizer, model, data } = own;
  const accumulates = run.optimizer === "adagrad" || run.optimizer === "rmsprop";
  const perEpoch = updatesPerEpoch(run, data.moments.count);
  const forget = ({ memory, count }: Update): Partial<Update> =>
    (count - 1) % perEpoch === 0 ? { memory: memory.map((vector) => vector.fill(0)) } : {};
  return slipsIn({
    noRoot: accumulates && ((program) => [dividing(program, (squares) => squares)]),
    oneAccumulator:
      accumulates &&
      ((program) => [1, model.size].map((times) => dividing(program, (all) => pooled(all, times)))),
    memoryReset: optimizer.memory.length > 0 && ((program) => [handing(program, forget)]),
    // After endless updates, there is nothing left to correct.
    uncorrected: run.optimizer === "adam" && ((program) => [handing(program, () => ({ count: Infinity }))]),
    unshuffled:
      perEpoch > 1 && run.shuffle && ((program) => [{ ...program, run: { ...program.run, shuffle: false } }]),
  });
}
