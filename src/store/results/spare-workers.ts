import { useEffect, useState } from "react";
import { Engine } from "../../worker/engine";
import { currentData } from "../page";
import { results } from "./results";

/** Each holds its own copy of the data, so there are few, and none for large files. */
export const MOST_SPARES = 3;
const MAX_SHARED_BYTES = 20_000_000;

const NONE: Engine[] = [];

/** Workers for the other cores, for as long as they are wanted. Null until they have been started. */
export function useSpares(areWanted: boolean): Engine[] | null {
  const [spares, setSpares] = useState<Engine[] | null>(null);
  useEffect(() => {
    if (!areWanted) return;
    const { files, read } = currentData();
    const isSmall = files.reduce((sum, { size }) => sum + size, 0) <= MAX_SHARED_BYTES;
    // The page and the usual worker need a core each.
    const length = isSmall ? Math.max(0, Math.min(MOST_SPARES, navigator.hardwareConcurrency - 2)) : 0;
    const started = Array.from({ length }, () => new Engine());
    const close = (left: Engine[] | null): void => {
      setSpares((now) => (now === started || !left ? left : now));
      for (const spare of started) spare.close();
    };
    for (const spare of started) {
      spare.onReply = results.receive;
      // Whatever stops one, the usual worker can do its share.
      spare.onDeath = () => close(NONE);
      spare.fileJob("read", { files, read }).catch(() => close(NONE));
    }
    setSpares(started);
    return () => close(null);
  }, [areWanted]);
  return areWanted ? spares : NONE;
}
