import type { Work } from "../math/work";
import { ERRANDS, type Host } from "./errands";
import { BACKGROUND_JOBS, JOBS } from "./jobs";
import { failure, type Reply, type Request } from "./protocol";
import { Scheduler } from "./scheduler";
import { type Context, Workspace } from "./workspace";

const BACKGROUND_HANDICAP_MS = 100;

const scheduler = new Scheduler(() => performance.now());
let workspace: Workspace;

// Between slices the worker messages itself, which lets new requests in without a timer's delay.
const pulse = new MessageChannel();
let isPulsing = false;

function work(): void {
  const replies = scheduler.slice();
  if (replies.length > 0) postMessage(replies);
  isPulsing = !scheduler.isIdle;
  if (isPulsing) pulse.port2.postMessage(null);
}

function accept(request: Request): void {
  if ("job" in request) {
    const job = JOBS[request.job] as (context: Context<unknown>, params: unknown) => Work<unknown>;
    scheduler.order(request.channel, {
      ticket: request.ticket,
      handicap: BACKGROUND_JOBS.includes(request.job) ? BACKGROUND_HANDICAP_MS : 0,
      start: (preview) => job({ workspace, preview }, request.params),
    });
  } else if ("errand" in request) {
    const { channel, ticket } = request;
    const reply = (news: Omit<Reply, "channel" | "ticket">): void =>
      postMessage([{ channel, ticket, ...news }]);
    const errand = ERRANDS[request.errand] as (params: unknown, host: Host) => Promise<unknown>;
    errand(request.params, {
      adopt(dataset) {
        workspace = new Workspace(dataset);
      },
      progress: (progress) => reply({ done: false, progress }),
    }).then(
      (value) => reply({ done: true, progress: 1, value }),
      (error) => reply({ done: true, progress: 1, error: failure(error) }),
    );
  } else scheduler.cancel(request.channel);
}

pulse.port1.onmessage = work;
self.onmessage = ({ data }: MessageEvent<Request[]>) => {
  data.forEach(accept);
  if (!isPulsing) work();
};

// A worker that dies sends no event, but it does let go of its locks. The page waits on this one.
navigator.locks?.request(self.name, () => {
  postMessage("locked");
  return new Promise(() => {});
});
