import { useMemo } from "react";
import { create } from "zustand";
import { useSelectedLabel } from "../../../connected/RunPicker";
import { useThrottledResult } from "../../../store/results/throttled";
import type { Place } from "../../../training/models/network/places";
import type { Overview } from "../../../worker/jobs/problem-jobs";
import type { Wiring } from "../../../worker/jobs/wiring-jobs";

export interface NetworkProps {
  overview: Overview;
  shape: number[];
}

interface Wired {
  run: ReturnType<typeof useSelectedLabel>;
  wiring: Wiring | undefined;
  error: string | null;
  chosen: Place;
  choose(place: Place): void;
}

/** The diagram may be on the stage, far from the tab that explains what is picked in it. */
const usePicked = create<{ shape: string; place: Place | null }>(() => ({ shape: "", place: null }));

/** The selected run's network, and the place in it that is looked at: at first the output, which every network has. */
export function useWiring({ overview, shape }: NetworkProps): Wired {
  const run = useSelectedLabel();
  const picked = usePicked((state) => (state.shape === shape.join() ? state.place : null));
  const { value, error } = useThrottledResult("wiring", run?.id);
  const isOfThisShape =
    value?.layers.map(({ count }) => count).join() === shape.join() &&
    value.grid.length === overview.axes.length;
  const choice = useMemo(
    () => ({
      chosen: picked ?? { layer: shape.length - 1, unit: 0, input: -1 },
      choose: (place: Place) => usePicked.setState({ shape: shape.join(), place }),
    }),
    [picked, shape],
  );
  return { run, wiring: isOfThisShape ? value : undefined, error, ...choice };
}
