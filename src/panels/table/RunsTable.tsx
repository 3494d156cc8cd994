import { Pin } from "lucide-react";
import { memo, type ReactNode, useMemo } from "react";
import { type RunLabel, useFinish, useRunLabels } from "../../connected/runs";
import { isLogTarget } from "../../problem/building/logarithms";
import { SET_NAMES } from "../../problem/problem";
import { canPin } from "../../store/edits/pins";
import { pinOptimum, pinRun, useProject, useView } from "../../store/page";
import { useValue } from "../../store/results/results";
import { optimumStatus, statusOf } from "../../store/results/status";
import { useThrottledResult } from "../../store/results/throttled";
import { IconButton, Scrolls } from "../../ui/fields/controls";
import { Term } from "../../ui/overlays/Term";
import { Swatch } from "../../ui/Swatch";
import { REFERENCE, strokeOf } from "../../ui/strokes";
import { Sentence, Verbatim } from "../../ui/Verbatim";
import type { Overview } from "../../worker/jobs/problem-jobs";
import { Head } from "./Head";
import { PinRows } from "./PinRows";
import { type Columns, ScoreCells } from "./ScoreCells";
import "./table.css";

const WORDS = {
  quantity: { optimum: "leastSquares", naive: "Mean" },
  "yes-or-no": { optimum: "logistic", naive: "Most common answer" },
  "which-one": { optimum: "logistic", naive: "Most common answer" },
} as const;

function naiveName({ setup: { problem }, target }: Overview): string {
  if (problem.forecast) return "Last value";
  return isLogTarget(problem) ? "Mean of the logs" : WORDS[target.kind].naive;
}

function lossLabelOf({ objective: { loss, reduction, l1, l2 } }: Overview): string | null {
  if (loss === "log" && reduction === "mean" && l1 + l2 === 0) return null;
  return loss === "huber" || loss === "absolute" ? `${loss} loss` : "Loss";
}

/** The target's first metric on every set, and its others on the set that the predictions show. */
function useColumns(): Columns {
  const pins = useProject((project) => project.pins);
  const overview = useValue("overview");
  const isSurface = useProject(({ experiment }) => experiment.surface !== undefined);
  const shown = useValue("examples")?.set;
  const sets = SET_NAMES.filter(
    (set) => set === "train" || overview?.naive[set] || pins.some(({ scores }) => scores[set]),
  );
  const detailed = sets.find((set) => set === shown) ?? "train";
  const columns = overview?.target.metrics.flatMap((metric, k) =>
    (k === 0 ? sets : [detailed]).map((set) => ({ ...metric, set })),
  );
  // The same columns are the same array, so that unchanged rows need not render.
  const json = JSON.stringify({
    columns: columns ?? [],
    lossLabel: overview ? lossLabelOf(overview) : isSurface ? "Height" : "Loss",
  });
  return useMemo(() => JSON.parse(json), [json]);
}

export default function RunsTable(): ReactNode {
  const runs = useRunLabels();
  const hasPins = useProject(({ pins }) => pins.length > 0);
  const overview = useValue("overview");
  const columns = useColumns();
  return (
    <Scrolls label="Results" className="card results">
      <table aria-label="Runs">
        <Head {...columns} />
        <tbody>
          {runs.map((run) => (
            <RunRow key={run.id} {...run} {...columns} />
          ))}
          {overview && (
            <>
              <OptimumRow overview={overview} {...columns} />
              <tr className="reference">
                <th scope="row">
                  <Swatch stroke={{ color: "none" }} /> <Term of="naive">Naive guess</Term>
                </th>
                <td className="words finish-cell" />
                <td className="words">{naiveName(overview)}</td>
                <ScoreCells loss={null} scores={overview.naive} {...columns} />
                <td />
              </tr>
            </>
          )}
        </tbody>
        {hasPins && <PinRows {...columns} />}
      </table>
    </Scrolls>
  );
}

/** Where the classes can be separated there is no optimum, and so no figures. */
function OptimumRow({
  overview: { optimum, target },
  ...columns
}: Columns & { overview: Overview }): ReactNode {
  const { label, loss, scores, separation } = optimum;
  const exists = separation !== "complete";
  return (
    <tr className="reference">
      <th scope="row">
        <Swatch stroke={REFERENCE} /> <Term of={WORDS[target.kind].optimum}>{label}</Term>
      </th>
      <td className="words finish-cell" />
      <td className="words wraps">{optimumStatus(optimum)}</td>
      <ScoreCells loss={exists ? loss : null} scores={exists ? scores : null} {...columns} />
      <td>
        {exists && canPin(loss, scores) && (
          <IconButton icon={Pin} label={`Pin ${label.toLowerCase()}`} onClick={pinOptimum} />
        )}
      </td>
    </tr>
  );
}

const RunRow = memo(function RunRow({ id, name, hidden, ...columns }: Columns & RunLabel): ReactNode {
  const curve = useThrottledResult("curve", id).value;
  const { value: snapshot, progress, error, isOutdated } = useThrottledResult("snapshot", id);
  const isPaused = useView(({ paused }) => paused.includes(id));
  const finish = useFinish(id);
  const shown = snapshot && !snapshot.diverged && !error ? snapshot : null;
  const status = (): string => {
    if (error) return "Cannot be trained";
    return !curve || !snapshot || isOutdated ? "Working…" : statusOf(curve, snapshot, isPaused);
  };
  return (
    <tr className={hidden || isOutdated ? "reference" : undefined}>
      <th scope="row" title={name}>
        <Swatch stroke={strokeOf(id)} /> <Verbatim>{name}</Verbatim>
        {hidden && " (hidden)"}
      </th>
      <td className="words finish-cell">{finish && !error ? <Sentence>{finish.short}</Sentence> : "–"}</td>
      <td className={snapshot?.diverged ? "words failed" : "words"}>
        <Sentence>{status()}</Sentence>
      </td>
      <ScoreCells loss={shown?.loss ?? null} scores={shown?.scores ?? null} {...columns} />
      <td>
        <IconButton
          icon={Pin}
          label={`Pin ${name}`}
          disabled={!shown || progress !== null || !canPin(shown.loss, shown.scores)}
          onClick={() => pinRun(id)}
        />
      </td>
    </tr>
  );
});
