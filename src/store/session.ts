import type { SampleId } from "../experiment/project";
import type { Engine } from "../worker/engine";
import { PinEdits } from "./edits/pins";
import { ProblemEdits } from "./edits/problem";
import { RunEdits } from "./edits/runs";
import { Autosaver } from "./keeping/autosaver";
import type { BrowserTab } from "./keeping/browser-tab";
import type { Storage } from "./keeping/storage";
import { Messages } from "./messages";
import { Library } from "./opening/library";
import { Previewer } from "./opening/preview";
import { Workers } from "./project/data";
import { ProjectOwner } from "./project/owner";
import type { NextFrame } from "./results/inbox";
import { Subscriptions } from "./results/subscriptions";
import { Trainer } from "./results/trainer";

/** All that a session needs of the browser. */
export interface Platform {
  storage: Storage;
  tab: BrowserTab;
  startWorker(): Engine;
  fetchSample(id: SampleId): Promise<File>;
  nextFrame: NextFrame;
}

/** One tab's work, from opening it to saving it. */
export interface Session {
  messages: Messages;
  workers: Workers;
  autosaver: Autosaver;
  owner: ProjectOwner;
  library: Library;
  previewer: Previewer;
  results: Subscriptions;
  trainer: Trainer;
  problemEdits: ProblemEdits;
  runEdits: RunEdits;
  pinEdits: PinEdits;
}

export function createSession({ storage, tab, startWorker, fetchSample, nextFrame }: Platform): Session {
  const messages = new Messages();
  const workers = new Workers(startWorker, messages);
  const autosaver = new Autosaver(storage, tab, messages, () => owner.useView.setState({ dialog: "saved" }));
  const owner: ProjectOwner = new ProjectOwner(workers, autosaver, tab, messages);
  const library = new Library(owner, autosaver, fetchSample);
  const results = new Subscriptions(nextFrame);
  const problemEdits = new ProblemEdits(owner, results, messages);
  const runEdits = new RunEdits(owner, results, messages, problemEdits);
  return {
    messages,
    workers,
    autosaver,
    owner,
    library,
    previewer: new Previewer(owner, workers, messages),
    results,
    trainer: new Trainer(owner, results, messages),
    problemEdits,
    runEdits,
    pinEdits: new PinEdits(owner, results, messages, problemEdits, runEdits),
  };
}
