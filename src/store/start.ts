import { followAddress } from "./opening/address";
import { workers } from "./page";
import { keepWorkerAlive } from "./results/recovery";
import { startTraining } from "./results/training";

export function start(): void {
  workers.warmUp();
  startTraining();
  keepWorkerAlive();
  window.addEventListener("hashchange", followAddress);
  followAddress();
}
