import { Pin, PinOff } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Pin as Pinned } from "../../experiment/project";
import { formatCount } from "../../math/format";
import { SET_LABELS } from "../../problem/describe";
import { SET_NAMES } from "../../problem/problem";
import { useCalm } from "../../store/calm";
import { useSummary } from "../../store/data";
import { canPin, pinOptimum, pinRun, restorePin, unpin } from "../../store/pins";
import { useProject } from "../../store/project";
import { useValue } from "../../store/results";
import { useView } from "../../store/view";
import { VERDICT_LABELS } from "../../training/diagnosis/diagnosis";
import { IconButton, Scrolls } from "../../ui/controls";
import { type RunLabel, useRunLabels } from "../../ui/runs";
import { Swatch } from "../../ui/Swatch";
import { REFERENCE, strokeOf } from "../../ui/strokes";
import { Term } from "../../ui/Term";
import { describePin } from "./describe-pin";
import { type Columns, ScoreCells } from "./ScoreCells";
import "./table.css";

const OPTIMA = { unique: "Exact", collinear: "Exact, not unique", "ill-conditioned": "Ill-conditioned" };

export function RunsTable(): ReactNode {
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
                <td className="words">{OPTIMA[overview.optimum.conditioning]}</td>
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
                <td className="words">{isForecast ? "Last value" : "Mean"}</td>
                <ScoreCells loss={null} scores={overview.naive} {...columns} />
                <td />
              </tr>
            </>
          )}
          {pins.map((pin, k) => (
            <PinRow key={k} pin={pin} {...columns} />
          ))}
        </tbody>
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
        <th scope="col" className="words status-column">
          Status
        </th>
        <th scope="col">
          <Term of="loss">Loss</Term>
          {under("train")}
        </th>
        {SET_NAMES.filter((set) => sets.includes(set)).map((set) => (
          <th scope="col" key={set}>
            <Term of="rmse">RMSE</Term>
            {under(set)}
          </th>
        ))}
        <th scope="col">
          <Term of="mae">MAE</Term>
          {under(detailed)}
        </th>
        <th scope="col">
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
  const curve = useCalm("curve", id).value;
  const { value: snapshot, progress, error, isOutdated } = useCalm("snapshot", id);
  const isPaused = useView(({ paused }) => paused.includes(id));
  const isAtEnd = useView(({ cursor }) => cursor === null || cursor >= (curve?.epoch ?? 0));
  const shown = snapshot && !snapshot.diverged && !error ? snapshot : null;
  const status = (): string => {
    if (error) return "Cannot be trained";
    if (!curve || !snapshot || isOutdated) return "Working…";
    if (snapshot.diverged) return `Diverged at epoch ${formatCount(snapshot.epoch)}`;
    if (!isAtEnd) return `At epoch ${formatCount(snapshot.epoch)}`;
    if (curve.status === "training")
      return isPaused ? "Paused" : `Training, ${Math.floor((100 * curve.epoch) / curve.total)}%`;
    return curve.diagnosis ? VERDICT_LABELS[curve.diagnosis.verdict] : "Finished";
  };
  return (
    <tr className={hidden || isOutdated ? "reference" : undefined}>
      <th scope="row" title={name}>
        <Swatch stroke={strokeOf(id)} /> {name}
        {hidden && " (hidden)"}
      </th>
      <td className={snapshot?.diverged ? "words failed" : "words"}>{status()}</td>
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

const PinRow = memo(function PinRow({ pin, ...columns }: Columns & { pin: Pinned }): ReactNode {
  const { clock } = useSummary();
  return (
    <tr className="pinned">
      <th scope="row" colSpan={2}>
        {pin.label}{" "}
        <button
          type="button"
          className="link"
          aria-label={`Restore ${pin.label}`}
          onClick={() => restorePin(pin)}
        >
          Restore
        </button>
        <small>{describePin(pin, clock?.step ?? null)}</small>
      </th>
      <ScoreCells loss={pin.loss} scores={pin.scores} {...columns} />
      <td>
        <IconButton icon={PinOff} label={`Unpin ${pin.label}`} onClick={() => unpin(pin)} />
      </td>
    </tr>
  );
});
