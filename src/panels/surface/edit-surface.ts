import { problemEdits } from "../../store/page";
import type { SurfaceSettings } from "../../training/surfaces/frame";

export const editSurface = (change: Partial<SurfaceSettings>): Promise<void> =>
  problemEdits.enqueue({
    setup: (before) => ({ ...before, surface: before.surface && { ...before.surface, ...change } }),
  });
