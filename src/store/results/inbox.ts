import { PATIENCE_MS, type Reply } from "../../worker/protocol";

/** A preview of less than this share means that the rest is not worth waiting for. */
const FAR_FROM_DONE = 0.25;

export type NextFrame = (callback: () => void) => void;

/** Hands over a frame's replies together, so that the page renders once for them all. */
export class Inbox {
  private replies: Reply[] = [];
  private awaited = new Set<number>();
  private patientUntil = 0;

  constructor(
    private readonly publish: (replies: Reply[]) => void,
    private readonly nextFrame: NextFrame,
  ) {}

  add(reply: Reply): void {
    if (reply.done || reply.progress < FAR_FROM_DONE) this.awaited.delete(reply.ticket);
    if (this.replies.push(reply) === 1) this.nextFrame(this.deliver);
  }

  /** Holds everything until these tickets are answered, but no longer than progress takes to show. */
  waitFor(tickets: number[]): void {
    this.awaited = new Set(tickets);
    // A stream of changes must not put off the first for ever.
    if (this.replies.length === 0) this.patientUntil = performance.now() + PATIENCE_MS;
  }

  clear(): void {
    this.replies = [];
  }

  private readonly deliver = (): void => {
    if (this.replies.length === 0) return;
    if (this.awaited.size > 0 && performance.now() < this.patientUntil) this.nextFrame(this.deliver);
    else this.publish(this.replies.splice(0));
  };
}
