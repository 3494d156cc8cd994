import { ChevronFirst, Pause, Play, StepBack, StepForward } from "lucide-react";
import { type CSSProperties, memo, type ReactNode, useState } from "react";
import { lastEpoch } from "../../experiment/edit-runs";
import { formatCount } from "../../math/format";
import { goToEpoch, stepBy, togglePlay } from "../../store/edits/playback";
import { useProject, useView } from "../../store/page";
import { IconButton, SelectField } from "../../ui/controls";
import { Menu } from "../../ui/Menu";
import { Slider } from "../../ui/Slider";
import { Verbatim } from "../../ui/Verbatim";
import { AUTOMATIC, usePlayback } from "./use-playback";
import "./timeline.css";

const SPEEDS: [number, string][] = [
  [AUTOMATIC, "Automatic: slow at first"],
  ...[1, 10, 100, 1000, 100_000].map((speed): [number, string] => [
    speed,
    `${formatCount(speed)} ${speed === 1 ? "epoch" : "epochs"} a second`,
  ]),
];

export function Timeline(): ReactNode {
  const end = useProject(({ experiment }) => lastEpoch(experiment));
  const cursor = useView((view) => view.cursor);
  const isPlaying = useView((view) => view.playing);
  const [speed, setSpeed] = useState(AUTOMATIC);
  usePlayback(isPlaying, speed, end);
  const epoch = Math.min(cursor ?? end, end);
  return (
    <section className="card timeline" aria-label="Timeline">
      <Transport isPlaying={isPlaying} />
      <Slider aria-label="Epoch" min={0} max={end} value={epoch} onChange={goToEpoch} />
      <p className="position" style={{ "--digits": formatCount(end).length } as CSSProperties}>
        <span className="position-words">Epoch </span>
        <strong translate="no">{formatCount(epoch)}</strong>
        <span className="position-words">
          {" of "}
          <Verbatim>{formatCount(end)}</Verbatim>
        </span>
      </p>
      <Menu label="Playback options">
        <SelectField label="Playback speed" value={speed} options={SPEEDS} onChange={setSpeed} />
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
      <IconButton
        icon={ChevronFirst}
        className="to-start"
        label="Back to the start"
        onClick={() => goToEpoch(0)}
      />
      <IconButton icon={StepBack} label="Step back" onClick={() => stepBy(-1)} />
      <IconButton icon={StepForward} label="Step forward" data-guide="step" onClick={() => stepBy(1)} />
    </div>
  );
});
