import { useEffect } from "react";
import type { JobName, ParamsOf, ResultOf } from "../../worker/protocol";
import { currentData, results, whileShowing } from "../page";
import { type Result, resultIn } from "./subscriptions";

export const { useResults, latest, current, settled, isAnswered } = results;

export const useResult = <Name extends JobName>(job: Name, id?: number): Result<ResultOf<Name>> =>
  useResults((all) => resultIn(all, job, id));

export const useValue = <Name extends JobName>(job: Name, id?: number): ResultOf<Name> | undefined =>
  useResults((all) => resultIn(all, job, id).value);

/** Keeps a result up to date while the component is mounted. Null `params` leave it as it is. */
export function useSubscription<Name extends JobName>(
  job: Name,
  params: ParamsOf<Name> | null,
  id?: number,
): void {
  useEffect(() => {
    if (params) results.subscribe(job, params, id);
  });
  useEffect(() => () => results.unsubscribe(job, id), [job, id]);
}

export function useJob<Name extends JobName>(
  job: Name,
  params: ParamsOf<Name> | null,
  id?: number,
): Result<ResultOf<Name>> {
  useSubscription(job, params, id);
  return useResult(job, id);
}

/** Runs a job that the user waits for, with its progress shown and a way to cancel it. */
export function waitFor<Name extends JobName>(
  label: string,
  job: Name,
  params: ParamsOf<Name>,
): Promise<ResultOf<Name>> {
  const stop = new AbortController();
  return whileShowing(
    label,
    (onProgress) => currentData().engine.job(job, params, onProgress, stop.signal),
    () => stop.abort(),
  );
}
