import type { Reply, Request } from "../../src/worker/protocol";

/** The newest request for run 0's curve, and the newest that has points to show. They tie a paint to a move. */
export const curveTickets = { asked: 0, answered: 0 };

const isCurve = ({ channel }: Request | Reply): boolean => /^curve\W0$/.test(channel);

window.Worker = class extends Worker {
  constructor(url: string | URL, options?: WorkerOptions) {
    super(url, options);
    this.addEventListener("message", ({ data }: MessageEvent<Reply[] | string>) => {
      if (typeof data === "string") return;
      for (const reply of data) if (isCurve(reply) && reply.value) curveTickets.answered = reply.ticket;
    });
  }

  override postMessage(requests: Request[]): void {
    for (const request of requests)
      if (isCurve(request) && "ticket" in request) curveTickets.asked = request.ticket;
    super.postMessage(requests);
  }
};
