import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import type { Settings } from "../../src/experiment/schema";
import { CAN_SEE_PEAKS } from "./memory";
import type { Rig } from "./rig";

export interface Cost {
  ms: number;
  /** The most memory held, in MiB. */
  peak: number;
}

/** On Linux, `maxRSS` starts from the peak of the process that spawned it, and `VmHWM` does not. */
const PEAK = CAN_SEE_PEAKS
  ? "parseInt(readFileSync('/proc/self/status', 'utf8').split('VmHWM:')[1])"
  : "process.resourceUsage().maxRSS";

const REPORT_PEAK = `data:text/javascript,import { readFileSync } from 'node:fs'; process.on('exit', () => console.error(${PEAK}))`;

/** The whole process of `downhill fit`. */
export async function costOfFit(
  { command }: Rig,
  file: string,
  settings: Settings,
  ...options: string[]
): Promise<Cost> {
  const args = [
    "--import",
    REPORT_PEAK,
    command,
    "fit",
    file,
    "--settings",
    JSON.stringify(settings),
    ...options,
  ];
  const start = performance.now();
  const child = spawn(process.execPath, args, { stdio: ["ignore", "ignore", "pipe"] });
  const [report, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
  if (status !== 0) throw new Error(report);
  return { ms: performance.now() - start, peak: Number(report) / 1024 };
}
