import { useEffect, useRef, useState } from "react";
import { Cancelled, messageOf } from "../worker/errors";

/** Runs what a button starts, and keeps the message if it fails. Closing the dialog that it is in cancels it. */
export function useAttempt(): {
  attempt(work: (signal: AbortSignal) => Promise<unknown>): Promise<void>;
  isBusy: boolean;
  error: string | null;
} {
  const [state, setState] = useState<{ isBusy: boolean; error: string | null }>({
    isBusy: false,
    error: null,
  });
  const running = useRef<AbortController>(null);
  useEffect(() => () => running.current?.abort(), []);
  const attempt = async (work: (signal: AbortSignal) => Promise<unknown>): Promise<void> => {
    if (running.current) return;
    running.current = new AbortController();
    setState({ isBusy: true, error: null });
    const error = await work(running.current.signal).then(
      () => null,
      (reason) => (reason instanceof Cancelled ? null : messageOf(reason)),
    );
    running.current = null;
    setState({ isBusy: false, error });
  };
  return { attempt, ...state };
}
