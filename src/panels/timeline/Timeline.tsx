import { Pause, Play, StepBack, StepForward } from "lucide-react";
import { type CSSProperties, memo, type ReactNode, useState } from "react";
import { counted, formatCount } from "../../math/format";
import { countByUpdates, goToStep, stepBy, togglePlay } from "../../store/edits/playback";
import { trainer, useProject, useView } from "../../store/page";
import { useTimeline } from "../../store/results/training";
import { totalEpochs } from "../../training/run-settings";
import { IconButton, SelectField } from "../../ui/fields/controls";
import { Slider } from "../../ui/fields/Slider";
import { Menu } from "../../ui/overlays/Menu";
import { Verbatim } from "../../ui/Verbatim";
import { AUTOMATIC, usePlayback } from "./use-playback";
import "./timeline.css";

const UNITS = [
  ["epoch", "Epochs"],
  ["update", "Updates"],
] as const;

const speedsIn = (unit: string): [number, string][] => [
  [AUTOMATIC, "Automatic: slow at first"],
  ...[1, 10, 100, 1000, 100_000].map((speed): [number, string] => [
    speed,
    `${counted(speed, unit)} a second`,
  ]),
];

export function Timeline(): ReactNode {
  // The end depends on these alone, so a drag of a rate renders nothing.
  useProject(({ experiment }) =>
    experiment.runs.map(({ batch, stages }) => [batch, totalEpochs(stages)]).join(),
  );
  const end = useTimeline(() => trainer.lastStep());
  const hasBatches = useProject(({ experiment }) => experiment.runs.some(({ batch }) => batch !== "full"));
  const unit = useView(({ display }) => (display.byUpdates ? "update" : "epoch"));
  // A lesson's questions are about epochs.
  const canChoose = useView(({ lesson }) => lesson === null) && hasBatches;
  const name = unit === "update" ? "Update" : "Epoch";
  const cursor = useView((view) => view.cursor);
  const isPlaying = useView((view) => view.playing);
  const [speed, setSpeed] = useState(AUTOMATIC);
  usePlayback(isPlaying, speed, end);
  const step = Math.min(cursor ?? end, end);
  return (
    <section className="card timeline" aria-label="Timeline">
      <Transport isPlaying={isPlaying} />
      <Slider aria-label={name} min={0} max={end} value={step} onChange={goToStep} />
      <p className="position" style={{ "--digits": formatCount(end).length } as CSSProperties}>
        <span className="position-words">{`${name} `}</span>
        <strong translate="no">{formatCount(step)}</strong>
        <span className="position-words">
          {" of "}
          <Verbatim>{formatCount(end)}</Verbatim>
        </span>
      </p>
      <Menu label="Playback options">
        {(canChoose || unit === "update") && (
          <SelectField
            label="Step by"
            value={unit}
            options={UNITS}
            onChange={(chosen) => countByUpdates(chosen === "update")}
          />
        )}
        <SelectField label="Playback speed" value={speed} options={speedsIn(unit)} onChange={setSpeed} />
      </Menu>
    </section>
  );
}

const Transport = memo(function Transport({ isPlaying }: { isPlaying: boolean }): ReactNode {
  return (
    <div className="transport">
      <IconButton
        icon={isPlaying ? Pause : Play}
        className="play"
        label={isPlaying ? "Pause" : "Play"}
        data-guide="play"
        onClick={togglePlay}
      />
      <IconButton icon={StepBack} label="Step back" onClick={() => stepBy(-1)} />
      <IconButton icon={StepForward} label="Step forward" data-guide="step" onClick={() => stepBy(1)} />
    </div>
  );
});
