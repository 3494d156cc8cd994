import { decisionsOf } from "../../data/sets/decided";
import { adaptRuns } from "../../experiment/adapt-runs";
import { DEFAULT_VIEW, type Source, stampsOf } from "../../experiment/project";
import { renameInProblem } from "../../experiment/rename-columns";
import { isSame } from "../../experiment/same";
import { DEFAULTS, type Experiment, setupOf } from "../../experiment/schema";
import type { ProblemSettings } from "../../problem/problem";
import { Cancelled } from "../../worker/errors";
import { newSlot } from "../keeping/save-slot";
import type { Messages } from "../messages";
import { type Data, detached, readAlike } from "../project/data";
import type { Edition } from "../project/history";
import { outlineOf, withTunedPenalties } from "../project/outline";
import type { ProjectOwner } from "../project/owner";
import { renamingBetween } from "./carry-over";
import { sharesTraining } from "./joining";
import { origins } from "./origins";

/**
 * Does all the waiting that accepting previewed files takes, and gives the step that then puts them on screen.
 * A null `problem` leaves it as it is by then.
 */
export function acceptFiles(
  owner: ProjectOwner,
  messages: Messages,
  previewed: Data,
  problem: ProblemSettings | null,
  from: Edition | null,
): Promise<() => void | Promise<void>> {
  const shown = owner.dataShown;
  const isUnchanged = shown?.files === previewed.files && readAlike(shown.read, previewed.read);
  const data = isUnchanged ? previewed : withDecisions(previewed);
  const base = shown && sharesTraining(shown.summary.report, data.summary.report) ? from : null;
  return messages.whileShowing("Preparing the data", async (onProgress) => {
    const { source, files } = base?.files === data.files ? base : await identify(data, owner.edition);
    const kept = { ...data, files };
    const follow = base && (await adapterTo(owner, data, problem));
    // The user may have edited the work meanwhile, or left it.
    if (base?.files === owner.edition.files)
      return () => {
        const { experiment, pins } = reread(owner, data, problem ?? owner.edition.experiment.problem);
        owner.revise({ experiment: follow ? follow(experiment) : experiment, pins, source, files }, kept);
      };
    if (!problem) throw new Cancelled();
    const { objective, model } = DEFAULTS;
    const runs = await data.engine.job("suitedRuns", { problem, objective }, onProgress);
    const project = {
      ...DEFAULT_VIEW,
      source,
      experiment: { read: data.read, problem, objective, model, runs },
      pins: [],
    };
    return () => owner.open(() => ({ project, files, data: kept, slot: newSlot(), as: "new" }));
  });
}

/** What adapts the runs and tuned penalties to the new data and problem; null if they would train just as they do now. */
async function adapterTo(
  owner: ProjectOwner,
  data: Data,
  problem: ProblemSettings | null,
): Promise<((experiment: Experiment) => Experiment) | null> {
  const [{ experiment }, shown] = [owner.edition, owner.dataShown];
  const from = setupOf(experiment);
  const setup = { ...from, problem: problem ?? from.problem };
  if (isSame(from, setup) && shown && differsOnlyInTests(shown, data)) return null;
  const tuned = await withTunedPenalties(data.engine, setup);
  const [before, after] = await Promise.all([outlineOf(shown?.engine, from), outlineOf(data.engine, tuned)]);
  return (now) => ({
    ...now,
    objective: isSame(now.objective, from.objective) ? tuned.objective : now.objective,
    runs: adaptRuns(now.runs, before.task, after.task),
  });
}

const withDecisions = ({ read: { decided, ...read }, ...data }: Data): Data => ({
  ...data,
  read: { ...read, decided: decisionsOf(data.summary) },
});

/** A downloaded file keeps its address. */
async function identify({ engine, files }: Data, shown: Edition): Promise<{ source: Source; files: File[] }> {
  const [stamps, copies] = await Promise.all([engine.fileJob("stamp", files), detached(files)]);
  const known = stampsOf(shown.source);
  const addressed = stamps.map((stamp, k) => ({
    ...stamp,
    url: origins.get(files[k]) ?? known.find(({ sha256 }) => sha256 === stamp.sha256)?.url,
  }));
  return { source: { kind: "files", files: addressed }, files: copies };
}

/** The work on screen, whole, on another reading of its files. */
function reread(
  owner: ProjectOwner,
  data: Data,
  problem: ProblemSettings,
): Pick<Edition, "experiment" | "pins"> {
  const [{ experiment, pins }, before] = [owner.edition, owner.dataShown];
  const rename = renamingBetween((before ?? data).summary, data.summary);
  const isSameReading = before?.files === data.files && readAlike(before.read, data.read);
  const trainsAlike = before !== null && differsOnlyInTests(before, data);
  return {
    experiment: {
      ...experiment,
      read: data.read,
      problem,
    },
    pins: pins.map((pin) => ({
      ...pin,
      setup: { ...pin.setup, problem: renameInProblem(pin.setup.problem, rename) },
      isOfEarlierReading: pin.isOfEarlierReading || !(isSameReading || (trainsAlike && !pin.scores.test)),
    })),
  };
}

function differsOnlyInTests(before: Data, after: Data): boolean {
  const [was, is] = [before, after].map(({ read: { roles, decided, scoresSeenRows, ...read }, summary }) => {
    const used = summary.report.files.filter(({ role }) => role === "train" || role === "validation");
    return { used, key: JSON.stringify([read, used]) };
  });
  const isReplaced = (file: File): boolean =>
    is.used.some(({ name }) => name === file.name) && !before.files.includes(file);
  return was.key === is.key && !after.files.some(isReplaced);
}
