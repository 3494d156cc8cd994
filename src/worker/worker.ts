import type { Work } from "../math/work";
import { FILE_JOBS, type FileJobContext } from "./file-jobs";
import { FIRST_JOBS, type Jobs, priorityOf } from "./jobs";
import { failure, type Reply, type Request } from "./protocol";
import { Scheduler } from "./scheduler";
import { type Context, Workspace } from "./workspace";

const scheduler = new Scheduler(() => performance.now());
let workspace = new Workspace();
/** Jobs wait for the data. */
let reading: Promise<void> | undefined;

let isWorking = false;
let jobs: Partial<Jobs> = FIRST_JOBS;

function work(): void {
  const replies = scheduler.slice();
  if (replies.length > 0) postMessage(replies);
  isWorking = !scheduler.isIdle;
  if (!isWorking) return;
  // The next slice must come after any waiting request. Messaging ourselves would not: Chromium serves a
  // channel for 50 ms at a stretch. A timer does, but idles for 4 ms.
  if ("scheduler" in self) self.scheduler.postTask(work, { priority: "background" });
  else setTimeout(work);
}

function accept(request: Request): void {
  if ("job" in request) {
    const job = jobs[request.job] as (context: Context<unknown>, params: unknown) => Work<unknown>;
    scheduler.order(request.channel, {
      ticket: request.ticket,
      follows: request.follows,
      priority: priorityOf(request.job),
      start: (preview) => job({ workspace, preview }, request.params),
    });
  } else if ("fileJob" in request) {
    const { channel, ticket } = request;
    const reply = (news: Omit<Reply, "channel" | "ticket">): void =>
      postMessage([{ channel, ticket, ...news }]);
    let reported = 0;
    const fileJob = FILE_JOBS[request.fileJob] as (
      params: unknown,
      context: FileJobContext,
    ) => Promise<unknown>;
    const over = fileJob(request.params, {
      adopt(dataset) {
        workspace = new Workspace(dataset);
      },
      progress(progress) {
        if (Math.abs(progress - reported) < 0.05) return;
        reported = progress;
        reply({ done: false, progress });
      },
    }).then(
      (value) => reply({ done: true, progress: 1, value }),
      (error) => reply({ done: true, progress: 1, error: failure(error) }),
    );
    if (request.fileJob === "read") reading = over;
  } else scheduler.cancel(request.channel);
}

async function acceptAll(requests: Request[]): Promise<void> {
  if (requests.some((request) => "job" in request && !jobs[request.job]))
    jobs = { ...FIRST_JOBS, ...(await import("./jobs/later")) };
  for (const request of requests) {
    if ("job" in request) await reading;
    accept(request);
  }
  if (!isWorking) work();
}

let accepted = Promise.resolve();
self.onmessage = ({ data }: MessageEvent<Request[]>) => {
  accepted = accepted.then(() => acceptAll(data)).catch(reportError);
};

// A worker that dies sends no event, but it does let go of its locks. The page waits on this one.
navigator.locks?.request(self.name, () => {
  postMessage("locked");
  return new Promise(() => {});
});
