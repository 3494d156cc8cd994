// What a learner can do in a step. A move is a change, or a function of the facts so far that gives one.

export const at = (cursor) => ({ view: { cursor } });
export const show = (display) => ({ display });
export const problem = (settings) => ({ problem: settings });
export const forecast = (settings) => ({ forecast: settings });
export const l1 = (value) => ({ objective: { l1: value } });
export const l2 = (value) => ({ objective: { l2: value } });
export const threshold = (value) => ({ threshold: value });
export const network = (hidden, activation) => ({ model: { kind: "network", hidden, activation } });
export const stages =
  (...epochs) =>
  ({ runs: [{ stages }] }) => ({
    runs: [{ stages: stages.map((stage, k) => ({ ...stage, epochs: epochs[k] })) }],
  });
export const renamed = { runs: [{ name: "Mine" }] };
export const raw = problem({ scaling: "none" });
export const standard = problem({ scaling: "standard" });

/** Gives the run in this place another rate, and leaves the rest of it alone. */
export const rate =
  (value, place = 0) =>
  ({ runs }) => ({
    runs: runs.map(({ stages }, k) =>
      k === place ? { stages: stages.with(-1, { ...stages.at(-1), rate: value }) } : {},
    ),
  });

/** Moves the β slider of the last run. */
export const beta =
  (value) =>
  ({ runs }) => {
    const { optimizer, parameters } = runs.at(-1);
    const name = optimizer === "adam" ? "beta1" : "momentum";
    return { runs: runs.map(() => ({})).with(-1, { parameters: { ...parameters, [name]: value } }) };
  };

export const start = (x, y) => ({ runs: [{ init: [x, y] }] });

/** Follows the link on the first run's card. */
export async function remedy(_, { experiment }, worker) {
  const { value } = await worker.job("remedy", { setup: experiment, runs: experiment.runs.slice(0, 1) });
  const { run, problem, objective } = value.change;
  return { problem, objective, runs: [run] };
}
