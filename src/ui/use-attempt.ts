import { useState } from "react";
import { messageOf } from "../store/notices";
import { Cancelled } from "../worker/engine";

/** Runs what a button starts, and keeps the message if it fails. */
export function useAttempt(): {
  attempt(work: () => Promise<unknown>): Promise<void>;
  isBusy: boolean;
  error: string | null;
} {
  const [state, setState] = useState<{ isBusy: boolean; error: string | null }>({
    isBusy: false,
    error: null,
  });
  const attempt = async (work: () => Promise<unknown>): Promise<void> => {
    setState({ isBusy: true, error: null });
    const error = await work().then(
      () => null,
      (reason) => (reason instanceof Cancelled ? null : messageOf(reason)),
    );
    setState({ isBusy: false, error });
  };
  return { attempt, ...state };
}
