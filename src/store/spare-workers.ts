import { create } from "zustand";
import { Engine } from "../worker/engine";
import { currentData, useData } from "./data";
import { receive } from "./results";

/** Each holds its own copy of the data, so there are few, and none for large files. */
export const MOST_SPARES = 3;
const MAX_SHARED_BYTES = 20_000_000;

/** Workers for the other cores. Null until they are wanted; none if they cannot be had. */
export const useSpares = create<{ spares: Engine[] | null }>(() => ({ spares: null }));

/** They last until other data is opened. */
export function startSpares(): void {
  if (useSpares.getState().spares) return;
  const { files, read } = currentData();
  const isSmall = files.reduce((sum, { size }) => sum + size, 0) <= MAX_SHARED_BYTES;
  // The page and the usual worker need a core each.
  const length = isSmall ? Math.max(0, Math.min(MOST_SPARES, navigator.hardwareConcurrency - 2)) : 0;
  const spares = Array.from({ length }, () => new Engine());
  // Whatever stopped one, the usual worker can do its share.
  const giveUp = (): void => {
    if (useSpares.getState().spares === spares) closeSpares([]);
  };
  for (const spare of spares) {
    spare.onReply = receive;
    spare.onDeath = giveUp;
    spare.errand("read", { files, read }).catch(giveUp);
  }
  useSpares.setState({ spares });
}

function closeSpares(left: [] | null): void {
  const { spares } = useSpares.getState();
  useSpares.setState({ spares: left });
  for (const spare of spares ?? []) spare.close();
}

useData.subscribe(({ generation }, before) => generation !== before.generation && closeSpares(null));
