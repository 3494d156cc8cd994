import { addScaled } from "../../math/vector";
import type { Span } from "../../training/objectives/objective";
import { biasesOf, isFullBatch, isLinear, type Program, updating } from "../program";
import { type Slips, stepLine } from "./slip";

/** Up to this many weights, a gradient for each of them is quick even from the rows. */
const FEW_WEIGHTS = 20;

/** Slips in how the weights are moved. */
export const updateSlips = (own: Program): Slips => [
  {
    name: "A flipped sign",
    sentence:
      "Your weights move along the gradient, which points uphill. Either the update adds it, or the error is y minus the prediction.",
    mend: `${stepLine(own)}  # with g from prediction - y`,
    make: (program) => [
      updating(program, (update, parameters) =>
        program.optimizer.update({ ...update, rate: -update.rate }, parameters),
      ),
    ],
  },
  {
    name: "Weights never updated",
    sentence:
      "Your loss never leaves its first value. The update is not stored in the weights that the loss uses, or they are reset in the loop.",
    mend: stepLine(own),
    make: (program) => [updating(program, () => {})],
  },
  {
    name: "A gradient never reset",
    sentence: "Each gradient is added to all the earlier ones, so every step repeats the old steps too.",
    mend: "g = np.zeros_like(w)  # before each gradient; in PyTorch, zero_grad()",
    make: (program) => [
      updating(
        program,
        (update, parameters) => {
          const gradient = addScaled(update.memory[program.optimizer.memory.length], 1, update.gradient);
          program.optimizer.update({ ...update, gradient }, parameters);
        },
        ["g"],
      ),
    ],
  },
  isLinear(own) && {
    name: "Weights updated one after another",
    sentence:
      "Some weights move before the others’ gradients are taken, so those see a changed model. Take the whole gradient first.",
    mend: `g = gradient(w, X, y)  # for every weight, before any moves\n${stepLine(own)}`,
    make: (program) => ordersOf(program).map((turns) => ({ ...program, turns })),
  },
];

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
