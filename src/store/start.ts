import { Cancelled } from "../worker/engine";
import { refreshSaved, startAutosave } from "./autosave";
import { useData, warmUp } from "./data";
import { openLink } from "./links";
import { messageOf, notify } from "./notices";
import { fetchSample, sampleProject, show, showSaved } from "./session";
import { tabsOwnProject } from "./tab-ownership";
import { startTraining } from "./training";
import { PARTS, useView } from "./view";

const hasData = (): boolean => useData.getState().loaded !== null;

/** Opens what the address asks for, or else the user's own work, or else the first sample. */
async function followAddress(): Promise<void> {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const [link, lesson, embed] = ["s", "lesson", "embed"].map((name) => fragment.get(name));
  useView.setState({
    embed: embed === null ? null : PARTS.filter((part) => embed.split(",").includes(part)),
  });
  const saved = embed === null ? await refreshSaved() : [];
  const own = saved.find(({ id }) => id === tabsOwnProject()) ?? saved[0];

  const failures: unknown[] = [];
  const note = (error: unknown): void => {
    if (!(error instanceof Cancelled)) failures.push(error);
  };
  if (link !== null) await openLink(link).catch(note);
  if (!hasData() && own) await showSaved(own).catch(note);
  if (!hasData())
    await fetchSample("london")
      .then((files) => show(sampleProject("london"), files, "new"))
      .catch(note);
  if (failures.length > 0) notify({ topic: "open", tone: "error", text: failures.map(messageOf).join(" ") });
  if (lesson !== null) useView.setState({ lesson });
}

export function start(): void {
  warmUp();
  startTraining();
  startAutosave();
  window.addEventListener("hashchange", followAddress);
  followAddress();
}
