import type { Work } from "../../math/work";
import type { RunRequest } from "../../training/run-settings";
import { type Endings, endingsOf } from "../../training/surfaces/endings";
import type { Frame, SurfaceSettings } from "../../training/surfaces/frame";
import { tune } from "../../training/tune";
import type { Context } from "../workspace";

export function* endings(
  { workspace, preview }: Context<Endings>,
  { surface, run, area }: { surface: SurfaceSettings; run: RunRequest; area?: Frame },
): Work<Endings> {
  const { task } = yield* workspace.surfaceCache(surface);
  // The rate that is tuned for the run's own start is kept for every other.
  return yield* endingsOf(task, yield* tune(task, run), area, (soFar) => preview(() => soFar));
}
