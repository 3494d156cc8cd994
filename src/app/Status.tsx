import { type ReactNode, useDeferredValue, useEffect, useState } from "react";
import { usePendingSetup, useProject, useView } from "../store/page";
import { useThrottled } from "../store/results/throttled";
import { isSettled } from "../store/results/training";
import { useIsUnderWay } from "../ui/under-way";
import { isIntroRacing } from "./intro";

/** Tells assistive technology, and tests, when the numbers are final. */
export function Status(): ReactNode {
  const [isFinal, setFinal] = useState(false);
  const settled = useDeferredValue(useIsUnderWay()) && isFinal;
  useEffect(() => {
    // After the microtask in which new work is asked for.
    const check = (): void =>
      queueMicrotask(() => setFinal(isSettled() && !usePendingSetup.getState().setup && !isIntroRacing()));
    const stops = [useThrottled, useProject, useView, usePendingSetup].map((store) => store.subscribe(check));
    check();
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  return (
    <p className="unseen" data-settled={settled}>
      {settled ? "Results are up to date." : "Training."}
    </p>
  );
}
