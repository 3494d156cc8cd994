import { type ReactNode, useEffect, useState } from "react";
import { useProject, useView } from "../store/page";
import { useThrottled } from "../store/results/throttled";
import { isSettled } from "../store/results/training";
import { isIntroRacing } from "./intro";

/** Tells assistive technology, and tests, when the numbers are final. */
export function Status(): ReactNode {
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    // After the microtask in which new work is asked for.
    const check = (): void => queueMicrotask(() => setSettled(isSettled() && !isIntroRacing()));
    const stops = [useThrottled, useProject, useView].map((store) => store.subscribe(check));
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
