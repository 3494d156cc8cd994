import { onceEach } from "../../math/once";
import { startingWeights } from "../../training/start";
import { biasesOf, isLinear, type Program, type Ridge, updating } from "../program";
import type { Slips } from "./slip";

export function biasSlips(own: Program): Slips {
  const biases = biasesOf(own.model);
  if (biases.length === 0) return [];
  const clear = (vector: Float64Array): Float64Array => {
    for (const j of biases) vector[j] = 0;
    return vector;
  };
  const frozen = onceEach((program: Program) =>
    updating(program, (update, parameters) => {
      clear(update.gradient);
      program.optimizer.update(update, parameters);
    }),
  );
  // One weight fewer takes the same random draws, each a place earlier.
  const start: Program["model"]["start"] = (init, seed) =>
    init === "random" && isLinear(own)
      ? Float64Array.of(0, ...startingWeights({ init }, own.model.size - 1, seed))
      : clear(own.model.start(init, seed).slice());
  // From a start at 0 the first two slips are one program, which is trained once.
  const unbiased = (program: Program): Program =>
    own.run.init === 0 ? program : { ...program, model: { ...program.model, start } };
  const everyWeight: Ridge = { l2: own.ridge.l2, spans: [[0, own.model.size]] };

  return [
    {
      name: isLinear(own) ? "No bias column" : "No biases",
      sentence: "Your model has no bias, so it cannot shift all its predictions up or down.",
      mend: isLinear(own) ? "X = np.column_stack([np.ones(len(X)), X])  # after scaling" : "z = h @ W + b",
      make: (program) => [frozen(unbiased(program))],
    },
    {
      name: "A bias never updated",
      sentence: "Your bias stays where it started while the other weights learn.",
      mend: isLinear(own) ? "b -= rate * g_b  # beside the update of w" : "b -= rate * g_b  # in every layer",
      make: (program) => [frozen(program)],
    },
    own.ridge.l2 > 0 && {
      name: "A penalised bias",
      sentence: "Your L2 penalty pulls the bias towards 0 as well. It should spare it.",
      mend: isLinear(own) ? "g[1:] += 2 * l2 * w[1:]  # not w[0]" : "g_W += 2 * l2 * W  # and nothing for b",
      make: (program) => [
        { ...program, ridge: everyWeight, reports: { ...program.reports, ridge: everyWeight } },
        { ...program, ridge: everyWeight },
      ],
    },
  ];
}
