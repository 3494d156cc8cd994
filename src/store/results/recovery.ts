import { messageOf } from "../../worker/errors";
import type { Messages } from "../messages";
import type { ProjectOwner } from "../project/owner";

const CRASH_LOOP_MS = 20_000;

/** Replaces a worker that dies, unless it keeps dying. */
export function keepWorkerAlive(owner: ProjectOwner, { notify, dismiss }: Messages): void {
  const { useProject } = owner;
  const offerRestart = (text: string): void =>
    notify({ topic: "worker", tone: "error", text, action: { label: "Restart", run: restart } });

  async function restart(): Promise<void> {
    dismiss("worker");
    try {
      await owner.restartWorker();
      const text = "Training stopped unexpectedly and was restarted. Nothing was lost.";
      notify({ topic: "worker", tone: "info", text, brief: true });
    } catch (error) {
      if (useProject.getState().data?.engine.isClosed)
        offerRestart(`Training has stopped. ${messageOf(error)}`);
    }
  }

  let lastDeath = -Infinity;
  const recover = (): void => {
    const isLooping = performance.now() - lastDeath < CRASH_LOOP_MS;
    lastDeath = performance.now();
    if (isLooping)
      offerRestart(
        "Training keeps stopping, perhaps for lack of memory. Choose fewer features, then restart it.",
      );
    else restart();
  };
  useProject.subscribe(({ data }, before) => {
    if (!data || data === before.data) return;
    dismiss("worker");
    data.engine.onDeath = recover;
  });
}
