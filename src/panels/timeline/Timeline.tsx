import { ChevronFirst, Pause, Play, StepBack, StepForward } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { RunPicker } from "../../connected/RunPicker";
import { runName } from "../../experiment/names";
import { MAX_RUNS } from "../../experiment/training-schema";
import { formatCount } from "../../math/format";
import { branchFrom, continueFrom } from "../../store/edits/runs";
import { playFrom, seek, useSelectedRun } from "../../store/edits/view";
import { useProject, useView } from "../../store/page";
import { useThrottledResult } from "../../store/results/throttled";
import { lastEpoch } from "../../store/results/training";
import { Button, IconButton, Select } from "../../ui/controls";
import { Slider } from "../../ui/Slider";
import "./timeline.css";

/** In epochs a second. 0 starts slowly and gathers pace, since most of the action is in the first epochs. */
const SPEEDS = [0, 1, 10, 100, 1000, 100_000].map(
  (speed) => [speed, speed ? `${formatCount(speed)} a second` : "Speeding up"] as const,
);

function usePlayback(isPlaying: boolean, speed: number, end: number): void {
  useEffect(() => {
    if (!isPlaying) return;
    let position = useView.getState().cursor ?? 0;
    let before = performance.now();
    let frame = requestAnimationFrame(function advance(now) {
      const seconds = Math.max(0, Math.min(0.1, (now - before) / 1000));
      before = now;
      position += seconds * (speed || Math.max(3, 0.7 * position));
      if (position >= end) seek(null);
      else playFrom(Math.floor(position));
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, speed, end]);
}

export function Timeline(): ReactNode {
  const end = useProject(({ experiment }) => lastEpoch(experiment));
  const cursor = useView((view) => view.cursor);
  const isPlaying = useView((view) => view.playing);
  const [speed, setSpeed] = useState(0);
  usePlayback(isPlaying, speed, end);
  const epoch = Math.min(cursor ?? end, end);
  const goTo = (target: number): void => seek(target >= end ? null : target);
  return (
    <section className="card timeline" aria-label="Timeline" data-guide="timeline">
      <div className="transport">
        <IconButton
          icon={isPlaying ? Pause : Play}
          className="play"
          label={isPlaying ? "Pause" : "Play"}
          data-guide="play"
          onClick={() => (isPlaying ? seek : playFrom)(epoch < end ? epoch : 0)}
        />
        <IconButton icon={ChevronFirst} label="Back to the start" onClick={() => goTo(0)} />
        <IconButton icon={StepBack} label="Step back" onClick={() => goTo(Math.max(0, epoch - 1))} />
        <IconButton
          icon={StepForward}
          label="Step forward"
          data-guide="step"
          onClick={() => goTo(epoch + 1)}
        />
      </div>
      <Slider aria-label="Epoch" min={0} max={end} value={epoch} onChange={goTo} />
      <p className="position" style={{ minWidth: `${9 + 2 * formatCount(end).length}ch` }}>
        Epoch <strong>{formatCount(epoch)}</strong> of {formatCount(end)}
      </p>
      <Select aria-label="Playback speed" value={speed} options={SPEEDS} onChange={setSpeed} />
      <Fork cursor={epoch < end ? epoch : null} />
    </section>
  );
}

/** Changing the rate from the cursor on, or from where the run is paused. */
function Fork({ cursor }: { cursor: number | null }): ReactNode {
  const run = useSelectedRun();
  const runs = useProject(({ experiment }) => experiment.runs);
  const isPaused = useView(({ paused }) => paused.some((id) => id === run?.id));
  const trained = useThrottledResult("curve", run?.id).value?.epoch ?? 0;
  const epoch = isPaused ? Math.min(trained, cursor ?? Infinity) : cursor;
  if (!run || epoch === null) return null;
  const thenPointAtRate = (fork: typeof continueFrom) => (): void => {
    fork(run, epoch);
    // The next thing to do is to set the new stage's rate.
    requestAnimationFrame(() =>
      document
        .querySelector<HTMLElement>(`[data-guide="rate-${useView.getState().selected}"] .slider`)
        ?.focus(),
    );
  };
  return (
    <div className="row fork">
      <span className="muted">{epoch === cursor ? "From here," : `From epoch ${formatCount(epoch)},`}</span>
      <RunPicker />
      <Button
        title={`Start a new stage of ${runName(run, runs)} at this epoch`}
        onClick={thenPointAtRate(continueFrom)}
      >
        Continue at another rate
      </Button>
      <Button disabled={runs.length >= MAX_RUNS} onClick={thenPointAtRate(branchFrom)}>
        Branch into a new run
      </Button>
    </div>
  );
}
