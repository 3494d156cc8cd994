import { DEFAULT_DISPLAY, type FileStamp, type Source } from "../experiment/project";
import { DEFAULTS } from "../experiment/schema";
import type { ProblemSettings } from "../problem/problem";
import { whileShowing } from "./activity";
import { currentProject, useSaved } from "./autosave";
import { currentData, detached, type Loaded } from "./data";
import { origins } from "./download";
import { messageOf } from "./notices";
import { type Preview, updatePreview, usePreview } from "./preview";
import { onProblem } from "./problem-actions";
import { present, switchProject } from "./session";

/** Makes the previewed files the data that the page works on. */
export async function acceptPreview(): Promise<void> {
  const { preview } = usePreview.getState();
  if (!preview?.loaded || !preview.proposal) return;
  updatePreview({ isBusy: true });
  try {
    await takeUp(preview, preview.loaded, preview.proposal.problem);
  } catch (error) {
    if (usePreview.getState().preview?.loaded === preview.loaded)
      updatePreview({ error: messageOf(error), isBusy: false });
  }
}

async function takeUp(preview: Preview, loaded: Loaded, problem: ProblemSettings): Promise<void> {
  const { base, read, files } = preview;
  const objective = base?.objective ?? DEFAULTS.objective;
  const before = currentProject();
  // Pinned scores hold for as long as the table does; a changed table is new work, saved beside the old.
  const goesOn = base !== null && isTableOnScreen(read, loaded);
  const [runs, stamps, copies] = await whileShowing("Preparing the data", (onProgress) =>
    Promise.all([
      base?.problem.target === problem.target
        ? onProblem(base, problem).runs
        : loaded.engine.job("suitedRuns", { problem, objective }, onProgress),
      loaded.engine.fileJob("stamp", files),
      detached(files),
    ]),
  );
  const project = {
    source: sourceOf(preview, stamps, before.source),
    experiment: { read, problem, objective, runs },
    pins: goesOn ? before.pins : [],
    display: base ? before.display : DEFAULT_DISPLAY,
  };
  const { id } = useSaved.getState();
  usePreview.setState({ preview: null });
  await switchProject(() => present(project, { ...loaded, files: copies }, goesOn && id ? { id } : "new"));
}

function isTableOnScreen(read: Preview["read"], { summary }: Loaded): boolean {
  const shown = currentData();
  return JSON.stringify(read) === JSON.stringify(shown.read) && summary.rowCount === shown.summary.rowCount;
}

/** A sample that is read again stays that sample, and a downloaded file keeps its address. */
function sourceOf({ base, files }: Preview, stamps: FileStamp[], before: Source): Source {
  if (base && before.kind === "sample" && files === currentData().files) return before;
  const known = before.kind === "files" ? before.files : [];
  const urlOf = ({ sha256 }: FileStamp, k: number): string | undefined =>
    origins.get(files[k]) ?? known.find((stamp) => stamp.sha256 === sha256)?.url;
  return { kind: "files", files: stamps.map((stamp, k) => ({ ...stamp, url: urlOf(stamp, k) })) };
}
