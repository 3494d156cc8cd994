import * as v from "valibot";

const run = v.looseObject({ stages: v.array(v.looseObject({})) });

/** As much of version 2's runs as has changed since. */
const version2 = v.looseObject({
  experiment: v.looseObject({ model: v.optional(v.looseObject({})), runs: v.array(run) }),
  tuning: v.optional(v.array(v.looseObject({ own: v.array(v.unknown()) })), []),
});

/**
 * Version 2 kept tuned rates beside the runs, and did not say which settings the user had chosen. Its rates count as
 * chosen, and so do a batch, a start and a length that are not the usual ones.
 */
export function withRunOrigins(stored: object): object {
  const { success, output } = v.safeParse(version2, stored);
  if (!success) return stored;
  const { tuning, experiment, ...project } = output;
  const isNetwork = experiment.model?.kind === "network";
  const runs = experiment.runs.map((each) => {
    const { batch = "full", init = 0, stages } = each;
    const isUsual = {
      batch: isNetwork ? batch === 8 || batch === 32 : batch === "full",
      start: isNetwork ? init === "random" : init === 0 || init === "baseline",
      length: !isNetwork && stages.length === 1 && (stages[0].epochs ?? 1000) === 1000,
    };
    const search = tuning.find(({ run: id }) => id === each.id);
    return {
      ...each,
      suggested: Object.entries(isUsual).flatMap(([name, is]) => (is ? name : [])),
      tunedRate: search?.found ?? undefined,
      rateBeforeTuning: search?.own[stages.findIndex(({ rate }) => rate === "auto")],
    };
  });
  return { ...project, experiment: { ...experiment, runs } };
}
