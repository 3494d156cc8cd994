import { least } from "d3-array";
import type { Work } from "../math/work";
import { failure, PATIENCE_MS, type Reply } from "./protocol";

/** Background jobs start behind the others. While a new task is being set up, they stand still: they are about the old one. */
export type Priority = "set-up" | "normal" | "background";

export interface Order {
  ticket: number;
  priority: Priority;
  /** While that channel has an order waiting, this one waits too, so that the two share their work. */
  follows?: string;
  start(preview: (snapshot: () => unknown) => void): Work<unknown>;
}

interface Running {
  channel: string;
  ticket: number;
  priority: Priority;
  work: Work<unknown>;
  /** How to show the result so far, and since when there has been one. */
  preview?: { snapshot(): unknown; since: number };
  spent: number;
  /** When to report, if still unfinished. */
  due: number;
  hasReported: boolean;
  /** The newest order for this channel, waiting for the running one to report. */
  next?: Order;
}

const SLICE_MS = 8;
/** What a background job counts as having used already. */
const HANDICAP_MS = 100;
/** How long a reply waits for others to travel with. */
const LINGER_MS = 2;
/** From when a job has something to show: enough for most runs to finish whole, yet it feels immediate. */
const FIRST_PREVIEW_MS = 30;
const REPORT_MS = 60;

/** At its pace, a job may have no hope of finishing before its first preview, which then need not wait. */
function isBoundToPreview({ hasReported, preview }: Running, progress: number, now: number): boolean {
  const elapsed = preview && !hasReported ? now - preview.since : 0;
  return elapsed >= SLICE_MS && elapsed > 4 * FIRST_PREVIEW_MS * progress;
}

/**
 * Shares the worker among channels. The job that has had the least time goes first, so a drag overtakes a long
 * run. A job is not replaced until it has reported once, so even a slow run answers a moving pointer.
 */
export class Scheduler {
  private readonly running = new Map<string, Running>();
  private readonly following = new Map<string, Order>();

  constructor(private readonly now: () => number) {}

  get isIdle(): boolean {
    return this.running.size === 0;
  }

  order(channel: string, order: Order): void {
    const current = this.running.get(channel);
    this.following.delete(channel);
    if (order.follows && this.running.get(order.follows)?.next) this.following.set(channel, order);
    else if (current && !current.hasReported) current.next = order;
    else this.start(channel, order);
  }

  cancel(channel: string): void {
    this.running.delete(channel);
    this.following.delete(channel);
    this.releaseFollowersOf(channel);
  }

  /** Works for a few milliseconds and returns what there is to tell. */
  slice(): Reply[] {
    const replies: Reply[] = [];
    for (let now = this.now(), end = now + SLICE_MS; now < end; now = this.now()) {
      // A report that is due comes before anything else.
      const job = least(this.ready(), ({ due, spent }) => (due <= now ? due - now - 1 : spent));
      if (!job) break;
      const reply = this.advance(job);
      if (!reply) continue;
      replies.push(reply);
      end = Math.min(end, this.now() + LINGER_MS);
      job.hasReported = true;
      if (job.next) this.start(job.channel, job.next);
      else if (reply.done) this.running.delete(job.channel);
    }
    return replies;
  }

  private ready(): Running[] {
    const jobs = [...this.running.values()];
    const isSettingUp = jobs.some(({ priority }) => priority === "set-up");
    return isSettingUp ? jobs.filter(({ priority }) => priority !== "background") : jobs;
  }

  private start(channel: string, { ticket, priority, start }: Order): void {
    const work = start((snapshot) => {
      job.preview = { snapshot, since: this.now() };
      job.due = this.now() + FIRST_PREVIEW_MS;
    });
    const job: Running = {
      channel,
      ticket,
      priority,
      work,
      spent: priority === "background" ? HANDICAP_MS : 0,
      due: this.now() + PATIENCE_MS,
      hasReported: false,
    };
    this.running.set(channel, job);
    this.releaseFollowersOf(channel);
  }

  private releaseFollowersOf(leader: string): void {
    for (const [channel, order] of [...this.following])
      if (order.follows === leader) this.order(channel, order);
  }

  private advance(job: Running): Reply | null {
    const { channel, ticket } = job;
    const started = this.now();
    try {
      const step = job.work.next();
      const stepped = this.now();
      job.spent += stepped - started + 0.01;
      if (step.done) return { channel, ticket, done: true, progress: 1, value: step.value };
      if (stepped < job.due && !isBoundToPreview(job, step.value, stepped)) return null;
      const value = job.preview?.snapshot();
      // Previews may take a tenth of the time at most.
      job.due = this.now() + Math.max(REPORT_MS, 10 * (this.now() - stepped));
      return { channel, ticket, done: false, progress: step.value, value };
    } catch (error) {
      return { channel, ticket, done: true, progress: 1, error: failure(error) };
    }
  }
}
