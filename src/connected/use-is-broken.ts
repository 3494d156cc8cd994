import { useResults } from "../store/results/results";
import { resultIn } from "../store/results/subscriptions";

/** Whether the problem cannot be trained. Every result is then still that of the last one that could. */
export const useIsBroken = (): boolean => useResults((all) => resultIn(all, "outline").error !== null);

export const WAITING = "Waiting for a problem that can be trained.";
