import { useEffect } from "react";
import { create } from "zustand";
import type { Engine } from "../worker/engine";
import type { JobName, ParamsOf, Reply, ResultOf } from "../worker/protocol";
import { Inbox } from "./inbox";

export interface Result<Value> {
  /** The newest that there is. It stays while its successor is computed, so that nothing goes blank. */
  value: Value | undefined;
  /** Null unless the worker has said that it needs a while. */
  progress: number | null;
  error: string | null;
  /** The worker has taken up newer settings, but has had nothing to show for them. */
  isOutdated: boolean;
}

interface Wish {
  job: JobName;
  params: unknown;
  key: string;
  /** The channel's first ticket and its newest. */
  since: number;
  ticket: number;
  answered: boolean;
  /** The worker that was asked, unless it is the usual one. */
  spare?: Engine;
}

const NOTHING: Result<never> = { value: undefined, progress: null, error: null, isOutdated: false };

/** What has been computed, by channel. A channel is a job's name, with a run's id where there is one a run. */
export const useResults = create<Record<string, Result<unknown>>>(() => ({}));

const wishes = new Map<string, Wish>();
let engine: Engine | undefined;
let tickets = 0;
const inbox = new Inbox(publish);

export const receive = (reply: Reply): void => inbox.add(reply);

const channelOf = (job: JobName, id?: number): string => (id === undefined ? job : `${job} ${id}`);

export const resultIn = <Name extends JobName>(
  results: Record<string, Result<unknown>>,
  job: Name,
  id?: number,
): Result<ResultOf<Name>> => (results[channelOf(job, id)] ?? NOTHING) as Result<ResultOf<Name>>;

export const useResult = <Name extends JobName>(job: Name, id?: number): Result<ResultOf<Name>> =>
  useResults((results) => resultIn(results, job, id));

export const useValue = <Name extends JobName>(job: Name, id?: number): ResultOf<Name> | undefined =>
  useResults((results) => resultIn(results, job, id).value);

export const latest = <Name extends JobName>(job: Name, id?: number): ResultOf<Name> | undefined =>
  resultIn(useResults.getState(), job, id).value;

/** Whether a channel's result is final, and for the settings as they now stand. */
export const isAnswered = (job: JobName, id?: number): boolean =>
  wishes.get(channelOf(job, id))?.answered ?? false;

/** A result that is final, sound and for the settings as they now stand; otherwise nothing. */
export function settled<Name extends JobName>(job: Name, id?: number): ResultOf<Name> | undefined {
  const { value, error } = resultIn(useResults.getState(), job, id);
  return isAnswered(job, id) && error === null ? value : undefined;
}

/** Asks for a result, unless that very one has been asked for already. Says whether it did. */
export function want<Name extends JobName>(
  job: Name,
  params: ParamsOf<Name>,
  id?: number,
  spare?: Engine,
): boolean {
  const channel = channelOf(job, id);
  const key = JSON.stringify(params);
  const earlier = wishes.get(channel);
  if (earlier?.key === key) return false;
  const ticket = ++tickets;
  wishes.set(channel, { job, params, key, since: earlier?.since ?? ticket, ticket, answered: false, spare });
  // Jobs on one run that fell out of step in a drag would each train it at a rate of their own.
  const follows = id === undefined || job === "curve" ? undefined : channelOf("curve", id);
  (spare ?? engine)?.send({ channel, ticket, job, params, follows });
  return true;
}

/** Holds all replies back for a moment, so that what has been asked of these jobs appears together. */
export function gather(jobs: JobName[]): void {
  const awaited = [...wishes].filter(([, { job, answered }]) => jobs.includes(job) && !answered);
  inbox.waitFor(awaited.map(([, { ticket }]) => ticket));
}

export function forget(job: JobName, id?: number): void {
  const channel = channelOf(job, id);
  const wish = wishes.get(channel);
  if (!wish) return;
  wishes.delete(channel);
  (wish.spare ?? engine)?.send({ channel });
  useResults.setState({ [channel]: NOTHING });
}

/** Keeps a result up to date while the component is mounted. Null `params` leave it as it is. */
export function useWish<Name extends JobName>(
  job: Name,
  params: ParamsOf<Name> | null,
  id?: number,
  spare?: Engine,
): void {
  useEffect(() => {
    if (params) want(job, params, id, spare);
  });
  useEffect(() => () => forget(job, id), [job, id]);
}

export function useJob<Name extends JobName>(
  job: Name,
  params: ParamsOf<Name> | null,
  id?: number,
): Result<ResultOf<Name>> {
  useWish(job, params, id);
  return useResult(job, id);
}

/** Sends all future work to `next`. With the same data, as after a crash, what was asked is asked again. */
export function connect(next: Engine, sameData: boolean): void {
  engine = next;
  inbox.clear();
  next.onReply = receive;
  if (sameData) {
    for (const [channel, { ticket, job, params, spare }] of wishes)
      if (!spare) next.send({ channel, ticket, job, params });
  } else {
    wishes.clear();
    useResults.setState({}, true);
  }
}

function publish(replies: Reply[]): void {
  const results = { ...useResults.getState() };
  for (const { channel, ticket, done, progress, value, error } of replies) {
    const wish = wishes.get(channel);
    if (!wish || ticket < wish.since) continue;
    wish.answered = done && ticket === wish.ticket;
    results[channel] = {
      value: value ?? results[channel]?.value,
      progress: done ? null : progress,
      error: error?.message ?? null,
      isOutdated: value === undefined,
    };
  }
  useResults.setState(results, true);
}
