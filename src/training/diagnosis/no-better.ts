import { formatNumber } from "../../math/format";
import { finish } from "../../math/work";
import { scoresOf } from "../predict";
import type { Diagnosis, Remedy } from "./diagnosis";
import type { Evidence } from "./evidence";
import { naiveRmse, rmseOn, setInWords, setToJudge } from "./rmse";

export function noBetter({ task, weights }: Evidence): Diagnosis | null {
  const { problem, settings } = task;
  const set = setToJudge(problem);
  const guess = naiveRmse(problem, set);
  const rmse = rmseOn(task, set, weights);
  const beats = (value: number): boolean => value < 0.995 * guess;
  // A guess that is never wrong cannot be beaten, and leaves nothing to improve.
  if (!(guess > 1e-14 * task.scales.targetSize) || beats(rmse)) return null;

  const { forecast, features, target, intercept } = problem.settings;
  // L2 is to blame for a poor fit only if the fit without it is good.
  const unpenalised = (): number =>
    scoresOf(task.reference, finish(task.unpenalised()).weights)[set]?.rmse ?? NaN;
  const remedy: Remedy =
    forecast && !features.includes(target)
      ? { label: `Add past ${target}`, problem: { features: [...features, target] } }
      : !intercept
        ? { label: "Add an intercept", problem: { intercept: true } }
        : settings.l2 > 0 && beats(unpenalised())
          ? { label: "Remove L2", objective: { l2: 0 } }
          : { label: "Suggest features", suggest: true };
  const rival = forecast ? "repeating the last value" : "guessing the mean";
  const name = setInWords(set);
  return {
    verdict: "no-better",
    sentence: `No better than the naive guess: ${name} RMSE is ${formatNumber(rmse, 3)}, against ${formatNumber(guess, 3)} for ${rival}.`,
    remedy,
  };
}
