import { Pin } from "lucide-react";
import { lazy, memo, type ReactNode, Suspense } from "react";
import { type RunLabel, useFinish, useRunLabels } from "../../connected/runs";
import { SET_LABELS } from "../../problem/describe";
import { SET_NAMES } from "../../problem/problem";
import { canPin, pinOptimum, pinRun } from "../../store/edits/pins";
import { useProject, useView } from "../../store/page";
import { useValue } from "../../store/results/results";
import { OPTIMUM_STATUSES, statusOf } from "../../store/results/status";
import { useThrottledResult } from "../../store/results/throttled";
import { IconButton, Scrolls } from "../../ui/controls";
import { Swatch } from "../../ui/Swatch";
import { REFERENCE, strokeOf } from "../../ui/strokes";
import { Term } from "../../ui/Term";
import { Sentence, Verbatim } from "../../ui/Verbatim";
import { type Columns, ScoreCells } from "./ScoreCells";
import "./table.css";

const PinRows = lazy(() => import("./PinRows"));

export default function RunsTable(): ReactNode {
  const runs = useRunLabels();
  const pins = useProject((project) => project.pins);
  const isForecast = useProject(({ experiment }) => experiment.problem.forecast !== null);
  const overview = useValue("overview");
  const shown = useValue("examples")?.set ?? "train";
  const sets = SET_NAMES.filter(
    (set) => set === "train" || overview?.naive[set] || pins.some(({ scores }) => scores[set]),
  );
  const columns: Columns = { sets: sets.join(), detailed: sets.includes(shown) ? shown : "train" };
  return (
    <Scrolls label="Results" className="card results">
      <table aria-label="Runs" data-guide="table">
        <Head {...columns} />
        <tbody>
          {runs.map((run) => (
            <RunRow key={run.id} {...run} {...columns} />
          ))}
          {overview && (
            <>
              <tr className="reference">
                <th scope="row">
                  <Swatch stroke={REFERENCE} /> <Term of="leastSquares">Least squares</Term>
                </th>
                <td className="words finish-cell" />
                <td className="words">{OPTIMUM_STATUSES[overview.optimum.conditioning]}</td>
                <ScoreCells loss={overview.optimum.loss} scores={overview.optimum.scores} {...columns} />
                <td>
                  {canPin(overview.optimum.loss, overview.optimum.scores) && (
                    <IconButton icon={Pin} label="Pin least squares" data-guide="pin" onClick={pinOptimum} />
                  )}
                </td>
              </tr>
              <tr className="reference">
                <th scope="row">
                  <Swatch stroke={{ color: "none" }} /> <Term of="naive">Naive guess</Term>
                </th>
                <td className="words finish-cell" />
                <td className="words">{isForecast ? "Last value" : "Mean"}</td>
                <ScoreCells loss={null} scores={overview.naive} {...columns} />
                <td />
              </tr>
            </>
          )}
        </tbody>
        <Suspense>{pins.length > 0 && <PinRows {...columns} />}</Suspense>
      </table>
    </Scrolls>
  );
}

const Head = memo(function Head({ sets, detailed }: Columns): ReactNode {
  const under = (set: Columns["detailed"]): ReactNode => (
    <span className="of-set"> {SET_LABELS[set].toLowerCase()}</span>
  );
  return (
    <thead>
      <tr>
        <th scope="col" className="name-column">
          Run
        </th>
        <th scope="col" className="words finish-column">
          <Term of="finish">Finish line</Term>
        </th>
        <th scope="col" className="words status-column">
          Status
        </th>
        <th scope="col" className="score">
          <Term of="loss">Loss</Term>
          {under("train")}
        </th>
        {SET_NAMES.filter((set) => sets.includes(set)).map((set) => (
          <th scope="col" className="score" key={set}>
            <Term of="rmse">RMSE</Term>
            {under(set)}
          </th>
        ))}
        <th scope="col" className="score">
          <Term of="mae">MAE</Term>
          {under(detailed)}
        </th>
        <th scope="col" className="score">
          <Term of="r2">R²</Term>
          {under(detailed)}
        </th>
        <th scope="col" className="pin-column">
          <span className="unseen">Pin</span>
        </th>
      </tr>
    </thead>
  );
});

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
