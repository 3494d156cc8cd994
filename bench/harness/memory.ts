import { type EventEmitter, on } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import type { Browser, CDPSession } from "@playwright/test";

export const CAN_SEE_PEAKS = existsSync("/proc/self/status");

async function pageProcesses(browser: Browser): Promise<string[]> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  return processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => `/proc/${id}`)
    .filter(existsSync);
}

/** The most memory that a page's process has held, workers included, in MiB. Linux only. */
export async function peakMemory(browser: Browser): Promise<number> {
  if (!CAN_SEE_PEAKS) return NaN;
  const peaks = (await pageProcesses(browser)).map((folder) =>
    Number(readFileSync(`${folder}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1] ?? 0),
  );
  return Math.max(...peaks) / 1024;
}

/** Brings the peak down to what is held now. */
export async function resetPeak(browser: Browser): Promise<void> {
  for (const folder of await pageProcesses(browser)) writeFileSync(`${folder}/clear_refs`, "5");
}

/** Playwright has no session for a worker, so commands are relayed through the browser's. */
async function relay<T>(session: CDPSession, sessionId: string, method: string): Promise<T> {
  const replies = on(session as unknown as EventEmitter, "Target.receivedMessageFromTarget");
  await session.send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id: 1, method }) });
  for await (const [{ message }] of replies) {
    const { id, result, error } = JSON.parse(message);
    if (error) throw new Error(`${method}: ${error.message}`);
    if (id) return result;
  }
  throw new Error(`${method} got no answer.`);
}

export type Heaps = Record<"page" | "worker", number>;

/** What survives a garbage collection, typed arrays included, in MiB. */
export async function liveHeaps(browser: Browser): Promise<Heaps> {
  const session = await browser.newBrowserCDPSession();
  const heaps = { page: 0, worker: 0 };
  for (const { type, targetId } of (await session.send("Target.getTargets")).targetInfos) {
    if (type !== "page" && type !== "worker") continue;
    const { sessionId } = await session.send("Target.attachToTarget", { targetId, flatten: false });
    // Typed arrays are released only after the collection that finds them dead.
    for (let pass = 0; pass < 2; pass++) await relay(session, sessionId, "HeapProfiler.collectGarbage");
    const usage = await relay<Record<string, number>>(session, sessionId, "Runtime.getHeapUsage");
    heaps[type] += (usage.usedSize + usage.backingStorageSize) / 2 ** 20;
  }
  await session.detach();
  return heaps;
}
