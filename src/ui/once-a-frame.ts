import { useEffect, useState } from "react";

/** For a drag: a mouse may report far more often than the page is painted, and only its latest move is seen. */
export interface OnceAFrame {
  /** Does it in the next frame, in place of whatever was waiting for that. */
  soon(act: () => void): void;
  /** Call on pointer up: the last move belongs to the drag, and must be in before that ends. */
  flush(): void;
}

function onceAFrame(): OnceAFrame & { cancel(): void } {
  let waiting: (() => void) | undefined;
  let frame = 0;
  const cancel = (): void => {
    cancelAnimationFrame(frame);
    waiting = undefined;
  };
  const flush = (): void => {
    const act = waiting;
    cancel();
    act?.();
  };
  const soon = (act: () => void): void => {
    if (!waiting) frame = requestAnimationFrame(flush);
    waiting = act;
  };
  return { soon, flush, cancel };
}

export function useOnceAFrame(): OnceAFrame {
  const [pace] = useState(onceAFrame);
  useEffect(() => pace.cancel, [pace]);
  return pace;
}
