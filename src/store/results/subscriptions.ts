import { create } from "zustand";
import type { Engine } from "../../worker/engine";
import type { JobName, ParamsOf, Reply, ResultOf } from "../../worker/protocol";
import { Inbox, type NextFrame } from "./inbox";

export interface Result<Value> {
  /** The newest that there is. It stays while its successor is computed, so that nothing goes blank. */
  value: Value | undefined;
  /** Null unless the worker has said that it needs a while. */
  progress: number | null;
  error: string | null;
  /** The worker has taken up newer settings, but has had nothing to show for them. */
  isOutdated: boolean;
}

/** By channel. A channel is a job's name, with a run's id where there is one a run. */
export type Results = Record<string, Result<unknown>>;

interface Subscription {
  job: JobName;
  params: unknown;
  key: string;
  /** The channel's first ticket and its newest. */
  since: number;
  ticket: number;
  /** What has come of the newest. */
  state: "asked" | "previewed" | "answered";
}

const NOTHING: Result<never> = { value: undefined, progress: null, error: null, isOutdated: false };

const channelOf = (job: JobName, id?: number): string => (id === undefined ? job : `${job} ${id}`);

export const resultIn = <Name extends JobName>(
  results: Results,
  job: Name,
  id?: number,
): Result<ResultOf<Name>> => (results[channelOf(job, id)] ?? NOTHING) as Result<ResultOf<Name>>;

/** What has been asked of the worker, and what it has answered. */
export class Subscriptions {
  readonly useResults = create<Results>(() => ({}));
  private readonly subscriptions = new Map<string, Subscription>();
  private readonly inbox: Inbox;
  private engine: Engine | undefined;
  private tickets = 0;

  constructor(nextFrame: NextFrame) {
    this.inbox = new Inbox((replies) => this.publish(replies), nextFrame);
  }

  readonly latest = <Name extends JobName>(job: Name, id?: number): ResultOf<Name> | undefined =>
    resultIn(this.useResults.getState(), job, id).value;

  /** Whether a channel's result is final, and for the settings as they now stand. */
  readonly isAnswered = (job: JobName, id?: number): boolean =>
    this.subscriptions.get(channelOf(job, id))?.state === "answered";

  /** A sound result for the settings as they now stand, final or not; otherwise nothing. */
  readonly current = <Name extends JobName>(job: Name, id?: number): ResultOf<Name> | undefined => {
    const { value, error } = resultIn(this.useResults.getState(), job, id);
    return this.subscriptions.get(channelOf(job, id))?.state !== "asked" && error === null
      ? value
      : undefined;
  };

  readonly settled = <Name extends JobName>(job: Name, id?: number): ResultOf<Name> | undefined =>
    this.isAnswered(job, id) ? this.current(job, id) : undefined;

  /** Asks for a result, unless that very one has been asked for already. Says whether it did. */
  subscribe<Name extends JobName>(job: Name, params: ParamsOf<Name>, id?: number): boolean {
    const channel = channelOf(job, id);
    const key = JSON.stringify(params);
    const earlier = this.subscriptions.get(channel);
    if (earlier?.key === key) return false;
    const ticket = ++this.tickets;
    const since = earlier?.since ?? ticket;
    this.subscriptions.set(channel, { job, params, key, since, ticket, state: "asked" });
    // Jobs on one run that fell out of step in a drag would each train it at a rate of their own.
    const follows = id === undefined || job === "curve" ? undefined : channelOf("curve", id);
    this.engine?.send({ channel, ticket, job, params, follows });
    return true;
  }

  unsubscribe(job: JobName, id?: number): void {
    const channel = channelOf(job, id);
    if (!this.subscriptions.delete(channel)) return;
    this.engine?.send({ channel });
    this.useResults.setState({ [channel]: NOTHING });
  }

  /** Holds all replies back for a moment, so that what has been asked of these jobs appears together. */
  gather(jobs: JobName[]): void {
    const awaited = [...this.subscriptions.values()].filter(
      ({ job, state }) => jobs.includes(job) && state !== "answered",
    );
    this.inbox.waitFor(awaited.map(({ ticket }) => ticket));
  }

  /** Sends all future work to `engine`. With the same data, as after a crash, what was asked is asked again. */
  connect(engine: Engine, isSameData: boolean): void {
    this.engine = engine;
    this.inbox.clear();
    engine.onReply = (reply) => this.inbox.add(reply);
    if (isSameData) {
      for (const [channel, { ticket, job, params }] of this.subscriptions)
        engine.send({ channel, ticket, job, params });
    } else {
      this.subscriptions.clear();
      this.useResults.setState({}, true);
    }
  }

  private publish(replies: Reply[]): void {
    const results = { ...this.useResults.getState() };
    for (const { channel, ticket, done, progress, value, error } of replies) {
      const subscription = this.subscriptions.get(channel);
      if (!subscription || ticket < subscription.since) continue;
      if (ticket === subscription.ticket)
        subscription.state = done ? "answered" : value === undefined ? "asked" : "previewed";
      results[channel] = {
        value: value === undefined ? results[channel]?.value : value,
        progress: done ? null : progress,
        error: error?.message ?? null,
        isOutdated: value === undefined,
      };
    }
    this.useResults.setState(results, true);
  }
}
