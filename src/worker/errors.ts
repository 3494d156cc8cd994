/** Thrown to whoever still waits on work that was stopped on purpose. */
export class Cancelled extends Error {
  override message = "That was cancelled.";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function stopIfCancelled(signal: AbortSignal): void {
  if (signal.aborted) throw new Cancelled();
}
