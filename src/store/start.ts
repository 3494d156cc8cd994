import { followAddress } from "./opening/address";
import { messages, owner, trainer, workers } from "./page";
import { keepWorkerAlive } from "./results/recovery";

export function start(): void {
  workers.warmUp();
  trainer.start();
  keepWorkerAlive(owner, messages);
  window.addEventListener("hashchange", followAddress);
  followAddress();
}
