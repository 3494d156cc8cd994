import { availableParallelism, cpus, totalmem, type } from "node:os";
import { type Benchmark, type Rig, withRig } from "./harness/rig";
import { HEADLINE } from "./headline";
import { BOUNDARY } from "./rows/boundary";
import { CHECKING } from "./rows/checking";
import { COMMAND } from "./rows/command";
import { DRAGGING } from "./rows/dragging";
import { EPOCHS } from "./rows/epochs";
import { EXPORT_MEMORY } from "./rows/export-memory";
import { HEAPS } from "./rows/heaps";
import { LANDSCAPES } from "./rows/landscape";
import { LARGE_FILES } from "./rows/large-files";
import { LASSO } from "./rows/lasso";
import { LOADING } from "./rows/loading";
import { NETWORKS } from "./rows/networks";
import { OUTLOOK } from "./rows/outlook";
import { STUDIES } from "./rows/studies";
import { WAITS } from "./rows/waits";
import { WIDE } from "./rows/wide";
import { formatRow, HEADER, titleOf, unmeasured } from "./table";

const ALL = [
  ...EPOCHS,
  ...LASSO,
  ...DRAGGING,
  ...LANDSCAPES,
  BOUNDARY,
  ...NETWORKS,
  ...WAITS,
  ...WIDE,
  ...STUDIES,
  LOADING,
  ...LARGE_FILES,
  ...COMMAND,
  ...EXPORT_MEMORY,
  OUTLOOK,
  CHECKING,
  ...HEAPS,
];

const parts = process.argv.slice(2).map((part) => part.toLowerCase());

const isHeadline = parts.includes("headline");

function isChosen({ name, onRequest }: Benchmark): boolean {
  if (isHeadline) return HEADLINE.some((title) => title === name || title.startsWith(`${name}: `));
  const matches = parts.filter((part) => name.toLowerCase().includes(part));
  if (!onRequest) return parts.length === 0 || matches.length > 0;
  // Only by words that are its own.
  return matches.some((part) => ALL.filter((other) => other.name.toLowerCase().includes(part)).length === 1);
}

const describeMachine = ({ browser }: Rig): string =>
  `${cpus()[0].model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()}; ` +
  `Chromium ${browser.version()}, Node ${process.versions.node}. Times are medians unless a row says otherwise.`;

const chosen = ALL.filter(isChosen);
if (chosen.length === 0) {
  console.error(`No row matches. The rows are:\n${ALL.map(({ name }) => name).join("\n")}`);
  process.exit(1);
}

await withRig(async (rig) => {
  console.log(`${describeMachine(rig)}\n\n${HEADER}`);
  for (const { name, run } of chosen) {
    const rows = await run(rig).catch((error: Error) => {
      process.exitCode = 1;
      return [unmeasured("failed", error.message.split("\n")[0])];
    });
    for (const row of rows)
      if (!isHeadline || !row.ours || HEADLINE.includes(titleOf(name, row)))
        console.log(formatRow(name, row));
  }
});
