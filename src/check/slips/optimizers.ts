import { UPDATES } from "../../export/python";
import { updatesPerEpoch } from "../../training/run-settings";
import { isFullBatch, type Program, updating } from "../program";
import { type Slips, stepLine } from "./slip";

/** The optimizer keeps its own accumulator, and the step divides by something else made of it. */
const dividing = (program: Program, divisorsOf: (squares: Float64Array) => Float64Array): Program =>
  updating(program, (update, parameters) => {
    program.optimizer.update({ ...update, rate: 0 }, parameters);
    const { weights, gradient, memory, rate } = update;
    const divisors = divisorsOf(memory[0]);
    for (let j = 0; j < weights.length; j++)
      weights[j] -= (rate * gradient[j]) / (divisors[j] + parameters.epsilon);
  });

const pooled = (squares: Float64Array, among: number): Float64Array =>
  new Float64Array(squares.length).fill(Math.sqrt(squares.reduce((sum, each) => sum + each) / among));

/** Slips in an optimizer's memory, and the other order of batches. */
export function optimizerSlips(own: Program): Slips {
  const { run, optimizer } = own;
  const { label, memory } = optimizer;
  const accumulates = run.optimizer === "adagrad" || run.optimizer === "rmsprop";
  return [
    accumulates && {
      name: `${label} without the root`,
      sentence: "You divide by the squared gradients themselves, and not by their square root.",
      mend: stepLine(own),
      make: (program) => [dividing(program, (squares) => squares)],
    },
    accumulates && {
      name: "One accumulator for all weights",
      sentence: `You pool the squared gradients into one number. ${label} keeps one for each weight, which is what gives each its own rate.`,
      mend: `${UPDATES[run.optimizer][0]}  # an array like w, with no sum`,
      make: (program) =>
        [1, program.model.size].map((among) => dividing(program, (squares) => pooled(squares, among))),
    },
    memory.length > 0 && {
      name: `${label} reset each epoch`,
      sentence: `Your ${label} starts every epoch with an empty memory, so it forgets the earlier gradients.`,
      mend: memory.map((symbol) => `${symbol} = np.zeros_like(w)  # once, before the loop`).join("\n"),
      make: (program) => [
        updating(program, (update, parameters) => {
          const startsEpoch = (update.count - 1) % updatesPerEpoch(run, program.data.moments.count) === 0;
          if (startsEpoch) for (const vector of update.memory) vector.fill(0);
          program.optimizer.update(update, parameters);
        }),
      ],
    },
    run.optimizer === "adam" && {
      name: "Adam without its bias correction",
      sentence: "Both of Adam’s averages start at zero, and you use them without dividing by 1 − βᵗ.",
      mend: stepLine(own),
      // After endless updates, there is nothing left to correct.
      make: (program) => [
        updating(program, (update, parameters) =>
          program.optimizer.update({ ...update, count: Infinity }, parameters),
        ),
      ],
    },
    !isFullBatch(own) &&
      run.shuffle && {
        name: "Batches not shuffled",
        sentence:
          "You take the batches in the file’s order, and this run shuffles them. Turn off its shuffling to compare like with like.",
        mend: "",
        isChoice: true,
        make: (program) => [{ ...program, run: { ...program.run, shuffle: false } }],
      },
  ];
}
