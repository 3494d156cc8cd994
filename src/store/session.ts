import type { SampleId } from "../experiment/project";
import type { Engine } from "../worker/engine";
import { Keeper } from "./keeping/keeper";
import type { Storage } from "./keeping/storage";
import type { Tab } from "./keeping/tab";
import { Messages } from "./messages";
import { Library } from "./opening/library";
import { Previewer } from "./opening/preview";
import { Workers } from "./project/data";
import { ProjectOwner } from "./project/owner";

/** All that a session needs of the browser. */
export interface Platform {
  storage: Storage;
  tab: Tab;
  startWorker(): Engine;
  fetchSample(id: SampleId): Promise<File>;
}

/** One tab's work, from opening it to saving it. */
export interface Session {
  messages: Messages;
  workers: Workers;
  keeper: Keeper;
  owner: ProjectOwner;
  library: Library;
  previewer: Previewer;
}

export function createSession({ storage, tab, startWorker, fetchSample }: Platform): Session {
  const messages = new Messages();
  const workers = new Workers(startWorker, messages);
  const keeper = new Keeper(storage, tab, messages, () => owner.useView.setState({ dialog: "saved" }));
  const owner: ProjectOwner = new ProjectOwner(workers, keeper, tab, messages);
  const library = new Library(owner, keeper, fetchSample);
  return { messages, workers, keeper, owner, library, previewer: new Previewer(owner, workers, messages) };
}
